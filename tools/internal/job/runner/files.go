package runner

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/standin"
)

// untouched is the time of a patchable file until the tool writes it, perhaps with the same text.
var untouched = time.Unix(1<<30, 0)

// layOut writes a job's files, and returns their texts by path.
func layOut(job *Job, dir string) (inputs map[string]string, err error) {
	var files []stage.File
	for _, p := range job.Packages {
		for _, f := range p.Files {
			files = append(files, stage.File{Name: path.Join(Sources, p.Path, f.Name), Text: f.Text})
		}
	}
	files, inputs = append(files, job.Files...), map[string]string{}
	for _, f := range files {
		inputs[f.Name] = f.Text
	}
	err = Write(dir, files)
	for _, name := range job.Patchable {
		err = errors.Join(err, os.Chtimes(filepath.Join(dir, name), untouched, untouched))
	}
	for _, folder := range []string{job.Dir, job.Output, scratch} {
		err = errors.Join(err, os.MkdirAll(filepath.Join(dir, folder), 0o755))
	}
	return inputs, err
}

// Write creates files below a folder.
func Write(dir string, files []stage.File) error {
	made := ""
	for _, f := range files {
		if !filepath.IsLocal(f.Name) {
			return fmt.Errorf("%s is not a path inside the folder", f.Name)
		}
		path := filepath.Join(dir, f.Name)
		if folder := filepath.Dir(path); folder != made {
			if err := os.MkdirAll(folder, 0o755); err != nil {
				return err
			}
			made = folder
		}
		if err := os.WriteFile(path, []byte(f.Text), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// collect notes what the tool has written in the run's folder. It empties inputs.
func (r *Result) collect(job *Job, dir string, inputs map[string]string) error {
	tree := os.DirFS(dir)
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if name == scratch || name == standin.Folder {
			return fs.SkipDir
		} else if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(tree, name)
		if err != nil {
			return err
		}
		before, isInput := inputs[name]
		delete(inputs, name)
		if slices.Contains(job.Patchable, name) {
			info, err := entry.Info()
			if err != nil {
				return err
			}
			isInput = info.ModTime().Equal(untouched) && before == string(data)
		}
		switch inner, isOutput := strings.CutPrefix(name, job.Output+"/"); {
		case isInput && before != string(data):
			r.Edited = append(r.Edited, name)
		case isInput:
		case !isOutput:
			r.Strays = append(r.Strays, name)
		default:
			if r.Files = append(r.Files, stage.File{Name: inner, Text: string(data)}); strings.Contains(string(data), filepath.Base(dir)) {
				r.Unstable = append(r.Unstable, inner)
			}
		}
		return nil
	})
	r.Edited = append(r.Edited, slices.Sorted(maps.Keys(inputs))...)
	return err
}
