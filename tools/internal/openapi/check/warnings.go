package check

import (
	"encoding/json"
	"fmt"
	"go/token"
	"reflect"
	"slices"
	"strings"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/universe"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/target"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/upstream"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// warn records a warning about first-party code, unless one of the comments silences it.
func (c *checker) warn(at universe.Place, comments []string, code, remedy, message string) {
	if at.FirstParty && !tags.Silences(comments, code) {
		c.warnings = append(c.warnings, finding.Finding{At: at.Position, Code: code, Message: message, Remedy: remedy})
	}
}

// commentsAround returns the comments of a type and its package, which may silence a warning within.
func (c *checker) commentsAround(t *types.Type) []string {
	return slices.Concat(c.Universe.Place(t).Doc().Lines, t.CommentLines, c.Universe.PackageComments(t.Name.Package))
}

func (c *checker) warnOfType(t *types.Type, code, remedy, format string, args ...any) {
	c.warn(c.Universe.Place(t), c.commentsAround(t), code, remedy, fmt.Sprintf(format, args...))
}

func (c *checker) warnOfField(f target.Field, code, remedy, format string, args ...any) {
	c.warn(f.Place, append(c.commentsAround(f.Owner), f.CommentLines...), code, remedy, fmt.Sprintf(format, args...))
}

// warnOfFields looks for what upstream accepts, but turns into a schema that its author didn't mean.
func (c *checker) warnOfFields(s *target.Struct, schema *upstream.Schema) {
	t := s.Type
	if marker := listMarker(upstream.Markers(t.CommentLines)); marker != "" {
		c.warnOfType(t, "list-marker", "remove it, or use +structType", "%s has +%s, but is a struct", t.Name.Name, marker)
	}
	for _, f := range s.Fields {
		if !f.Place.FirstParty {
			continue
		}
		// encoding/json's rules don't bind a type that decodes itself.
		if t.Methods["UnmarshalJSON"] == nil {
			c.warnOfEncoding(f, slices.Contains(schema.Required, f.Property()))
		}
		if f.Inlined && f.SeenAs != "" {
			c.warnOfField(f, "generic-instance", "declare a struct for this instance, and inline that", "%s gets the fields of %s: upstream keeps one instance of a generic", f, f.SeenAs)
		}
		if f.Listed {
			c.warnOfTrailingComment(f)
			c.warnOfListMarkers(f)
			c.warnOfKubebuilderDefault(f, schema.Properties[f.Property()])
		}
	}
}

func (c *checker) warnOfEncoding(f target.Field, required bool) {
	name, options := f.JSONTag()
	inner := target.Deref(f.Type)
	embedsStruct := f.Embedded && inner.Kind == types.Struct
	encoded := (token.IsExported(f.Name) || embedsStruct) && (name != "-" || len(options) > 0)
	flattened := embedsStruct && name == ""
	switch {
	case flattened && inner.Methods["UnmarshalJSON"] != nil: // the outer type inherits the method
	case slices.ContainsFunc(c.tooNew, func(other target.Field) bool { return other.Place == f.Place }):
	case flattened && !f.Inlined:
		c.warnOfField(f, "embedded-not-inlined", `tag it json:",inline"`, "encoding/json flattens the embedded %s, but the schema doesn't", f)
	case encoded && !flattened && f.Inlined && inner.Kind == types.Struct:
		c.warnOfField(f, "inlined-not-embedded", `embed the struct with json:",inline", or drop the inline option`,
			"the schema flattens %s, but encoding/json doesn't", f)
	case encoded && !flattened && !f.Listed:
		c.warnOfField(f, "field-dropped", "give it a name in its json tag", "encoding/json writes %s, but the schema leaves it out", f)
	case !encoded && f.Listed:
		c.warnOfField(f, "unexported-field", "export it, or "+target.HideField, "the schema lists %s, but encoding/json skips unexported fields", f)
	case required && slices.Contains(options, "omitzero") && !tags.Has(f.Markers, "optional") && !tags.Has(f.Markers, "required"):
		c.warnOfField(f, "omitzero-required", "add +optional, or +required if a zero value is invalid", "%s is omitzero, but the schema makes it required", f)
	}
}

func (c *checker) warnOfTrailingComment(f target.Field) {
	doc := f.Place.Doc()
	if !doc.Trailing || !slices.ContainsFunc(doc.Lines, isReadByUpstream) {
		return
	}
	// The line that the comment trails can silence it too, as can its own comment.
	at := f.Place.Above(doc.Start)
	c.warn(at, slices.Concat(c.commentsAround(f.Owner), doc.Lines, at.Doc().Lines), "trailing-comment",
		"move the comment above the line that it describes, or put a blank line after it",
		fmt.Sprintf("this trailing comment becomes the description of the next field, %s", f))
}

func isReadByUpstream(line string) bool { return line != "" && !strings.HasPrefix(line, "TODO") }

func listMarker(lines []string) string {
	for _, marker := range []string{"listType", "listMapKey"} {
		if tags.Has(lines, marker) {
			return marker
		}
	}
	return ""
}

func (c *checker) warnOfListMarkers(f target.Field) {
	named, shape := target.Deref(f.Type), target.Unwrap(f.Type)
	if shape.Kind != types.Slice && shape.Kind != types.Array {
		// Its own schema may well be a list.
		if marker := listMarker(f.Markers); marker != "" && !target.HasOwnSchema(shape) {
			c.warnOfField(f, "list-marker", "remove it, or use +mapType or +structType", "%s has +%s, but is not a list", f, marker)
		}
		return
	}
	place := c.Universe.Place(named)
	if values := tags.Values(upstream.Markers(place.Doc().Lines), "listType"); values != nil && !tags.Has(f.Markers, "listType") && !target.IsSimple(shape) {
		c.warn(place, slices.Concat(c.commentsAround(named), f.CommentLines), "list-type-dropped",
			fmt.Sprintf("repeat +listType=%s and any +listMapKey above the field, at %s", values[0], f.Place),
			fmt.Sprintf("+listType on the named type %s is dropped from %s", named.Name.Name, f))
	}
}

func (c *checker) warnOfKubebuilderDefault(f target.Field, schema *upstream.Schema) {
	// controller-gen takes both = and :=.
	values := slices.Concat(tags.Values(f.CommentLines, "kubebuilder:default"), tags.Values(f.CommentLines, "kubebuilder:default:"))
	if kind := target.Unwrap(f.Type).Kind; values == nil || kind != types.Builtin && kind != types.Struct {
		return
	}
	claimed, _ := json.Marshal(schema.Default)
	if zero := string(claimed); slices.Contains([]string{`""`, "0", "false", "{}"}, zero) && values[0] != zero && values[0] != "" {
		remedy := "add omitempty to its json tag and the line +default=<the same value, as JSON>"
		if zero == "{}" || strings.Contains(reflect.StructTag(f.Tags).Get("json"), "omitempty") {
			remedy = "make it a pointer and add the line +default=<the same value, as JSON>"
		}
		c.warnOfField(f, "kubebuilder-default", remedy, "%s has +kubebuilder:default=%s, but the schema says that its default is %s", f, values[0], zero)
	}
}
