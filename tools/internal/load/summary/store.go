package summary

import (
	"archive/zip"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/codec"
)

// A Store finds the summaries that earlier actions wrote.
type Store struct {
	paths  map[string]string
	stdlib map[string]*zip.File
}

// NewStore takes entries of the form importpath=file, and what Stdlib wrote. The first entry for an
// import path wins.
func NewStore(entries []string, stdlib *zip.Reader) Store {
	s := Store{map[string]string{}, map[string]*zip.File{}}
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
func (s Store) IsStdlib(importPath string) bool { return s.stdlib[importPath] != nil }

// Summary is a universe.Source.
func (s Store) Summary(importPath string) (*Package, error) {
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
	return codec.Decode[Package](data)
}

func readEntry(entry *zip.File) ([]byte, error) {
	r, err := entry.Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = r.Close() }()
	return io.ReadAll(r)
}
