package clients

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/diagnose"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

const (
	codeMismatch = "client-mismatch"
	metaPath     = "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// IsOnlyAsked reports whether a run only asks controller-gen what it would call each kind. It comes after client-gen's,
// its files are no output, and its errors are for kube_crds to report.
func IsOnlyAsked(plan *job.Plan) bool { return slices.Contains(plan.Checks, "resources") }

// BareKinds replaces a plan's packages by their kinds without fields, a package per group. controller-gen then takes a
// moment, and runs again only if a kind or its +kubebuilder:resource changes. A package without +kubebuilder: markers is
// taken for that of an API server, which has no CRD.
func BareKinds(d *job.Draft, plan *job.Plan) {
	plan.Job.Packages = []stage.Package{{Path: metaPath, Name: "v1", Files: []stage.File{{Name: "types.go", Text: "package v1\n\ntype TypeMeta struct{}\n\ntype ObjectMeta struct{}\n"}}}}
	plan.Job.IsIdle, plan.Origins = true, stage.Origins{}
	var groups []string
	kinds, resources := map[string][]string{}, map[[2]string][]string{}
	for _, api := range plan.Inputs {
		p := d.Selection.Stub(api)
		if p == nil {
			continue
		}
		markers := kubetags.Markers(p.Markers())
		group := markers.Group()
		if group == "" || markers.Values("+kubebuilder:") == nil {
			continue
		} else if !slices.Contains(groups, group) {
			groups = append(groups, group)
		}
		for _, f := range p.Files {
			for _, b := range f.Markers {
				own := kubetags.Markers(b.Markers)
				if own.Contains("+genclient") && b.Type != "" && !slices.Contains(kinds[group], b.Type) {
					kinds[group] = append(kinds[group], b.Type)
				}
				// Any version's marker is for the whole CRD.
				for _, m := range own.Named("kubebuilder:resource") {
					if m.Scope != marker.Package {
						resources[[2]string{group, b.Type}] = append(resources[[2]string{group, b.Type}], "// "+strings.TrimSpace(m.Text)+"\n")
					}
				}
			}
		}
	}
	for i, group := range groups {
		text := fmt.Sprintf("// +groupName=%s\npackage v1\n\nimport metav1 %q\n", group, metaPath)
		for _, kind := range kinds[group] {
			text += "\n" + strings.Join(resources[[2]string{group, kind}], "") + "type " + kind + " struct {\n\tmetav1.TypeMeta `json:\",inline\"`\n\tmetav1.ObjectMeta `json:\"metadata\"`\n}\n"
		}
		importPath := fmt.Sprint("kinds.invalid/", i, "/v1")
		plan.Job.Packages = append(plan.Job.Packages, stage.Package{Path: importPath, Name: "v1", Imports: []string{metaPath}, IsWhole: true, Files: []stage.File{{Name: "doc.go", Text: text}}})
		plan.Job.Args, plan.Job.IsIdle = append(plan.Job.Args, "paths="+importPath), false
	}
}

// A resource is how a CRD or a client addresses a kind.
type resource struct {
	Group, Scope string
	Names        struct{ Kind, Plural string }
}

// Mismatches compares what client-gen wrote with the CRDs of a run that BareKinds prepared.
func Mismatches(client *job.Plan, written, crds *runner.Result) (warnings finding.List) {
	var served []resource
	for _, f := range crds.Files {
		var crd struct{ Spec resource }
		if yaml.Unmarshal([]byte(f.Text), &crd) == nil {
			served = append(served, crd.Spec)
		}
	}
	if served == nil {
		return nil
	}
	x := diagnose.NewIndex(client)
	for _, api := range client.Inputs {
		markers := x.Markers(api)
		if markers.Values("+kubebuilder:") == nil {
			continue
		}
		folder := strings.ToLower("/typed/" + path.Base(path.Dir(api)) + "/" + path.Base(api) + "/fake")
		for _, f := range written.Files {
			if !strings.HasSuffix(path.Dir(f.Name), folder) {
				continue
			}
			kind, plural := askedFor(f.Text)
			i := slices.IndexFunc(served, func(r resource) bool { return r.Group == markers.Group() && r.Names.Kind == kind })
			if t := x.Type(api, kind); i >= 0 && t != nil && t.IsKind && !tags.Silences(slices.Concat(t.Markers, marker.Block{Markers: x.DocMarkers(api)}.Texts()), codeMismatch) {
				warnings = append(warnings, served[i].differences(t, plural)...)
			}
		}
	}
	return warnings
}

func (r resource) differences(t *diagnose.Type, plural string) (found finding.List) {
	add := func(remedy, format string, args ...any) {
		found = append(found, finding.Finding{At: t.Position, Code: codeMismatch, Message: fmt.Sprintf(format, args...) + ", so every request gets a 404", Remedy: remedy})
	}
	if plural != r.Names.Plural {
		add(fmt.Sprintf("add +resourceName=%s above the type, in place of any other; or, if the CRD isn't installed anywhere yet, give its one +kubebuilder:resource the argument path=%s", r.Names.Plural, plural),
			"the client of %s asks for %s, and its CRD serves %s", t.Text, plural, r.Names.Plural)
	}
	switch isGlobal := tags.Has(t.Markers, "genclient:nonNamespaced"); {
	case isGlobal && r.Scope != "Cluster":
		add("add +kubebuilder:resource:scope=Cluster above the type, or scope=Cluster to the one that it has; or remove +genclient:nonNamespaced", "the client of %s has no namespace, and its CRD is namespaced", t.Text)
	case !isGlobal && r.Scope == "Cluster":
		add("add +genclient:nonNamespaced above the type", "the client of %s has a namespace, and its CRD has the scope Cluster", t.Text)
	}
	return found
}

// askedFor returns the names that a fake client has in WithKind and WithResource. The real one has the same resource.
func askedFor(text string) (kind, plural string) {
	syntax, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	if err != nil {
		return "", ""
	}
	names := map[string]string{}
	for node := range ast.Preorder(syntax) {
		if call, isCall := node.(*ast.CallExpr); isCall && len(call.Args) == 1 {
			method, _ := call.Fun.(*ast.SelectorExpr)
			if literal, isLiteral := call.Args[0].(*ast.BasicLit); method != nil && isLiteral {
				names[method.Sel.Name], _ = strconv.Unquote(literal.Value)
			}
		}
	}
	return names["WithKind"], names["WithResource"]
}
