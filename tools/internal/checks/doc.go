// Package checks holds what we know about particular outputs, by the names that a go_generator's checks lists. A
// check may add to a job what makes its result that of a whole tree, and finds what is wrong although the tool
// exited with 0. It reads the output as the compiler would, so it holds for any version of the tool.
//
//	conversions  fields that are skipped, swapped, or cast past a hand-written function
//	defaults     defaults that no generated function applies
//	deepcopies   copies by a method that a type of the standard library lacks
//	foreign      the user's field that leads to an error in another's type
//	origins      the Go declarations behind a CRD, for ../cluster
//	lenders      the other packages whose functions count for conversions, defaults and validations
//	manifests    controller-gen's options, and its CRDs, roles and webhooks
//	clients      what a generated client needs of its API, and whether it agrees with the CRD
//	definitions  the user's own openapi-gen, for engine=upstream
package checks
