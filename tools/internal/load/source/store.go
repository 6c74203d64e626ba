package source

import (
	"archive/zip"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/codec"
)

// A Store finds the summaries or stubs that earlier actions wrote.
type Store[T any] struct {
	paths  map[string]string
	stdlib map[string]*zip.File
}

// NewStore takes entries of the form importpath=file, and what Stdlib wrote. The first entry for an
// import path wins.
func NewStore[T any](entries []string, stdlib *zip.Reader) Store[T] {
	s := Store[T]{map[string]string{}, map[string]*zip.File{}}
	for _, entry := range slices.Backward(entries) {
		importPath, file, _ := strings.Cut(entry, "=")
		s.paths[importPath] = file
	}
	for _, f := range stdlib.File {
		s.stdlib[f.Name] = f
	}
	return s
}

// IsStdlib reports whether a package is in the standard library.
func (s Store[T]) IsStdlib(importPath string) bool { return s.stdlib[importPath] != nil }

// Package returns nil if the store has no such package.
func (s Store[T]) Package(importPath string) (*T, error) {
	var data []byte
	var err error
	if entry := s.stdlib[importPath]; entry != nil {
		data, err = readEntry(entry)
	} else if path := s.paths[importPath]; path != "" {
		data, err = os.ReadFile(path)
	} else {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return codec.Decode[T](data)
}

func readEntry(entry *zip.File) ([]byte, error) {
	r, err := entry.Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = r.Close() }()
	return io.ReadAll(r)
}
