// Package server asks tools/server what kube-apiserver would answer.
package server

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"regexp"
)

// A Refusal is one of the server's errors.
type Refusal struct {
	// Field is a path in the server's own form, or empty.
	Field string
	// Detail leaves out the field and its value, and Text is what the server prints.
	Detail, Text string
}

// An Answer has the errors of each CRD and of each object.
type Answer struct{ CRDs, Objects [][]Refusal }

// Ask creates some CRDs, and then objects. Each is one YAML document, which the program reads as kubectl does.
func Ask(program string, crds, objects []string) (answer Answer, err error) {
	question, err := json.Marshal(struct{ CRDs, Objects []string }{crds, objects})
	if err != nil {
		return answer, err
	}
	var stderr bytes.Buffer
	cmd := &exec.Cmd{Path: program, Env: []string{"GOGC=400"}, Stdin: bytes.NewReader(question), Stderr: &stderr}
	out, err := cmd.Output()
	if err != nil {
		return answer, fmt.Errorf("the API server's validation stopped: %w\n%s", err, &stderr)
	}
	err = json.Unmarshal(out, &answer)
	return answer, err
}

var step = regexp.MustCompile(`\[([^\]]*)\]|([^.\[]+)`)

// Path returns the keys and indexes in a Field, such as spec, lines and 0 for spec.lines[0].
func (r Refusal) Path() (path []string) {
	for _, m := range step.FindAllStringSubmatch(r.Field, -1) {
		path = append(path, m[1]+m[2])
	}
	return path
}
