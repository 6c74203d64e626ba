package jsonschema

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode"
)

// The server reads a pattern as Go does. Editors read it as JavaScript does, which refuses (?i), \z, [[:alpha:]] and \_,
// and gives . and \s other meanings. kubeconform reads it as Go does again.

// common matches a pattern that has only parts which both read alike.
var common = func() *regexp.Regexp {
	const (
		escape  = `\\[-^$\\.*+?()[\]{}|/nrt]`
		single  = `(?:[^-\\[\]]|` + escape + `)`
		class   = `\[\^?-?(?:` + single + `(?:-` + single + `)?|\\[dw])+-?\]`
		atom    = `[^^$\\.*+?()[\]{}|]|\\[\^$\\.*+?()[\]{}|/nrtdDwW]|` + class + `|\)`
		repeats = `(?:[*+?]|\{\d+(?:,\d*)?\})\??`
	)
	return regexp.MustCompile(`^(?:(?:` + atom + `)(?:` + repeats + `)?|[\^$|]|\((?:\?:)?)*$`)
}()

// portablePattern returns a pattern that means in both languages what another means in Go, if there is one.
func portablePattern(pattern string) (string, bool) {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return "", false
	} else if common.MatchString(pattern) {
		return pattern, true
	}
	var p printer
	p.print(parsed)
	return p.String(), !p.hasFailed
}

type printer struct {
	strings.Builder
	hasFailed bool
}

var symbols = map[syntax.Op]string{
	syntax.OpNoMatch: `[^\s\S]`, syntax.OpEmptyMatch: "", syntax.OpAnyChar: `[\s\S]`, syntax.OpAnyCharNotNL: `[^\n]`,
	syntax.OpBeginText: "^", syntax.OpEndText: "$", syntax.OpWordBoundary: `\b`, syntax.OpNoWordBoundary: `\B`,
	syntax.OpStar: "*", syntax.OpPlus: "+", syntax.OpQuest: "?",
}

func (p *printer) print(re *syntax.Regexp) {
	switch re.Op {
	case syntax.OpBeginLine, syntax.OpEndLine:
		p.hasFailed = true // JavaScript has only a flag for these, which a schema can't set
	case syntax.OpLiteral:
		for _, char := range re.Rune {
			p.literal(char, re.Flags&syntax.FoldCase != 0)
		}
	case syntax.OpCharClass:
		p.class(re.Rune)
	case syntax.OpCapture:
		p.group(re.Sub[0], "(")
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		p.repeat(re)
	case syntax.OpAlternate:
		for i, sub := range re.Sub {
			if i > 0 {
				p.WriteByte('|')
			}
			p.print(sub)
		}
	case syntax.OpConcat:
		for _, sub := range re.Sub {
			if sub.Op == syntax.OpAlternate {
				p.group(sub, "(?:")
			} else {
				p.print(sub)
			}
		}
	default:
		p.WriteString(symbols[re.Op])
	}
}

func (p *printer) group(re *syntax.Regexp, start string) {
	p.WriteString(start)
	p.print(re)
	p.WriteByte(')')
}

func (p *printer) repeat(re *syntax.Regexp) {
	switch sub := re.Sub[0]; {
	case sub.Op == syntax.OpCapture, sub.Op == syntax.OpCharClass, sub.Op == syntax.OpAnyChar, sub.Op == syntax.OpAnyCharNotNL, sub.Op == syntax.OpLiteral && len(sub.Rune) == 1:
		p.print(sub)
	default:
		p.group(sub, "(?:")
	}
	switch {
	case re.Op != syntax.OpRepeat:
		p.WriteString(symbols[re.Op])
	case re.Max < 0:
		fmt.Fprintf(&p.Builder, "{%d,}", re.Min)
	case re.Max == re.Min:
		fmt.Fprintf(&p.Builder, "{%d}", re.Min)
	default:
		fmt.Fprintf(&p.Builder, "{%d,%d}", re.Min, re.Max)
	}
}

func (p *printer) literal(char rune, foldsCase bool) {
	if !foldsCase || unicode.SimpleFold(char) == char {
		p.char(char, `^$\.*+?()[]{}|`)
		return
	}
	ranges := []rune{char, char}
	for other := unicode.SimpleFold(char); other != char; other = unicode.SimpleFold(other) {
		ranges = append(ranges, other, other)
	}
	p.class(ranges)
}

// class writes pairs of bounds. One that holds both ends of Unicode is written as what it lacks.
func (p *printer) class(ranges []rune) {
	switch last := len(ranges) - 1; {
	case last < 0:
		p.WriteString(symbols[syntax.OpNoMatch])
		return
	case ranges[0] != 0 || ranges[last] != unicode.MaxRune || last == 1:
		p.WriteString("[")
	default:
		p.WriteString("[^")
		gaps := make([]rune, 0, last)
		for i := 1; i < last; i += 2 {
			gaps = append(gaps, ranges[i]+1, ranges[i+1]-1)
		}
		ranges = gaps
	}
	for i := 0; i < len(ranges); i += 2 {
		if p.char(ranges[i], `^\[]-`); ranges[i] != ranges[i+1] {
			p.WriteByte('-')
			p.char(ranges[i+1], `^\[]-`)
		}
	}
	p.WriteByte(']')
}

// char writes all beyond ASCII as it is, since the two languages share no escape for that.
func (p *printer) char(char rune, special string) {
	switch {
	case char < ' ' || char == unicode.MaxASCII:
		fmt.Fprintf(&p.Builder, `\x%02x`, char)
	case strings.ContainsRune(special, char):
		p.WriteString(`\` + string(char))
	case unicode.Is(unicode.Cs, char):
		p.hasFailed = true // half a surrogate pair is no text
	default:
		p.WriteRune(char)
	}
}
