package check

import (
	"errors"
	"fmt"
	"slices"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/universe"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/target"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
	"github.com/rules-go-openapi/rules_go_openapi/tools/warnings"
)

// Warnings holds the warnings to show for a target.
type Warnings struct {
	finding.List
	levels warnings.Levels
}

// Summary reports each cause once.
func (w Warnings) Summary() string { return w.levels.Summary(w.List) }

func (w Warnings) err() error {
	if w.List == nil {
		return nil
	}
	return errors.New(w.Summary())
}

// isOn saves the work for a warning that nobody would see.
func (c *checker) isOn(code string) bool { return c.Of(code) != warnings.Off }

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

func (c *checker) commentsOf(f target.Field) []string {
	return append(c.commentsAround(f.Owner), f.CommentLines...)
}

func (c *checker) warnOfType(t *types.Type, code, remedy, format string, args ...any) {
	c.warn(c.Universe.Place(t), c.commentsAround(t), code, remedy, fmt.Sprintf(format, args...))
}

func (c *checker) warnOfField(f target.Field, code, remedy, format string, args ...any) {
	if c.isOn(code) {
		c.warn(f.Place, c.commentsOf(f), code, remedy, fmt.Sprintf(format, args...))
	}
}

// warnOfStruct looks for what upstream accepts, but turns into a schema that its author didn't mean.
func (c *checker) warnOfStruct(t *types.Type, d *target.Description) {
	c.warnOfStructMarkers(t, d)
	// encoding/json's rules don't bind a type that encodes itself.
	plain := target.Encoder(t) == ""
	for _, f := range d.Fields {
		schema, required := d.Properties[f.Property()], slices.Contains(d.Required, f.Property())
		if f.IsProperty && schema == nil {
			continue
		}
		if plain && f.IsProperty && !c.warnOfEncoder(c.atFirstPartyPlace(t, f)) && f.FirstParty {
			c.warnOfValues(f, schema, required)
		}
		if !f.FirstParty {
			continue
		}
		if plain && t.Methods["UnmarshalJSON"] == nil {
			c.warnOfJSONTag(f, required)
		}
		if f.Inlined {
			c.warnOfInlined(f, plain)
		}
		if f.IsProperty {
			c.warnOfTrailingComment(f)
			c.warnOfListMarkers(f)
			c.warnOfMerging(f, schema)
			c.warnOfLostEnum(f)
			c.warnOfDefault(f, schema)
			c.warnOfKubebuilder(f, schema, required)
		}
	}
}

// atFirstPartyPlace gives a third-party field the place and comments of the struct that inlines it. A warning there is
// shown, and the user can silence it.
func (c *checker) atFirstPartyPlace(t *types.Type, f target.Field) target.Field {
	if !f.FirstParty {
		f.Place, f.CommentLines = c.Universe.Place(t), c.commentsAround(t)
	}
	return f
}
