// Package cel tells what can be told of a CEL rule without running it. CEL's own library would be a requirement in
// every user's go.mod.
package cel

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Past these limits, a rule is only text. The server's own parser stops at 250 levels.
const (
	maxLength = 64 << 10
	maxDepth  = 250
)

// An expression is a node of a rule.
type expression struct {
	// op is an operator, or one of the constants below.
	op string
	// text is a name, or a literal's value.
	text string
	// args starts with the receiver, for a field or a method.
	args []*expression
	// sum is the same for all spellings of the expression.
	sum Sum
}

const (
	name          = "name"
	text          = "text"
	literal       = "literal" // a number, or a string that has escapes
	field         = "field"
	optionalField = "optional field"
	function      = "function"
	method        = "method"
	list          = "list"
)

// A Sum identifies a rule, whatever its spacing, comments, quotes and needless brackets.
type Sum [sha256.Size]byte

// SumOf returns a rule's Sum.
func SumOf(rule string) Sum {
	if e := parse(rule); e != nil {
		return e.sum
	}
	return node("unread", rule).sum
}

func node(op, text string, args ...*expression) *expression {
	content := fmt.Appendf(nil, "%s %q", op, text)
	for _, arg := range args {
		content = append(content, arg.sum[:]...)
	}
	return &expression{op, text, args, sha256.Sum256(content)}
}

var token = regexp.MustCompile(`(?s)//[^\n]*|[bB]?[rR](?:'''.*?'''|""".*?"""|'[^']*'|"[^"]*")|[bB]?(?:'''(?:[^\\]|\\.)*?'''|"""(?:[^\\]|\\.)*?"""|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")` +
	`|\d*\.\d+(?:[eE][-+]?\d+)?|\d+[eE][-+]?\d+|\w+|[<>=!]=|&&|\|\||\S`)

type parser struct {
	tokens []string
	depth  int
	failed bool
}

// parse returns nil for what it can't read.
func parse(rule string) *expression {
	if len(rule) > maxLength {
		return nil
	}
	p := &parser{tokens: slices.DeleteFunc(token.FindAllString(rule, -1), func(t string) bool { return strings.HasPrefix(t, "//") })}
	if e := p.expression(); !p.failed && len(p.tokens) == 0 {
		return e
	}
	return nil
}

func (p *parser) next() string {
	if p.failed = p.failed || len(p.tokens) == 0; p.failed {
		p.tokens = nil
		return ""
	}
	first := p.tokens[0]
	p.tokens = p.tokens[1:]
	return first
}

// take returns the next token if it is one of some, and otherwise "".
func (p *parser) take(wanted ...string) string {
	if len(p.tokens) > 0 && slices.Contains(wanted, p.tokens[0]) {
		return p.next()
	}
	return ""
}

func (p *parser) expect(wanted string) { p.failed = p.next() != wanted || p.failed }

func (p *parser) expression() *expression {
	if p.depth++; p.depth > maxDepth {
		p.failed, p.tokens = true, nil
	}
	e := p.binary(0)
	if p.take("?") != "" {
		then := p.binary(0)
		p.expect(":")
		e = node("?", "", e, then, p.expression())
	}
	p.depth--
	return e
}

// operators holds the binary ones, loosest first.
var operators = [][]string{{"||"}, {"&&"}, {"==", "!=", "<", "<=", ">", ">=", "in"}, {"+", "-"}, {"*", "/", "%"}}

func (p *parser) binary(level int) *expression {
	if level == len(operators) {
		return p.unary()
	}
	e := p.binary(level + 1)
	for op := p.take(operators[level]...); op != ""; op = p.take(operators[level]...) {
		e = node(op, "", e, p.binary(level+1))
	}
	return e
}

func (p *parser) unary() *expression {
	if op := p.take("!", "-"); op != "" {
		return node("unary "+op, "", p.unary())
	}
	for e := p.primary(); ; {
		switch p.take(".", "[") {
		case "":
			return e
		case "[":
			e = node("index", p.take("?"), e, p.expression())
			p.expect("]")
		case ".":
			if isOptional, word := p.take("?") != "", p.next(); isOptional {
				e = node(optionalField, word, e)
			} else if p.take("(") != "" {
				e = node(method, word, append([]*expression{e}, p.items(")")...)...)
			} else {
				e = node(field, word, e)
			}
		}
	}
}

var (
	word      = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	plainText = regexp.MustCompile(`^(?:'[^'\\]*'|"[^"\\]*")$`)
)

func (p *parser) primary() *expression {
	switch t := p.next(); {
	case t == "(":
		e := p.expression()
		p.expect(")")
		return e
	case t == "[":
		return node(list, "", p.items("]")...)
	case t == "{":
		return node("map", "", p.items("}")...)
	case plainText.MatchString(t):
		return node(text, t[1:len(t)-1])
	case word.MatchString(t) && p.take("(") != "":
		return node(function, t, p.items(")")...)
	case word.MatchString(t):
		return node(name, t)
	default:
		p.failed = p.failed || !strings.ContainsAny(t, `0123456789'"`)
		return node(literal, t)
	}
}

func (p *parser) items(end string) (items []*expression) {
	for !p.failed && p.take(end) == "" {
		if items = append(items, p.expression()); end == "}" {
			p.expect(":")
			items = append(items, p.expression())
		}
		if p.take(",") == "" {
			p.expect(end)
			break
		}
	}
	return items
}
