//go:build unix

package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

type patch struct{ file, pattern, replacement string }

// patches fit the old skylib and platforms, and Gazelle's own tests, to today's rules_go and Bazel.
var patches = []patch{
	// Build settings gained a scope attribute.
	{"bazel_skylib/rules/common_settings.bzl", `(build_setting = config.bool.*)`, `$1 attrs = {},`},
	{"bazel_skylib/rules/common_settings.bzl", `attrs = \{`, `attrs = {"scope": attr.string(),`},
	// Bazel 8 dropped struct.to_json and to_proto.
	{"bazel_skylib/lib/structs.bzl", `attributes.remove\((".*")\)`, `attributes = [a for a in attributes if a != $1]`},
	{"gazelle/internal/BUILD.bazel", `\ngazelle_binary_test_suite\(\)`, ``},
	{"platforms/cpu/BUILD", `\z`, "\nconstraint_value(name = \"loongarch64\", constraint_setting = \":cpu\")\n"},
}

// quickPatches turn off inlining and collect less garbage, which nearly halves the time to compile. They
// change rules_go's defaults because a flag would rename output folders, which tests look at.
var quickPatches = []patch{
	{"rules_go/go/config/BUILD.bazel", `(name = "gc_goopts",\s+build_setting_default = )\[\]`, `$1["-l", "-dwarf=false"]`},
	{"rules_go/go/private/context.bzl", `"GOROOT_FINAL": "GOROOT",`, `$0 "GOGC": "400",`},
}

// versions holds those of the Go modules that are served as Bazel modules, without the v.
type versions struct{ rulesGo, gazelle, gazelleV2 string }

func chosenVersions() versions {
	return versions{
		rulesGo: cmp.Or(os.Getenv("USE_RULES_GO_VERSION"), "0.65.0"),
		gazelle: cmp.Or(os.Getenv("USE_GAZELLE_VERSION"), "0.55.0"),
		// Gazelle's own go.mod names an older one, which doesn't compile with it.
		gazelleV2: cmp.Or(os.Getenv("USE_GAZELLE_V2_VERSION"), "2.0.0-beta.3"),
	}
}

// addSources fills src/ with the real modules that can be had, and stand-ins for the rest.
func (r registry) addSources(bazel fs.FS, flavour string, v versions, quick bool) error {
	err := errors.Join(
		copyGoModule("github.com/bazelbuild/rules_go@v"+v.rulesGo, r.src("rules_go")),
		copyGoModule("github.com/bazelbuild/bazel-gazelle@v"+v.gazelle, r.src("gazelle")),
		// A nested module, so not in the zip above.
		copyGoModule("github.com/bazel-contrib/bazel-gazelle/v2@v"+v.gazelleV2, r.src("gazelle", "v2")),
		r.addSkylib(),
		copyTree(bazel, "platforms", r.src("platforms")),
		copyTree(files, "standins/any", r.src()),
		copyTree(files, "standins/"+flavour, r.src()),
	)
	if err != nil {
		return err
	}
	// Gazelle checks this list against its tree, which lacks the other nested modules.
	err = run(r.src("gazelle"), "env", "GO111MODULE=off", "go", "run", "internal/list_repository_tools_srcs.go",
		"-dir", ".", "-generate", "internal/go_repository_tools_srcs.bzl")
	if err != nil {
		return err
	}
	all := patches
	if quick {
		all = slices.Concat(patches, quickPatches)
	}
	for _, p := range all {
		data, err := os.ReadFile(r.src(p.file))
		if err != nil {
			return err
		}
		if err := write(r.src(p.file), regexp.MustCompile(p.pattern).ReplaceAll(data, []byte(p.replacement))); err != nil {
			return err
		}
	}
	return nil
}

func copyGoModule(module, to string) error {
	cmd := exec.Command("go", "mod", "download", "-json", module)
	cmd.Dir = os.TempDir() // outside any module, so that no go.sum changes
	out, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, out)
	}
	var download struct{ Dir string }
	if err := json.Unmarshal(out, &download); err != nil {
		return err
	}
	return copyTree(os.DirFS(download.Dir), ".", to)
}

func (r registry) addSkylib() error {
	tmp := filepath.Join(r.dir, "debian")
	if err := os.MkdirAll(tmp, 0o755); err != nil {
		return err
	}
	if err := run(tmp, "apt-get", "download", "bazel-skylib"); err != nil {
		return fmt.Errorf("%w\nif the package is unknown, run apt-get update", err)
	}
	debs, err := os.ReadDir(tmp)
	if err != nil || len(debs) != 1 {
		return errors.Join(err, errors.New("apt-get download did not leave exactly one package"))
	}
	if err := run(tmp, "dpkg", "--extract", debs[0].Name(), "."); err != nil {
		return err
	}
	return copyTree(os.DirFS(tmp), "usr/share/bazel/tools/skylib", r.src("bazel_skylib"))
}

// copyTree overlays root onto to. Unlike os.CopyFS it overwrites, restores the run bits that module
// zips drop, and makes a Bazel package of each stand-in folder.
func copyTree(from fs.FS, root, to string) error {
	return fs.WalkDir(from, root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := fs.ReadFile(from, path)
		if err != nil {
			return err
		}
		target := filepath.Join(to, strings.TrimPrefix(path, root+"/"))
		if err := write(target, data); err != nil {
			return err
		}
		build := filepath.Join(filepath.Dir(target), "BUILD")
		switch {
		case strings.HasSuffix(path, ".sh"):
			return os.Chmod(target, 0o755)
		case strings.HasPrefix(root, "standins/") && strings.HasSuffix(path, ".bzl") && !exists(build):
			return write(build, nil)
		}
		return nil
	})
}
