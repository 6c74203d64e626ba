package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
)

func TestConcurrentUpdatesLoseNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new/list")
	var group sync.WaitGroup
	for range 30 {
		group.Add(1)
		go func() {
			defer group.Done()
			err := Update(path, func() ([]byte, error) {
				data, _ := os.ReadFile(path) // the first finds none
				runtime.Gosched()
				return append(data, 'x'), nil
			})
			if err != nil {
				t.Error(err)
			}
		}()
	}
	group.Wait()
	data, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(data) != 30 || len(entries) != 1 {
		t.Errorf("%d updates are left, among the files %v", len(data), entries)
	}
}

func TestLinkModeAndContentSurvive(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.WriteFile(target, nil, 0o600), os.Symlink(target, link), Write(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	if Update(link, func() ([]byte, error) { return nil, errors.New("bad") }) == nil {
		t.Error("the error was lost")
	}
	data, _ := os.ReadFile(target)
	if info, _ := os.Stat(target); string(data) != "new" || info.Mode().Perm() != 0o600 {
		t.Errorf("got %q, %v", data, info.Mode())
	}
}
