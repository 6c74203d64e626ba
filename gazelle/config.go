package gazelle

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"path"
	"slices"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/config"
	"github.com/bazel-contrib/bazel-gazelle/v2/rule"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/directive"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/kinds"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/query"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/tree"
)

// inherited is what a folder passes on to its subfolders.
type inherited struct {
	settings directive.Settings
	clients  *tree.Generated
	// generated holds every rule at or above the folder that generates packages, the nearest go_kube_clients included.
	generated []*tree.Generated
	// askedLangs holds the languages that the user asked for, and runLangs those that run.
	askedLangs, runLangs []string
}

func (*openAPILang) KnownDirectives() []string { return directive.Names }

func (l *openAPILang) Configure(_ context.Context, args config.ConfigureArgs) error {
	c := args.Config
	if l.tree == nil {
		l.tree = tree.New(c.RepoRoot)
	}
	f := l.tree.Add(c, args.Rel, args.File)
	if mentionsUs(f) {
		f.Edit() // notes the comments before any language can drop one
	}
	in, _ := c.Exts[langName].(*inherited)
	var err error
	if files := tree.GeneratedFiles(c, args.File); files != nil || !in.suffices(f) {
		own := *cmp.Or(in, &inherited{})
		in, err = &own, applyDirectives(f, &own.settings)
		if in.settings.Has(directive.Clients) {
			in.clients = kinds.ClientsOf(f)
			files = append(files, in.clients)
		}
		in.generated = append(files, in.generated...)
		if i := slices.IndexFunc(in.generated, func(g *tree.Generated) bool { return g.Generates(f.Rel) }); i >= 0 {
			f.GeneratedBy = in.generated[i]
		}
		in.chooseLangs(f)
		c.Exts[langName] = in
	}
	f.Settings, f.Clients = &in.settings, in.clients
	return err
}

// suffices reports whether a folder can share what its parent has, as most do. in may be nil.
func (in *inherited) suffices(f *tree.Folder) bool {
	return in != nil && in.settings.Lists == nil && in.generated == nil && slices.Equal(f.Config.Langs, in.runLangs) &&
		path.Base(f.Rel) != "vendor" && (f.File == nil || len(f.File.Directives) == 0)
}

// mentionsUs reports whether a folder's BUILD file has one of our rules, loads or directives.
func mentionsUs(f *tree.Folder) bool {
	return f.HasDirective(directive.Names...) || f.File != nil && slices.ContainsFunc(kinds.All, func(k kinds.Kind) bool {
		return query.OfKind(f.Config, f.File, k.Info.Name) != nil || slices.ContainsFunc(f.File.Loads, func(load *rule.Load) bool { return load.Has(k.Info.Name) })
	})
}

// applyDirectives reports a bad directive at once, before the notes that follow from it. That is an error only under
// -strict.
func applyDirectives(f *tree.Folder, s *directive.Settings) (failed error) {
	s.Lists = nil
	if path.Base(f.Rel) == "vendor" {
		s.Mode, s.KubeGenerate, s.Declared = directive.Off, nil, nil
	}
	if f.File == nil {
		return nil
	}
	for _, d := range f.File.Directives {
		if err := s.Apply(f.Rel, d); err != nil {
			log.Printf("%s:%d: # gazelle:%s %s: %v", f.File.Path, directiveLine(f.File, d), d.Key, d.Value, err)
			if f.Config.Strict {
				failed = fmt.Errorf("%s has a bad directive, and -strict is set", f.File.Path)
			}
		}
	}
	if f.HasDirective("openapi_header") {
		f.NameFile(s.Header)
	}
	if f.HasDirective("openapi_known_violations") {
		f.NameFile(s.KnownViolations)
	}
	return failed
}

// directiveLine finds a directive again, since Gazelle doesn't keep its position. For one that came from a
// directive_file, it gives the line that names such a file.
func directiveLine(f *rule.File, d rule.Directive) int {
	lines := strings.Split(string(f.Content), "\n")
	at := slices.IndexFunc(lines, func(line string) bool {
		_, value, ok := strings.Cut(line, "gazelle:"+d.Key)
		return ok && strings.TrimSpace(value) == d.Value
	})
	if at < 0 {
		at = slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "gazelle:directive_file") })
	}
	return 1 + max(0, at)
}

// chooseLangs sets the languages that run in a folder, as # gazelle:lang does.
func (in *inherited) chooseLangs(f *tree.Folder) {
	c := f.Config
	if f.HasDirective("lang") || !slices.Equal(c.Langs, in.runLangs) {
		in.askedLangs = c.Langs
	}
	asksGo := len(in.askedLangs) == 0 || slices.Contains(in.askedLangs, "go")
	in.settings.LeftOut = len(in.askedLangs) > 0 && !slices.Contains(in.askedLangs, langName)
	switch {
	case asksGo && f.GeneratedBy != nil:
		// Go would write a BUILD file for the checked-in copies, and so hide the folder from the rule that generates it.
		c.Langs = []string{langName}
	case asksGo && in.settings.LeftOut:
		// Go alone would drop our rules from embed. We run only to keep them there.
		c.Langs = append(slices.Clip(in.askedLangs), langName)
	default:
		c.Langs = in.askedLangs
	}
	in.runLangs = c.Langs
}
