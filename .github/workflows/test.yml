name: Test

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  # These use the Bazel Central Registry and a C toolchain, which tools/check doesn't.
  examples:
    strategy:
      fail-fast: false
      matrix:
        bazel: [7.x, 8.x, 9.x]
        os: [ubuntu-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    env:
      USE_BAZEL_VERSION: ${{ matrix.bazel }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: 1.26.x
      - run: go test ./...
      - run: |
          for example in basic generators monorepo operator; do
            (cd "examples/$example" && bazelisk run //:gazelle -- -mode=diff && bazelisk test //... --test_output=errors && bazelisk shutdown)
          done
      - run: bazelisk build //...
        working-directory: examples/swagger
