@echo off
rem Bazelisk on Windows runs this in place of tools/bazel, and has chosen a Bazel already.
if not defined BAZEL_REAL (
  echo tools/bazel.bat: run Bazel through Bazelisk 1>&2
  exit /b 1
)
"%BAZEL_REAL%" %*
exit /b %ERRORLEVEL%
