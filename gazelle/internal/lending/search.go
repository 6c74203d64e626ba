package lending

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	golang "github.com/bazelbuild/bazel-gazelle/language/go"

	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/generators"
	"github.com/rules-go-openapi/rules_go_openapi/gazelle/internal/scan"
	"github.com/rules-go-openapi/rules_go_openapi/tools/handwritten"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
)

// Named returns the packages that the tags of some generators name, as path or as path.Name.
func Named(own string, markers scan.Markers, running []generators.Generator) (importPaths []string) {
	for _, g := range running {
		if g.Tag == "" {
			continue
		}
		for _, tag := range markers.Values("+k8s:" + g.Tool) {
			_, value, _ := strings.Cut(tag, "=")
			for _, name := range strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(`, "`, r) }) {
				if strings.IndexFunc(name[strings.LastIndexAny(name, "./")+1:], unicode.IsUpper) == 0 && strings.LastIndex(name, ".") > strings.LastIndex(name, "/") {
					name = kubetags.PackageOf(name)
				}
				importPaths = append(importPaths, name)
			}
		}
	}
	return slices.DeleteFunc(importPaths, func(importPath string) bool { return !isPeer(own, importPath) })
}

// isPeer is false for what a rule has anyway, and for a value that is no import path.
func isPeer(own, importPath string) bool {
	return strings.Contains(importPath, "/") && importPath != own && importPath != "k8s.io/apimachinery/pkg/runtime" && !golang.IsStandard(importPath)
}

// An offer is what one package has for others, under one generator.
type offer struct {
	lender    string
	functions []handwritten.Function
	// serves holds the packages whose types it generates for, or converts to in another module.
	serves []string
	// through holds the tagged packages from which a build finds it: itself, or those that convert to it.
	through []string
}

// A search compares the offers of all packages with the types of each.
type search struct {
	*graph
	types *handwritten.Tree
	// offers holds them by the generator's name, sorted by lender.
	offers map[string][]*offer
	// namesConstants holds whether a package has a +default that names a constant.
	namesConstants map[string]bool
}

func newSearch(g *graph, members []*Member) *search {
	s := &search{graph: g, offers: map[string][]*offer{}, namesConstants: map[string]bool{}}
	s.types = handwritten.NewTree(func(importPath string) []string {
		_, files := g.repository.Scan(importPath)
		return files
	})
	for _, generator := range generators.All {
		if generator.InputTag != "" {
			s.offers[generator.Name] = s.offersFor(generator, members)
		}
	}
	return s
}

func runs(m *Member, g generators.Generator) bool {
	return slices.Contains(generators.Names(m.Running), g.Name)
}

// offersFor finds the packages whose functions a run on the whole tree reads.
func (s *search) offersFor(g generators.Generator, members []*Member) (offers []*offer) {
	byLender := map[string]*offer{}
	of := func(lender string) *offer {
		if byLender[lender] == nil {
			byLender[lender] = &offer{lender: lender}
			if markers, _ := s.repository.Scan(lender); g.Functions != nil && markers.HasFunctions(g.Functions) {
				byLender[lender].functions = s.types.Functions(g.Functions, lender)
			}
		}
		return byLender[lender]
	}
	for _, m := range members {
		if runs(m, g) {
			of(m.ImportPath).serves = m.Markers.Values(g.InputTag)
		}
		if g.Functions == nil || !g.Functions.IsInput(m.Markers.Markers, m.Markers.Doc) {
			continue
		}
		for _, lender := range g.Functions.Lenders(m.ImportPath, m.Markers.Doc) {
			if _, files := s.repository.Scan(lender); files != nil {
				of(lender).through = append(of(lender).through, m.ImportPath)
			} else if runs(m, g) {
				of(m.ImportPath).serves = append(of(m.ImportPath).serves, lender)
			}
		}
	}
	for _, lender := range slices.Sorted(maps.Keys(byLender)) {
		if o := byLender[lender]; o.functions != nil && o.through != nil || o.serves != nil {
			offers = append(offers, o)
		}
	}
	return offers
}

