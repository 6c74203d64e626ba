package check

import (
	"fmt"
	"reflect"

	"k8s.io/gengo/v2/namer"
	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/marker"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/universe"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/target"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/openapi/upstream"
	"github.com/rules-go-openapi/rules_go_openapi/tools/tags"
)

// needsNewerVersion notes a field that is written for a newer kube-openapi than the linked one.
// Since 1.37, Kubernetes inlines with json:"". Since 1.38, its FieldsV1 has a private field.
func (c *checker) needsNewerVersion(f target.Field) bool {
	tag, tagged := reflect.StructTag(f.Tags).Lookup("json")
	notInlined := f.Embedded && tagged && tag == "" && !f.Inlined && target.Deref(f.Type).Kind == types.Struct
	notHidden := f.IsProperty && namer.IsPrivateGoName(f.Name) && f.Owner.Name == types.Name{Package: "k8s.io/apimachinery/pkg/apis/meta/v1", Name: "FieldsV1"}
	if notInlined || notHidden {
		c.tooNew = append(c.tooNew, f)
	}
	return notInlined || notHidden
}

// checkVersion gives one error for all the fields in tooNew, first-party or not.
func (c *checker) checkVersion() {
	if c.tooNew == nil {
		return
	}
	f := c.tooNew[0]
	problem := fmt.Sprintf(`it doesn't inline %s, which is tagged json:"", so the schema would lack those fields`, f)
	if !f.Embedded {
		problem = fmt.Sprintf("it would publish the private field %s", f)
	}
	if len(c.tooNew) > 1 {
		problem += fmt.Sprintf(" (%d more fields are affected)", len(c.tooNew)-1)
	}
	remedy := "pin the version that your libraries ask for: go mod edit -tool k8s.io/kube-openapi/cmd/openapi-gen && go mod tidy"
	if f.FirstParty && f.Embedded {
		remedy += "\n  or, on Kubernetes 1.36 and older, tag the field json:\",inline\""
	}
	c.fail(f.Place, remedy, "this kube-openapi is too old for the types that it reads: %s", problem)
}

// readTags returns a package's tags, as the linked kube-openapi reads them.
func readTags(input *universe.Input) tags.Package {
	var files []tags.File
	for _, f := range input.Files {
		var blocks []marker.Block
		for _, b := range f.Markers {
			plain := marker.Block{Where: b.Where, Type: b.Type}
			for _, m := range b.Markers {
				plain.Markers = append(plain.Markers, marker.Marker{Text: upstream.Plain(m.Text), Line: m.Line})
			}
			blocks = append(blocks, plain)
		}
		files = append(files, tags.Read(f.Path, blocks))
	}
	return tags.Combine(files)
}
