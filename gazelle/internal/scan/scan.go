// Package scan reads what a folder's Go files ask of the generators, on any platform.
package scan

import (
	"errors"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
)

// A Scanner reads the files of one repository, and remembers what they say. Its methods take a folder's
// relative path and the names of some files there. They skip all but Go sources, and any that a rule has yet to generate.
type Scanner struct {
	root    string
	tags    *memo[string, *Tags]
	markers *memo[fileKey, *fileMarkers]
	structs *memo[string, bool]
	buffer  []byte
}

type fileKey struct{ rel, name string }

// New returns a Scanner for the repository at root.
func New(root string) *Scanner {
	return &Scanner{root, &memo[string, *Tags]{}, &memo[fileKey, *fileMarkers]{}, &memo[string, bool]{}, nil}
}

// Helper returns a Scanner for another goroutine. The two share their results, but not their read buffer.
func (s *Scanner) Helper() *Scanner {
	helper := *s
	helper.buffer = nil
	return &helper
}

type memo[K comparable, V any] struct {
	lock   sync.Mutex
	values map[K]V
}

// get holds no lock during find, so two goroutines may both do that work.
func (m *memo[K, V]) get(key K, find func() V) V {
	m.lock.Lock()
	value, known := m.values[key]
	m.lock.Unlock()
	if known {
		return value
	}
	value = find()
	m.lock.Lock()
	defer m.lock.Unlock()
	if m.values == nil {
		m.values = map[K]V{}
	}
	m.values[key] = value
	return value
}

// IsGoSource reports whether a file may be part of a Go library.
func IsGoSource(name string) bool {
	return strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && name[0] != '_' && name[0] != '.'
}

func goSources(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !IsGoSource(name) })
}

// keyOf names some files of a folder in a memo.
func keyOf(rel string, names []string) string { return rel + "//" + strings.Join(names, "/") }

// read returns a file's content, until the next call. It is half of what this language costs Gazelle, so it
// reuses one buffer, and does without an os.File, which adds system calls and a finalizer.
func (s *Scanner) read(file string) ([]byte, error) {
	fd, err := syscall.Open(s.root+"/"+file, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err == nil {
		defer func() { _ = syscall.Close(fd) }()
	}
	s.buffer = s.buffer[:0]
	for n := -1; err == nil && n != 0; s.buffer = s.buffer[:len(s.buffer)+max(n, 0)] {
		s.buffer = slices.Grow(s.buffer, 64<<10)
		n, err = syscall.Read(fd, s.buffer[len(s.buffer):cap(s.buffer)])
	}
	if errors.Is(err, syscall.EINTR) {
		return s.read(file)
	}
	return s.buffer, err
}

// Heads holds the package names and the imports of some files, each sorted and without repeats.
type Heads struct{ Packages, Imports []string }

// Heads returns the package names and imports of some files. Unlike the other scans, it reads tests too.
func (s *Scanner) Heads(rel string, names []string) (h Heads) {
	for _, name := range names {
		if syntax, err := parser.ParseFile(token.NewFileSet(), filepath.Join(s.root, rel, name), nil, parser.ImportsOnly); err == nil {
			h.Packages = append(h.Packages, syntax.Name.Name)
			for _, spec := range syntax.Imports {
				imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
				h.Imports = append(h.Imports, imported)
			}
		}
	}
	slices.Sort(h.Packages)
	slices.Sort(h.Imports)
	return Heads{slices.Compact(h.Packages), slices.Compact(h.Imports)}
}
