package emit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestHeader(t *testing.T) {
	for _, c := range []struct{ text, year, want string }{
		{"\ufeff// Copyright YEAR\n", "2026", "\n// Copyright 2026\n\n// Code generated"},
		{"// One\n// YEAR\n", "", "header:2: the header has YEAR"},
		{"// One\n\nCopyright\n", "", "header:3: the header has text outside a Go comment"},
		{"/* open\n", "", "header:1: the header is not a Go comment"},
		{"/\x00/\x00 \x00", "", "save the header as UTF-8"},
		{"// YEAR\n", "1\nfunc init() {}", "text outside a Go comment"},
	} {
		path := filepath.Join(t.TempDir(), "header")
		if err := os.WriteFile(path, []byte(c.text), 0o644); err != nil {
			t.Fatal(err)
		}
		got, err := Header(path, c.year)
		if err != nil {
			got = []byte(err.Error())
		}
		if !strings.Contains(string(got), c.want) {
			t.Errorf("%q gave %s", c.text, got)
		}
	}
}
