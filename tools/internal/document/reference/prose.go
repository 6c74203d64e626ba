package reference

import (
	"regexp"
	"strings"
)

// prose is a description. Only its code, lists and http links have a meaning, and all else is text.
type prose []block

// A block is a paragraph, some code or a list.
type block struct {
	Line  line
	Code  string
	Items []prose
	// Start is the first number of a list that has numbers.
	Start string
}

// maxNesting bounds lists within lists, each of which reads its lines again.
const maxNesting = 8

var (
	itemMarker = regexp.MustCompile(`^[ \t]*(?:[-*+•]|(\d{1,3})[.)])[ \t]+`)
	fence      = regexp.MustCompile("^[ \t]*(```+)[^`]*$")
	// controller-gen keeps a Go comment's line breaks. softBreak matches those that only wrap a paragraph.
	softBreak = regexp.MustCompile(`([^\s:]) *\n ?([\pL\d("'\x60\[])`)
)

func parseProse(text string) prose {
	if text == "" {
		return nil
	}
	return parseBlocks(strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n"), 0)
}

func parseBlocks(rows []string, nesting int) (p prose) {
	for len(rows) > 0 {
		var b block
		switch {
		case isBlank(rows[0]):
			rows = rows[1:]
		case fence.MatchString(rows[0]):
			b, rows = fencedCode(rows)
		case itemMarker.MatchString(rows[0]) && nesting < maxNesting:
			b, rows = list(rows, nesting)
		case isCode(rows[0]):
			b, rows = indentedCode(rows)
		default:
			b, rows = paragraph(rows)
		}
		if b.Line != nil || b.Code != "" || b.Items != nil {
			p = append(p, b)
		}
	}
	return p
}

func isBlank(row string) bool { return strings.TrimSpace(row) == "" }

func indentation(row string) int { return len(row) - len(strings.TrimLeft(row, " \t")) }

func isCode(row string) bool { return strings.HasPrefix(row, "\t") || strings.HasPrefix(row, "  ") }

// paragraph reads the block that the rows start with, and returns the rows after it. So do fencedCode, indentedCode and list.

func paragraph(rows []string) (block, []string) {
	end := 1
	for ; end < len(rows) && !isBlank(rows[end]) && !fence.MatchString(rows[end]); end++ {
		// A number other than 1 may be the end of a sentence that was wrapped.
		m := itemMarker.FindStringSubmatch(rows[end])
		if m != nil && (m[1] == "" || m[1] == "1") || strings.HasSuffix(rows[end-1], ":") && isCode(rows[end]) && !isCode(rows[end-1]) {
			break
		}
	}
	return block{Line: parseLine(softBreak.ReplaceAllString(strings.TrimSpace(strings.Join(rows[:end], "\n")), "$1 $2"))}, rows[end:]
}

func fencedCode(rows []string) (block, []string) {
	end, marker := 1, fence.FindStringSubmatch(rows[0])[1]
	for end < len(rows) && !strings.HasPrefix(strings.TrimSpace(rows[end]), marker) {
		end++
	}
	return block{Code: dedent(rows[1:end])}, rows[min(end+1, len(rows)):]
}

func indentedCode(rows []string) (block, []string) {
	end := 1
	for end < len(rows) && (isBlank(rows[end]) || isCode(rows[end])) {
		end++
	}
	return block{Code: dedent(rows[:end])}, rows[end:]
}

func list(rows []string, nesting int) (block, []string) {
	b, margin := block{Start: itemMarker.FindStringSubmatch(rows[0])[1]}, indentation(rows[0])
	for len(rows) > 0 {
		m := itemMarker.FindStringSubmatch(rows[0])
		if m == nil || (m[1] == "") != (b.Start == "") {
			break
		}
		// An item has the rows that are indented further, and those that go on with its paragraph.
		item, end := []string{rows[0][len(m[0]):]}, 1
		for ; end < len(rows); end++ {
			row := rows[end]
			isInside := indentation(row) > margin+1 || indentation(row) > margin && !itemMarker.MatchString(row)
			if !isBlank(row) && !isInside && (isBlank(rows[end-1]) || itemMarker.MatchString(row) || fence.MatchString(row)) {
				break
			}
			item = append(item, row[min(indentation(row), len(m[0])):])
		}
		b.Items, rows = append(b.Items, parseBlocks(item, nesting+1)), rows[end:]
	}
	return b, rows
}

// dedent joins rows without the indentation that they share.
func dedent(rows []string) string {
	shared := -1
	for _, row := range rows {
		if !isBlank(row) && (shared < 0 || indentation(row) < shared) {
			shared = indentation(row)
		}
	}
	var out strings.Builder
	for _, row := range rows {
		if !isBlank(row) {
			out.WriteString(row[shared:])
		}
		out.WriteByte('\n')
	}
	return strings.Trim(out.String(), "\n")
}

// labelled returns the prose with some words before it.
func (p prose) labelled(label string) prose {
	if p == nil {
		return nil
	} else if p[0].Line == nil {
		return append(prose{{Line: line{{Text: strings.TrimSpace(label)}}}}, p...)
	}
	return append(prose{{Line: append(line{{Text: label}}, p[0].Line...)}}, p[1:]...)
}

// text returns the words alone.
func (p prose) text() string {
	var out strings.Builder
	for _, b := range p {
		out.WriteString(" " + b.Code)
		for _, s := range b.Line {
			out.WriteString(s.Text)
		}
		for _, item := range b.Items {
			out.WriteString(item.text())
		}
	}
	return out.String()
}
