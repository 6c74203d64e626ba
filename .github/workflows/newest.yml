name: Newest upstream

# A release of Gazelle, rules_go or Kubernetes can break users without any change of ours.
on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  newest:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: 1.26.x
      - uses: mamba-org/setup-micromamba@v2
      # tools/bazel takes skylib from the package lists.
      - run: sudo apt-get update
      - run: tools/check --newest
