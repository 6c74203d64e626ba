package document

import (
	"regexp"
	"slices"
	"strings"

	"k8s.io/kube-openapi/pkg/util"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// GroupVersionKind is the extension that says which kind a definition is.
const GroupVersionKind = "x-kubernetes-group-version-kind"

// DefinitionName returns the name that an API server gives a custom kind, as in com.example.shop.v1.Order.
func DefinitionName(group, version, kind string) string {
	parts := strings.Split(group, ".")
	slices.Reverse(parts)
	return strings.Join(append(parts, version, kind), ".")
}

// Canonical returns a key's model name, or Kubernetes' dotted form of its Go path.
func Canonical(key string) string {
	if !strings.Contains(key, "/") {
		return key
	}
	return util.ToRESTFriendlyName(key)
}

var componentName = regexp.MustCompile(`^[a-zA-Z0-9._-]+$`)

// name gives each key, defined or only referred to, its name in the document. A type that is only
// referred to takes part, so that a reference to it never lands on another type.
func (o Options) name(defined map[string]Object, referred []string) (map[string]string, error) {
	all := slices.Compact(slices.Sorted(slices.Values(append(keys(defined), referred...))))
	// A Go path and the model name that spells the same are one type, unless both are defined.
	same := map[string]string{}
	all = slices.DeleteFunc(all, func(key string) bool {
		model := Canonical(key)
		if model != key && defined[key] == nil && defined[model] != nil {
			same[key] = model
		}
		return same[key] != ""
	})
	for _, key := range all {
		if model := Canonical(key); model != key && defined[model] == nil {
			same[model] = key
		}
	}
	all = slices.DeleteFunc(all, func(key string) bool { return same[key] != "" })

	names := map[string]string{}
	for _, key := range all {
		names[key] = Canonical(key)
		if len(o.Rename) > 0 {
			names[key] = key
		}
		for _, pair := range o.Rename {
			names[key] = strings.ReplaceAll(names[key], pair[0], pair[1])
		}
	}
	if o.ShortNames {
		shorten(names)
	}

	var errs finding.List
	owners := map[string]string{}
	for _, key := range all {
		name := names[key]
		if other, taken := owners[name]; taken {
			errs = append(errs, finding.New(finding.Position{}, "keep them apart with rename, or with their +k8s:openapi-model-package tags",
				"%s and %s would both be named %q", other, key, name))
		}
		if owners[name] = key; name == "" || o.IsV3() && defined[key] != nil && !componentName.MatchString(name) {
			errs = append(errs, finding.New(finding.Position{}, "use rename to leave only letters, digits, dots, - and _",
				"%s would be named %q, which OpenAPI %s doesn't allow", key, name, o.OpenAPI))
		}
	}
	for key, other := range same {
		names[key] = names[other]
	}
	return names, errs.Err()
}

// shorten cuts dotted names down to their last part. Those that then collide all keep as many parts
// as it takes to tell them apart: meta.v1.Condition and orders.v1.Condition.
func shorten(names map[string]string) {
	tail := func(name string, n int) string {
		parts := strings.Split(name, ".")
		return strings.Join(parts[max(0, len(parts)-n):], ".")
	}
	groups := map[string][]string{}
	for key, name := range names {
		groups[tail(name, 1)] = append(groups[tail(name, 1)], key)
	}
	for _, group := range groups {
		distinct := func(n int) int {
			seen := map[string]bool{}
			for _, key := range group {
				seen[tail(names[key], n)] = true
			}
			return len(seen)
		}
		n := 1
		for most := distinct(1 << 20); distinct(n) < most; {
			n++
		}
		for _, key := range group {
			names[key] = tail(names[key], n)
		}
	}
}
