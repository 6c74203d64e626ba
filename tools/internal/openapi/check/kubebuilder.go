package check

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/universe"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/target"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/upstream"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// Kubebuilder's markers shape a CRD. Upstream reads none of them.
const kubebuilderRule = "kubebuilder:validation:"

func (c *checker) warnOfKubebuilder(f target.Field, schema *upstream.Schema, required bool) {
	c.warnOfKubebuilderDefault(f, schema)
	const remedy = "repeat it as +required or +optional, which both generators read, and remove any opposite marker"
	explicit := tags.Has(f.Markers, kubebuilderRule+"Required") || tags.Has(f.Markers, "required")
	switch {
	case required && tags.Has(f.Markers, kubebuilderRule+"Optional"):
		c.warnOfField(f, "kubebuilder-required", remedy, "%s is +%sOptional, but the definitions require it", f, kubebuilderRule)
	case required && !explicit && tags.Has(c.Universe.PackageComments(f.Owner.Name.Package), kubebuilderRule+"Optional"):
		c.warnOfField(f, "kubebuilder-required", remedy, "%s is in a package marked +%sOptional, but the definitions require it", f, kubebuilderRule)
	case !required && tags.Has(f.Markers, kubebuilderRule+"Required"):
		c.warnOfField(f, "kubebuilder-required", remedy, "%s is +%sRequired, but the definitions make it optional", f, kubebuilderRule)
	}
	markers := f.Markers
	if named := target.Deref(f.Type); named.Kind == types.Alias && c.Universe.Place(named).FirstParty {
		markers = slices.Concat(markers, c.Comment(named))
	}
	c.warnOfKubebuilderRules(f.Place, c.commentsOf(f), f.String(), markers, schema)
}

// warnOfKubebuilderRules names the first validation marker whose rule a schema lacks.
func (c *checker) warnOfKubebuilderRules(at universe.Place, comments []string, what string, markers []string, schema *upstream.Schema) {
	for _, line := range markers {
		name, _, _ := tags.Split(line)
		if rule, ok := strings.CutPrefix(name, kubebuilderRule); ok && lacksRule(schema, rule) {
			rule, _, _ = strings.Cut(strings.TrimPrefix(rule, "items:"), ":")
			c.warn(at, comments, "kubebuilder-validation",
				"these reach only the CRDs that controller-gen writes; to have them here too, repeat them as +k8s:validation: markers or +enum",
				fmt.Sprintf("the definitions lack the +%s%s of %s", kubebuilderRule, rule, what))
			return
		}
	}
}

func lacksRule(s *upstream.Schema, rule string) bool {
	rule, rest, _ := strings.Cut(rule, ":")
	switch rule {
	case "items":
		return s.Elem != nil && lacksRule(s.Elem, rest)
	case "Enum":
		return s.Enum == nil
	case "Pattern":
		return s.Pattern == ""
	case "XValidation", "ExactlyOneOf", "AtMostOneOf", "AtLeastOneOf":
		return s.Extensions["x-kubernetes-validations"] == nil
	case "Minimum", "Maximum", "MinLength", "MaxLength", "MinItems", "MaxItems", "MinProperties", "MaxProperties", "MultipleOf":
		_, has := s.Bounds[rule]
		return !has
	}
	return false
}

func (c *checker) warnOfKubebuilderDefault(f target.Field, schema *upstream.Schema) {
	// controller-gen takes both = and :=.
	values := slices.Concat(tags.Values(f.CommentLines, "kubebuilder:default"), tags.Values(f.CommentLines, "kubebuilder:default:"))
	if values == nil || target.Unwrap(f.Type).Kind != types.Builtin {
		return
	}
	claimed, _ := json.Marshal(schema.Default)
	if zero := string(claimed); slices.Contains([]string{`""`, "0", "false"}, zero) && values[0] != zero && values[0] != "" {
		remedy := "add omitempty to its json tag and the line +default=<the same value, as JSON>"
		if strings.Contains(reflect.StructTag(f.Tags).Get("json"), "omitempty") {
			remedy = "make it a pointer and add the line +default=<the same value, as JSON>"
		}
		c.warnOfField(f, "kubebuilder-default", remedy, "%s has +kubebuilder:default=%s, but the schema says that its default is %s", f, values[0], zero)
	}
}
