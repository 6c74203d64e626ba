exports_files(["package_metadata_info.bzl"])
