package source

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/codec"
)

// Stdlib reduces each package of the standard library, into a zip archive with an entry per import path.
func Stdlib[T any](goroot string, platform Platform, reduce func(files []string) (*T, error)) ([]byte, error) {
	var buf bytes.Buffer
	archive := zip.NewWriter(&buf)
	root := filepath.Join(goroot, "src")
	err := fs.WalkDir(os.DirFS(root), ".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if dir == "cmd" || dir == "vendor" || path.Base(dir) == "testdata" {
			return fs.SkipDir
		}
		entries, err := os.ReadDir(filepath.Join(root, dir))
		if err != nil {
			return err
		}
		var files []string
		for _, e := range entries {
			files = append(files, filepath.Join(root, dir, e.Name()))
		}
		if files = platform.Select(files); len(files) == 0 {
			return nil
		}
		reduced, err := reduce(files)
		if err != nil {
			return err
		}
		w, err := archive.CreateHeader(&zip.FileHeader{Name: dir})
		if err != nil {
			return err
		}
		_, err = w.Write(codec.Encode(reduced))
		return err
	})
	if err != nil {
		return nil, err
	}
	err = archive.Close()
	return buf.Bytes(), err
}
