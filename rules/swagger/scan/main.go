// Command scan is the OpenAPIScan action: it runs go-swagger's scanner over declared inputs only.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// run takes the command line of rules_go_openapi's step_args: a step, settings, then role=path.
func run(args []string) error {
	if len(args) == 1 {
		data, err := os.ReadFile(strings.TrimPrefix(args[0], "@"))
		if err != nil {
			return err
		}
		args = strings.Split(strings.TrimSuffix(string(data), "\n"), "\n")
	}
	if len(args) < 2 {
		return errors.New("this program is run by go_swagger_spec")
	}
	var s settings
	if err := json.Unmarshal([]byte(args[1]), &s); err != nil {
		return err
	}
	sources, paths := newTree(), map[string]string{}
	for _, arg := range args[2:] {
		role, path, _ := strings.Cut(arg, "=")
		if importPath, file, _ := strings.Cut(path, "="); strings.HasSuffix(role, "_party") {
			sources.add(importPath, file, role == "first_party")
		}
		paths[role] = path
	}
	sources.goroot = filepath.Dir(paths["root_file"])

	document, warnings, err := scan(s, sources, paths["base"])
	fmt.Fprint(os.Stderr, warnings)
	if err != nil {
		return err
	}
	return os.WriteFile(paths["out"], document, 0o644)
}
