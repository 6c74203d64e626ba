package judge

import (
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/cluster/server"
)

// serverRemedies has a row per sort of server error: a part of its text, the remedy in Go, and the remedy in YAML.
var serverRemedies = [][3]string{
	{"compilation failed", "correct the rule; it calls fields by their JSON names", "correct the rule"},
	{"cost", "bound each list, map and string that the rule reads or is inside, with +kubebuilder:validation:MaxItems, MaxProperties and MaxLength; or simplify the rule",
		"bound each list, map and string that the rule reads or is inside, with maxItems, maxProperties and maxLength; or simplify the rule"},
	{"oldSelf cannot be used", "give each list around it +listType=map and a +listMapKey, or move the rule above the list", "make each list around it a map with keys, or move the rule above the list"},
	{"", "correct the marker, or the type", "correct the CRD there"},
}

// deferTo gives the server the last word on what is refused. Where we found a refusal too, ours has the better remedy.
func (c *crd) deferTo(refusals []server.Refusal) {
	if refusals == nil {
		c.problems = slices.DeleteFunc(c.problems, problem.isRefusal)
	}
	if slices.ContainsFunc(c.problems, problem.isRefusal) {
		return
	}
	for _, r := range refusals {
		// Skip the error about the total cost: the rules that add up to it have errors of their own.
		if strings.Contains(r.Detail, "total for entire OpenAPIv3 schema exceeds") && len(refusals) > 1 {
			continue
		}
		remedy := serverRemedies[slices.IndexFunc(serverRemedies, func(entry [3]string) bool { return strings.Contains(r.Detail, entry[0]) })]
		for _, at := range c.asWritten(r.Path()) {
			if slices.ContainsFunc(c.problems, func(p problem) bool { return p.isRefusal() && slices.Equal(p.at, at) }) {
				continue
			}
			// The server's advice on cost is in terms of the schema.
			detail, _, _ := strings.Cut(r.Detail, " (try simplifying")
			if rest := c.spotAt(at).rest; len(rest) > 0 {
				detail = strings.Join(rest, ".") + ": " + detail
			}
			c.problems = append(c.problems, problem{at: at, says: "makes the server refuse the CRD: " + strings.ReplaceAll(detail, "\n", "\n  "), inGo: remedy[1], inYAML: remedy[2]})
		}
	}
}

// asWritten returns the paths in the CRD that a path in a server error stands for. The server moves what all versions
// have alike to the top.
func (c *crd) asWritten(path []string) (paths [][]string) {
	if len(path) > 0 && path[len(path)-1] == "JSONPath" {
		path[len(path)-1] = "jsonPath"
	}
	shared := map[string]string{"validation": "schema", "subresources": "subresources", "additionalPrinterColumns": "additionalPrinterColumns", "selectableFields": "selectableFields"}
	if len(path) > 1 && path[0] == "spec" && shared[path[1]] != "" {
		for _, v := range c.versions() {
			paths = append(paths, append(v.at(shared[path[1]]), path[2:]...))
		}
	}
	if paths == nil {
		return [][]string{path}
	}
	return paths
}
