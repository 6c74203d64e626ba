//go:build unix

package main

import (
	"archive/zip"
	"cmp"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/bazelbuild/buildtools/build"
)

// The registry is rebuilt when any of these changes.
//
//go:embed standins *.bazelrc sources.go registry.go
var files embed.FS

// A registry serves every version of a module from the one copy under src/.
type registry struct{ dir string }

func (r registry) bazelrc() string { return filepath.Join(r.dir, "bazelrc") }

func (r registry) src(elem ...string) string {
	return filepath.Join(append([]string{r.dir, "src"}, elem...)...)
}

func openRegistry(prefix, flavour, diskCache string) (registry, error) {
	v, quick := chosenVersions(), os.Getenv("USE_QUICK_COMPILES") != ""
	hash := sha256.New()
	hash.Write(fmt.Append(nil, v, quick))
	err := fs.WalkDir(files, ".", func(path string, _ fs.DirEntry, err error) error {
		data, _ := files.ReadFile(path) // a folder has no content
		hash.Write(append([]byte(path), data...))
		return err
	})
	if err != nil {
		return registry{}, err
	}
	r := registry{filepath.Join(prefix, "registries", fmt.Sprintf("%s-%.6x", v.rulesGo, hash.Sum(nil)))}
	return r, once(r.dir, func() error {
		log.Printf("preparing an offline registry in %s; the first build then takes a few minutes", r.dir)
		bazel, err := zip.OpenReader(filepath.Join(prefix, "bin", "bazel-real"))
		if err != nil {
			return err
		}
		defer func() { _ = bazel.Close() }()
		if err := r.addSources(bazel, flavour, v, quick); err != nil {
			return err
		}
		return errors.Join(r.serveBuiltins(bazel), r.writeConfig(flavour, diskCache, quick))
	})
}

var downloaderFlags = map[string]string{"bazel7": "--experimental_downloader_config=", "bazel9": "--downloader_config="}

func (r registry) writeConfig(flavour, diskCache string, quick bool) error {
	downloads := filepath.Join(r.dir, "downloads")
	rc := fmt.Appendf(nil, "common %q %q %q\n", "--registry=file://"+r.dir, "--disk_cache="+diskCache, downloaderFlags[flavour]+downloads)
	names := []string{"any", flavour}
	if quick {
		names = append(names, "quick")
	}
	for _, name := range names {
		flags, err := files.ReadFile(name + ".bazelrc")
		if err != nil {
			return err
		}
		rc = append(rc, flags...)
	}
	return errors.Join(
		write(r.bazelrc(), rc),
		// Fail at once instead of waiting for a host that can't be reached. file:// URLs still work.
		write(downloads, []byte("allow 127.0.0.1\nallow localhost\nblock *\n")),
		write(filepath.Join(r.dir, "bazel_registry.json"), []byte(`{"module_base_path": "src"}`)),
	)
}

// serveBuiltins answers what Bazel's own modules ask for.
func (r registry) serveBuiltins(bazel fs.FS) error {
	data, err := fs.ReadFile(bazel, "embedded_tools/MODULE.bazel")
	if err != nil {
		return err
	}
	f, err := build.ParseModule("MODULE.bazel", data)
	if err != nil {
		return err
	}
	// The built-in local_config_platform has no module file to read this from.
	return errors.Join(r.serveDeps(f), r.serve("platforms", "0.0.7"))
}

// serveWorkspace answers what the module in dir, and those that it overrides by path, ask for.
func (r registry) serveWorkspace(dir string, seen map[string]bool) error {
	return r.serveFile(dir, filepath.Join(dir, "MODULE.bazel"), seen)
}

func (r registry) serveFile(dir, path string, seen map[string]bool) error {
	if seen[path] || !exists(path) {
		return nil
	}
	seen[path] = true
	f, err := parseModule(path)
	if err != nil {
		return nil //nolint:nilerr // Bazel reports a broken module file better.
	}
	var errs []error
	for _, call := range f.Rules("") {
		switch call.Kind() {
		case "bazel_dep", "single_version_override":
			// Bazel names a module that isn't served, which is clearer than an empty stand-in.
			if name := cmp.Or(call.AttrString("module_name"), call.AttrString("name")); exists(r.src(name)) {
				errs = append(errs, r.serve(name, call.AttrString("version")))
			}
		case "local_path_override":
			other := call.AttrString("path")
			if !filepath.IsAbs(other) {
				other = filepath.Join(dir, other)
			}
			errs = append(errs, r.serveWorkspace(other, seen))
		case "include":
			for _, label := range build.Strings(&build.ListExpr{List: call.Call.List}) {
				errs = append(errs, r.serveFile(dir, filepath.Join(dir, strings.Replace(label, ":", "/", 1)), seen))
			}
		}
	}
	return errors.Join(errs...)
}

func (r registry) serveDeps(f *build.File) error {
	for _, dep := range f.Rules("bazel_dep") {
		if dep.AttrLiteral("dev_dependency") == "True" {
			continue
		}
		if err := r.serve(dep.AttrString("name"), dep.AttrString("version")); err != nil {
			return err
		}
	}
	return nil
}

// serve adds one version of a module. A module without sources gets an empty stand-in.
func (r registry) serve(name, version string) error {
	entry := filepath.Join(r.dir, "modules", name, version)
	if name == "" || version == "" || exists(filepath.Join(entry, "source.json")) {
		return nil
	}
	path := r.src(name, "MODULE.bazel")
	if !exists(path) {
		if err := write(path, fmt.Appendf(nil, "module(name = %q)\n", name)); err != nil {
			return err
		}
	}
	f, err := parseModule(path)
	if err != nil {
		return err
	}
	f.Rules("module")[0].SetAttr("version", &build.StringExpr{Value: version})
	if err := write(filepath.Join(entry, "MODULE.bazel"), build.FormatWithoutRewriting(f)); err != nil {
		return err
	}
	if err := write(filepath.Join(entry, "source.json"), fmt.Appendf(nil, `{"type": "local_path", "path": %q}`, name)); err != nil {
		return err
	}
	return r.serveDeps(f)
}

func parseModule(path string) (*build.File, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return build.ParseModule(path, data)
}
