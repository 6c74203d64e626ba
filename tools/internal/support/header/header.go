// Package header reads the comment, such as a licence, that goes at the top of generated files.
package header

import (
	"bytes"
	"go/scanner"
	"go/token"
	"os"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// ReadText returns a header file with YEAR replaced, since upstream would read the clock.
func ReadText(path, year string) ([]byte, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	if i := bytes.Index(text, []byte("YEAR")); i >= 0 && year == "" {
		return nil, finding.New(position(path, text, i), "set header_year, or add # gazelle:openapi_header_year", "the header has YEAR, but a cached build can't read the clock")
	}
	return bytes.ReplaceAll(text, []byte("YEAR"), []byte(year)), nil
}

func position(path string, text []byte, offset int) finding.Position {
	return finding.Position{File: path, Line: 1 + bytes.Count(text[:offset], []byte("\n"))}
}

// Read is ReadText for a Go file. It refuses what is not a comment.
func Read(path, year string) ([]byte, error) {
	text, err := ReadText(path, year)
	if err != nil {
		return nil, err
	}
	var problems finding.List
	const remedy = "save the header as UTF-8, with every line inside /* */ or after //"
	var s scanner.Scanner
	file := token.NewFileSet().AddFile(path, -1, len(text))
	s.Init(file, text, func(p token.Position, message string) {
		problems = append(problems, finding.New(position(path, text, p.Offset), remedy, "the header is not a Go comment: %s", message))
	}, 0)
	if pos, tok, _ := s.Scan(); tok != token.EOF {
		problems = append(problems, finding.New(position(path, text, file.Offset(pos)), remedy, "the header has text outside a Go comment"))
	}
	if problems != nil {
		return nil, problems[0]
	}
	return text, nil
}
