bcr_test_module:
  module_path: ../../examples/swagger
  matrix:
    platform: [debian11, macos, ubuntu2204]
    bazel: [7.x, 8.x, 9.x]
  tasks:
    run_tests:
      name: Run the example
      platform: ${{ platform }}
      bazel: ${{ bazel }}
      build_targets:
        - //...