// loansTo returns what a package may need of others, and the packages of the constants in its types' defaults.
func (s *search) loansTo(m *Member) (loans []loan, constants []string) {
	for _, g := range m.Running {
		if g.InputTag == "" {
			continue
		}
		b := s.newBorrower(m, g)
		for _, o := range s.offers[g.Name] {
			if l := b.loanFrom(o); l.certainty != handwritten.Never {
				l.isPartial = slices.ContainsFunc(m.Running, func(other generators.Generator) bool { return s.withholds(o.lender, other) })
				loans = append(loans, l)
			}
		}
		if g.Functions == handwritten.Defaults && slices.ContainsFunc(slices.Collect(maps.Keys(b.packages)), s.hasConstants) {
			constants = slices.DeleteFunc(b.reach().DefaultPackages(), func(importPath string) bool { return !isPeer(m.ImportPath, importPath) || b.packages[importPath] })
		}
	}
	return loans, constants
}

// withholds reports whether a package has functions for a generator that doesn't read it.
func (s *search) withholds(lender string, g generators.Generator) bool {
	markers, _ := s.repository.Scan(lender)
	return g.Functions != nil && markers.HasFunctions(g.Functions) &&
		!slices.ContainsFunc(s.offers[g.Name], func(o *offer) bool { return o.lender == lender && o.through != nil })
}

func (s *search) hasConstants(importPath string) bool {
	if _, known := s.namesConstants[importPath]; !known {
		markers, _ := s.repository.Scan(importPath)
		s.namesConstants[importPath] = markers.DefaultPackages() != nil
	}
	return s.namesConstants[importPath]
}

// A borrower is a package under one generator.
type borrower struct {
	*Member
	*search
	generator generators.Generator
	// read holds it and the packages whose types the generator reads for it, and packages all that those import.
	read     []string
	packages map[string]bool
	// reach is computed only when it is needed, since following types means parsing their packages.
	reach func() handwritten.Reach
}

func (s *search) newBorrower(m *Member, g generators.Generator) *borrower {
	b := &borrower{Member: m, search: s, generator: g, read: append(m.Markers.Values(g.InputTag), m.ImportPath), packages: map[string]bool{}}
	if g.Functions != nil {
		b.read = append(b.read, g.Functions.Loads(m.Markers.Doc)...)
	}
	for todo := slices.Clone(b.read); len(todo) > 0; todo = todo[1:] {
		if !b.packages[todo[0]] {
			b.packages[todo[0]], todo = true, append(todo, s.repository.Imports(todo[0])...)
		}
	}
	b.reach = sync.OnceValue(func() handwritten.Reach { return s.types.Reach(b.read...) })
	return b
}

func (b *borrower) loanFrom(o *offer) loan {
	l := loan{borrower: b.Member, lender: o.lender}
	if o.lender == b.ImportPath || slices.Contains(b.read, o.lender) && b.isFound(o) {
		return l
	}
	for _, served := range o.serves {
		_, files := b.repository.Scan(served)
		switch {
		case slices.Contains(b.read, served): // two packages may serve the same types
		case b.packages[served]:
			l.certainty = handwritten.Surely
		case files == nil && b.generator.Functions != nil:
			l.certainty = max(l.certainty, b.reach().Uses(served))
		}
	}
	for _, f := range o.functions {
		if certainty := b.applies(o, f); certainty != handwritten.Never {
			l.certainty, l.heads = max(l.certainty, certainty), append(l.heads, f.Head())
		}
	}
	return l
}

// isFound reports whether the build comes upon a lender by itself.
func (b *borrower) isFound(o *offer) bool {
	return slices.ContainsFunc(o.through, func(tagged string) bool { return b.packages[tagged] })
}

// applies says whether a function may apply, unless the build has it, or one like it, without a peer.
func (b *borrower) applies(o *offer, f handwritten.Function) handwritten.Certainty {
	isImportable := slices.Contains(b.repository.Imports(b.ImportPath), o.lender)
	for _, t := range f.Types {
		if _, files := b.repository.Scan(t.Package); files != nil && !b.packages[t.Package] {
			return handwritten.Never
		}
		isImportable = isImportable || t.Package == o.lender
	}
	if o.through == nil || isImportable && b.isFound(o) {
		return handwritten.Never
	}
	for _, own := range b.generator.Functions.Lenders(b.ImportPath, b.Markers.Doc) {
		if slices.ContainsFunc(b.types.Functions(b.generator.Functions, own), func(other handwritten.Function) bool { return other.Key() == f.Key() }) {
			return handwritten.Never
		}
	}
	return b.reach().Applies(f)
}
