// Package checks groups what we know about particular outputs: where a generator exits with 0, and yet its
// output is wrong. Each check reads the output as the compiler would, so it holds for any version of the tool.
//
//	conversions  fields that are skipped, swapped, or cast past a hand-written function
//	defaults     defaults that no generated function applies
package checks
