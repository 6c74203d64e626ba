name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: tools/release
      # This fails if the tag isn't the version in MODULE.bazel, which names the archive.
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes "dist/rules_go_openapi-${GITHUB_REF_NAME#v}.tar.gz"
        env:
          GH_TOKEN: ${{ github.token }}

  publish:
    needs: release
    uses: bazel-contrib/publish-to-bcr/.github/workflows/publish.yaml@v1.0.0
    with:
      tag_name: ${{ github.ref_name }}
      registry_fork: ${{ github.repository_owner }}/bazel-central-registry
      # Attestations need the archive to come from the registry's own release workflow.
      attest: false
    secrets:
      publish_token: ${{ secrets.BCR_PUBLISH_TOKEN }}
