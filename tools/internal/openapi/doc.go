// Package openapi groups the stages between loaded types and the definitions file. Each imports only
// those above it.
//
//	model       what one stage hands to emit: upstream's code, without positions
//	upstream    runs the linked kube-openapi, and finds out by experiment how it reads tags
//	violations  reads, compares and rewrites lists of API rule violations
//	target      decides which structs get a definition, and has upstream write each
//	check       finds errors and warnings in a target, and changes nothing
//	gofmt       formats generated code quickly
//	emit        turns a model into files
//	compact     rewrites a definitions file into a form that compiles faster
//	alone       says whether a definitions file compiles without its package
package openapi
