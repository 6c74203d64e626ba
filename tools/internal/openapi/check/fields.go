package check

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/target"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// warnOfJSONTag compares which properties a field gives the schema with those that it gives the JSON.
func (c *checker) warnOfJSONTag(f target.Field, required bool) {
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
	case encoded && !flattened && !f.IsProperty:
		c.warnOfField(f, "field-dropped", "give it a name in its json tag", "encoding/json writes %s, but the schema leaves it out", f)
	case !encoded && f.IsProperty:
		c.warnOfField(f, "unexported-field", "export it, or "+target.HideField, "the schema lists %s, but encoding/json skips unexported fields", f)
	case required && slices.Contains(options, "omitzero") && !tags.Has(f.Markers, "optional") && !tags.Has(f.Markers, "required"):
		c.warnOfField(f, "omitzero-required", "add +optional, or +required if a zero value is invalid", "%s is omitzero, but the schema makes it required", f)
	}
}

func (c *checker) warnOfInlined(f target.Field, plain bool) {
	if f.SeenAs != "" {
		c.warnOfField(f, "generic-instance", "declare a struct for this instance, and inline that", "%s gets the fields of %s: upstream keeps one instance of a generic", f, f.SeenAs)
	}
	if !plain || !f.Embedded || f.Type.Kind != types.Pointer || f.Type.Elem.Kind != types.Struct {
		return
	}
	if d := c.Describe(f.Type.Elem); d != nil && d.Required != nil {
		c.warnOfField(f, "inline-pointer", "embed the struct by value, or mark its fields +optional",
			"a nil %s writes none of its fields, but the schema requires %q", f, d.Required[0])
	}
}

func (c *checker) warnOfTrailingComment(f target.Field) {
	doc := f.Doc()
	if !doc.Trailing || !slices.ContainsFunc(doc.Lines, isReadByUpstream) {
		return
	}
	// The line that the comment trails can silence it too, as can its own comment.
	at := f.Above(doc.Start)
	c.warn(at, slices.Concat(c.commentsAround(f.Owner), doc.Lines, at.Doc().Lines), "trailing-comment",
		"move the comment above the line that it describes, or put a blank line after it",
		fmt.Sprintf("this trailing comment becomes the description of the next field, %s", f))
}

func isReadByUpstream(line string) bool { return line != "" && !strings.HasPrefix(line, "TODO") }
