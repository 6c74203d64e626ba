package document

import (
	"errors"
	"maps"
)

// FromScan merges what go-swagger's scanner found into a Swagger 2.0 base, which it consumes.
// As with go-swagger, swagger:meta wins over the base's general settings.
func FromScan(scanned Object, base *Base) (Object, error) {
	if _, err := base.ForScanner(); err != nil {
		return nil, err
	}
	var errs []error
	for _, key := range keys(scanned) {
		entries, _ := scanned[key].(Object)
		switch key {
		case "definitions", "parameters", "responses", "securityDefinitions":
			errs = append(errs, base.add("/"+key, entries, true))
		case "paths":
			for _, path := range keys(entries) {
				errs = append(errs, base.addOperations(path, entries[path]))
			}
		case "info":
			info, err := base.section("/info")
			if errs = append(errs, err); err == nil {
				maps.Copy(info, entries)
			}
		default:
			base.Root[key] = scanned[key]
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return base.Root, base.checkReferences(nil)
}

// addOperations adds a path's operations. One with the ID of the base's is that same operation,
// with what swagger:parameters added to it.
func (b *Base) addOperations(path string, item any) error {
	operations, ok := item.(Object)
	if !ok {
		return b.add("/paths", Object{path: item}, true)
	}
	existing, err := b.section(child("/paths", path))
	if err != nil {
		return err
	}
	for _, method := range keys(existing) {
		have, _ := existing[method].(Object)
		found, _ := operations[method].(Object)
		if id, ok := have["operationId"].(string); ok && found["operationId"] == id {
			delete(existing, method)
		}
	}
	return b.add(child("/paths", path), operations, true)
}

// ForScanner returns the base as the Swagger 2.0 document that the scanner starts from.
func (b *Base) ForScanner() (Object, error) {
	if err := b.start(Options{OpenAPI: "2.0"}); err != nil {
		return nil, err
	}
	if b.Root["info"] == nil {
		return b.Root, nil
	}
	return b.Root, b.finish(Options{})
}
