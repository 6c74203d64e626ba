// Package workspace groups the packages that work on the user's source tree. Only `bazel run` targets,
// tests and the commands use them, never a build action.
//
//	atomicfile  replaces a file whole, or not at all
//	bazel       calls Bazel again, from a program that it runs
//	revision    writes out a git revision, outside the source tree
//	writeback   keeps copies of generated files up to date
package workspace
