// Command server answers as kube-apiserver would to the creation of CRDs, and of objects of their kinds. It calls
// the server's own packages, at the user's version.
//
// It is a Go module of its own, so that our go.mod doesn't require the server's packages. It imports nothing of ours
// either, since the user may have pinned them apart. tools/internal/cluster/server is the other side.
package main

import (
	"encoding/json"
	"fmt"
	"os"
)

// A question has YAML documents.
type question struct{ CRDs, Objects []string }

// A response has the errors of each item of a question, in order.
type response struct{ CRDs, Objects [][]refusal }

// A refusal is one error.
type refusal struct {
	// Field is a path in the server's own form, if the error has one.
	Field string
	// Detail leaves out the field and its value, and Text is what the server prints.
	Detail, Text string
}

func main() {
	var in question
	err := json.NewDecoder(os.Stdin).Decode(&in)
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(answer(in))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func answer(in question) (out response) {
	installed := kinds{}
	for _, text := range in.CRDs {
		crd, refusals := createCRD(text)
		if out.CRDs = append(out.CRDs, refusals); refusals == nil {
			installed.add(crd)
		}
	}
	for _, text := range in.Objects {
		out.Objects = append(out.Objects, installed.create(text))
	}
	return out
}
