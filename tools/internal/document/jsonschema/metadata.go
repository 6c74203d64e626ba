package jsonschema

// The forms of names, as Kubernetes' "Object Names and IDs" and "Labels and Selectors" give them.
const (
	subdomain = `[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*`
	labelText = `[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?`
)

// objectMeta returns the schema of a custom resource's metadata, which the server reads as Go's ObjectMeta. A CRD doesn't have its fields.
func objectMeta(at place) object {
	of := func(typeName string) object { return object{"type": []any{typeName, "null"}} }
	with := func(s object, keyword string, value any) object { s[keyword] = value; return s }
	closed := func(fields object) object {
		return with(with(of("object"), "properties", fields), "additionalProperties", false)
	}
	text := func() object { return of("string") }
	owner := closed(object{"apiVersion": text(), "blockOwnerDeletion": of("boolean"), "controller": of("boolean"), "kind": text(), "name": text(), "uid": text()})
	labelValue := text()
	labels, name := with(of("object"), "additionalProperties", labelValue), text()
	metadata := closed(object{
		"annotations":                with(of("object"), "additionalProperties", text()),
		"creationTimestamp":          text(),
		"deletionGracePeriodSeconds": of("integer"),
		"deletionTimestamp":          text(),
		"finalizers":                 with(of("array"), "items", text()),
		"generateName":               text(),
		"generation":                 of("integer"),
		"labels":                     labels,
		"managedFields":              with(of("array"), "items", of("object")),
		"name":                       name,
		"namespace":                  text(),
		"ownerReferences":            with(of("array"), "items", owner),
		"resourceVersion":            text(),
		"selfLink":                   text(),
		"uid":                        text(),
	})
	if !at.isIgnored {
		owner["required"] = []any{"apiVersion", "kind", "name", "uid"}
		labels["propertyNames"], labelValue["pattern"] = object{"pattern": "^(" + subdomain + "/)?" + labelText + "$"}, "^("+labelText+")?$"
	}
	if at.isRoot {
		name["pattern"], name["maxLength"] = "^("+subdomain+")?$", 253
		has := func(field string) object {
			return object{"required": []any{field}, "properties": object{field: object{"type": "string", "minLength": 1}}}
		}
		metadata["type"], metadata["if"], metadata["else"] = "object", has("generateName"), has("name")
	}
	return metadata
}
