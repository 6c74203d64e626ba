package origins

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/cluster/origin"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/kubetags"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

func (g *grapher) resourceMarkers(k origin.Kind) kubetags.Markers {
	return kubetags.Markers(g.Types[k.Type].Markers).Named("kubebuilder:resource")
}

func isGlobal(m marker.Marker) bool {
	return strings.Contains(strings.NewReplacer(`"`, "", "`", "").Replace(m.Text), "scope=Cluster")
}

// checkResources finds what one +kubebuilder:resource undoes of another. Each sets the scope, short names and categories of the
// whole CRD, even those that it leaves out, and controller-gen takes the versions in a random order.
func (g *grapher) checkResources() {
	for _, k := range g.Kinds {
		d, own := g.Types[k.Type].Decl, g.resourceMarkers(k)
		warn := func(code string, line int, remedy, format string, args ...any) {
			if d.FirstParty && !tags.Silences(append(d.Texts(), k.Ignores...), code) {
				g.Warnings = append(g.Warnings, finding.Finding{At: finding.Position{File: d.At.File, Line: line}, Code: code, Message: fmt.Sprintf(format, args...), Remedy: remedy})
			}
		}
		for _, m := range own[:max(0, len(own)-1)] {
			const remedy = "write all in one +kubebuilder:resource, with commas between"
			last := own[len(own)-1]
			if isGlobal(m) && !isGlobal(last) {
				warn("marker-dropped", m.Line, remedy, "a later +kubebuilder:resource of %s undoes this scope, so its CRD is namespaced", d.Name)
			}
			for _, key := range []string{"shortName", "categories"} {
				if strings.Contains(m.Text, key+"=") && m.Text != last.Text {
					warn("marker-unknown", m.Line, remedy, "a later +kubebuilder:resource of %s undoes this one's %s", d.Name, key)
				}
			}
		}
		i := slices.IndexFunc(g.Kinds, func(other origin.Kind) bool {
			markers := g.resourceMarkers(other)
			return other.Group == k.Group && other.Name == k.Name && len(markers) > 0 && isGlobal(markers[len(markers)-1])
		})
		switch markers := kubetags.Markers(d.Markers); {
		case i < 0:
		case len(own) > 0 && !isGlobal(own[len(own)-1]):
			warn("marker-dropped", own[len(own)-1].Line, "add scope=Cluster to this marker", "%s has the scope Cluster in %s, and this marker may undo that", d.Name, g.Kinds[i].Version)
		case len(own) == 0 && markers.Contains("+genclient") && !markers.Has("+genclient:nonNamespaced"):
			// The client's own check misses this, unless the other version has a client too.
			warn("client-mismatch", d.At.Line, "add +genclient:nonNamespaced above the type", "the client of %s has a namespace, and %s gives its CRD the scope Cluster, so every request gets a 404", d.Name, g.Kinds[i].Version)
		}
	}
}
