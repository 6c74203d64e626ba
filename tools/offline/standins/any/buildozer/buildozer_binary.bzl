"""Stand-in: builds buildozer from its Go module, when `bazel mod tidy` first asks for it."""

def _repo_impl(ctx):
    module = "github.com/bazelbuild/buildtools/buildozer@v0.0.0-20250930140053-2eb4fccefb52"
    result = ctx.execute(["go", "install", module], environment = {"GOBIN": str(ctx.path("."))})
    if result.return_code:
        fail(result.stderr)
    ctx.symlink("buildozer", "buildozer.exe")
    ctx.file("BUILD", 'exports_files(["buildozer.exe"])')

_repo = repository_rule(_repo_impl)

def _buildozer_binary_impl(_ctx):
    _repo(name = "buildozer_binary")

buildozer_binary = module_extension(_buildozer_binary_impl)
