bcr_test_module:
  module_path: examples/basic
  matrix:
    platform: [debian11, macos, ubuntu2204]
    bazel: [7.x, 8.x, 9.x]
  tasks:
    run_tests:
      name: Run the example
      platform: ${{ platform }}
      bazel: ${{ bazel }}
      # The example uses the host's Go, which these machines don't have.
      shell_commands:
        - sed -i.bak 's|go_sdk.host()|go_sdk.from_file(go_mod = "//:go.mod")|' MODULE.bazel
      test_targets:
        - //...
