// Package load groups the packages that read Go source. None of them knows a generator or its tags.
//
//	golist    asks the go command for a package's files; under Bazel the rules know them
//	summary   reduces one package to its declarations, once for all who use it
//	marker    finds the +tag lines of a file, and what each stands above
//	universe  type-checks summaries, and gives the gengo types that upstream's generators read
package load
