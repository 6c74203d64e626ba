# Stand-in: Linux always has a runfiles tree, so no manifest is read.
RUNFILES_DIR=$(realpath "${RUNFILES_DIR:-$0.runfiles}")
rlocation() { echo "$RUNFILES_DIR/$1"; }
runfiles_export_envvars() { export RUNFILES_DIR; }
