// Package workspace groups the packages that change the user's source tree. Only `bazel run` targets
// and the command use them, never an action.
//
//	atomicfile  replaces a file whole, or not at all
//	bazel       calls Bazel again, from a program that it runs
//	revision    writes out a git revision, somewhere else
//	writeback   keeps copies of generated files up to date
package workspace
