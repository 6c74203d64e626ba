package published

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"hash/fnv"
	"maps"
	"slices"
	"strings"

	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

// A parameter is a path or query parameter of an operation.
type parameter struct{ name, in, typeName, description string }

// parametersOf returns a route's parameters, sorted. The descriptions are the server's.
func (p *publisher) parametersOf(v version, r route) []parameter {
	all := []parameter{{"pretty", "query", "string",
		"If 'true', then the output is pretty printed. Defaults to 'false' unless the user-agent indicates a browser or command-line HTTP tool (curl and wget)."}}
	if strings.Contains(r.path, "{name}") {
		all = append(all, parameter{"name", "path", "string", "name of the " + v.Name})
	}
	if strings.Contains(r.path, "{namespace}") {
		all = append(all, parameter{"namespace", "path", "string", "object name and auth scope, such as for teams and projects"})
	}
	for name, field := range p.shared.fields(r.options) {
		// A struct has no type here, and can't be in a query. A list is given there as one of its items.
		if typeName := cmp.Or(document.Get[string](field, "items", "type"), document.Get[string](field, "type")); typeName != "" && !api.IsResourceField(name) {
			all = append(all, parameter{name, "query", typeName, document.Get[string](field, "description")})
		}
	}
	slices.SortFunc(all, func(x, y parameter) int { return cmp.Compare(x.name, y.name) })
	return all
}

func (p *publisher) writeParameters(parameters []parameter) (written []any) {
	for _, one := range parameters {
		// uniqueItems means nothing for these types, but the server has it.
		o, schema := object{"name": one.name, "in": one.in, "description": one.description}, object{"type": one.typeName, "uniqueItems": true}
		if one.in == "path" {
			o["required"] = true
		}
		if p.IsV3() {
			o["schema"] = schema
		} else if maps.Copy(o, schema); !slices.Contains(neverShared, one.name) {
			o = p.share(o, o)
		}
		written = append(written, o)
	}
	return written
}

// neverShared holds the parameters that the server writes out in each operation of 2.0. Older kubectl looks for two of them there.
var neverShared = []string{"name", "dryRun", "fieldValidation"}

// bodyParameter returns the parameter by which 2.0 says what a request's body is.
func (p *publisher) bodyParameter(body object) object {
	body["name"], body["in"] = "body", "body"
	key, _ := document.GoKey(document.Get[object](body, "schema"))
	if !strings.HasPrefix(document.Canonical(key), meta) {
		return body
	}
	asOnServer := maps.Clone(body)
	asOnServer["schema"] = object{"$ref": "#/definitions/" + document.Canonical(key)}
	return p.share(body, asOnServer)
}

// share moves a parameter to the document's own section, and returns a reference. The server's name for it ends in a hash of its JSON.
func (p *publisher) share(o, asOnServer object) object {
	var typed spec.Parameter
	_ = json.Unmarshal([]byte(api.JSON(asOnServer)), &typed) // it has only the keys above
	data, _ := json.Marshal(typed)
	hash := fnv.New64()
	hash.Write(data)
	name := typed.Name + "-" + base64.URLEncoding.EncodeToString(hash.Sum(nil)[:6])
	p.parameters[name] = o
	return object{"$ref": "#/parameters/" + name}
}
