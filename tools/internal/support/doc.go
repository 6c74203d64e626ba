// Package support groups what every stage uses. It imports no stage.
//
//	action    the command line and the worker protocol of a Bazel action
//	codec     the format of the files that one action leaves for the next
//	finding   errors and warnings, each with a place and a remedy
//	header    the comment at the top of generated Go
//	parallel  independent work, spread over the processors
//	spelling  the name that a user probably meant
package support
