package tree

import (
	"path"
	"regexp"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/label"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"
	golang "github.com/bazelbuild/bazel-gazelle/language/go"
	bzl "github.com/bazelbuild/buildtools/build"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
)

// ClientsKind generates packages in its subfolders. Gazelle names one ClientsName.
const (
	ClientsKind = "go_kube_clients"
	ClientsName = "clients"
)

// Clients says which packages a go_kube_clients generates. Its folder names must match those in
// rules/private/kube/client_layout.bzl.
type Clients struct {
	// Label is the rule's.
	Label label.Label
	// Tops holds the subfolders in which it generates packages.
	Tops []string
	// packages matches a generated package's path, from the rule's folder.
	packages *regexp.Regexp
}

// NewClients reads the attributes of a go_kube_clients in rel. A nil rule gives the defaults.
func NewClients(rel string, r *rule.Rule) *Clients {
	text := func(attr, otherwise string) string {
		if value, ok := query.Attr(r, attr).(*bzl.StringExpr); ok {
			return value.Value
		}
		return otherwise
	}
	isOn := func(attr string) bool { return query.Attr(r, attr) != nil && !query.IsFalse(r.Attr(attr)) }
	c := &Clients{Label: label.New("", rel, text("name", ClientsName))}
	var patterns []string
	add := func(top, below string) {
		c.Tops, patterns = append(c.Tops, top), append(patterns, regexp.QuoteMeta(top)+strings.ReplaceAll(below, "GV", `[^/]+/v\d[^/]*`))
	}
	add(text("clientset_name", "clientset"), "/"+regexp.QuoteMeta(text("versioned_name", "versioned"))+"(/fake|/scheme|/typed/GV(/fake)?)?")
	if isOn("with_watch") {
		add(text("listers_name", "listers"), "/GV")
		add(text("informers_name", "informers"), "/externalversions(/[^/]+|/GV)?")
	}
	if isOn("with_applyconfig") {
		add(text("applyconfig_name", "applyconfiguration"), "(/internal|/GV)?")
	}
	c.packages = regexp.MustCompile("^(" + strings.Join(patterns, "|") + ")$")
	return c
}

// Generates reports whether a folder is one of the generated packages. c may be nil.
func (c *Clients) Generates(rel string) bool {
	return c != nil && strings.HasPrefix(rel, c.Label.Pkg) && c.packages.MatchString(strings.TrimPrefix(rel[len(c.Label.Pkg):], "/"))
}

// FindClient returns the library of a generated package after the walk, or label.NoLabel.
func (t *Tree) FindClient(importPath string) label.Label {
	all := t.allClients()
	for root := path.Dir(importPath); len(all) > 0 && root != "." && root != "/"; root = path.Dir(root) {
		if c, below := all[root], importPath[len(root)+1:]; c != nil && c.packages.MatchString(below) {
			return label.New("", c.Label.Pkg, c.Label.Name+"_"+strings.ReplaceAll(below, "/", "_"))
		}
	}
	return label.NoLabel
}

// IsClient reports whether a label is the library of a generated package, after the walk.
func (t *Tree) IsClient(to label.Label) bool {
	for _, c := range t.allClients() {
		if c.Label.Pkg == to.Pkg && strings.HasPrefix(to.Name, c.Label.Name+"_") {
			return true
		}
	}
	return false
}

// allClients returns, by import path, each go_kube_clients that is there or that a directive asks for.
func (t *Tree) allClients() map[string]*Clients {
	if t.clients == nil {
		t.clients = map[string]*Clients{}
		for _, f := range t.folders {
			if f.Clients != nil && f.Clients.Label.Pkg == f.Rel && !f.Settings.LeftOut {
				t.clients[golang.InferImportPath(f.Config, f.Rel)] = f.Clients
			}
			for _, r := range query.OfKind(f.Config, f.File, ClientsKind) {
				t.clients[r.AttrString("importpath")] = NewClients(f.Rel, r)
			}
		}
	}
	return t.clients
}
