// Package job plans a run of any go_generator. Neither it nor the packages below it know a tool by name, or link one.
//
// Each target has three actions. KubeStage plans its jobs, KubeGen runs each, and KubeCheck judges the results.
//
//	stage      picks from the stubs what one run may read; that is its cache key
//	runner     lays a job out on disk, runs the tool, and collects what it wrote
//	standin    is the go command that the tool finds
//	diagnose   says what went wrong in a run, with real files and lines
//	typed      type-checks a generated file, for the checks
//	libraries  makes one file of each generated package, which Bazel can compile
package job
