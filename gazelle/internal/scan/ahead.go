package scan

import (
	"context"
	"path"
	"strings"

	"github.com/bazel-contrib/bazel-gazelle/v2/walk"
)

// ReadAhead scans for tags in rel and below, in the order of Gazelle's walk, from the folder start on. Gazelle
// generates on one core, and waiting there for every file would add a fifth to its time.
func (s *Scanner) ReadAhead(ctx context.Context, cache *walk.Cache, rel, start string) {
	dir, err := cache.GetDirInfo(rel)
	if err != nil || ctx.Err() != nil {
		return
	}
	for _, name := range dir.Subdirs {
		if sub := path.Join(rel, name); name != "vendor" && (sub > start || strings.HasPrefix(start, sub+"/")) {
			s.ReadAhead(ctx, cache, sub, start)
		}
	}
	if t := s.Tags(rel, dir.RegularFiles); t.Definitions {
		s.MayDefineStruct(rel, t)
	}
}
