// Package load groups the packages that read Go source. None of them runs a generator, though they know how gengo and
// controller-gen read comments.
//
//	golist    asks the go command for a package's files; under Bazel the rules know them
//	source    picks, reads and parses the files, and finds what earlier actions made of a package
//	summary   reduces one package to its declarations, once for all who use it
//	stub      reduces it to Go source without bodies, for generators that do their own loading
//	reach     follows the names in summaries or stubs, to the declarations that a generator can see
//	marker    finds the +tag lines of a file, and what each stands above
//	universe  type-checks summaries, and gives the gengo types that upstream's generators read
package load
