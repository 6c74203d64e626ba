package source

import "bytes"

// DropBodies empties the bodies of top-level functions, in place and keeping their line breaks. It
// runs many times faster than the parser. It touches only a function laid out as gofmt does, with
// the closing brace alone on its line: no comment in such a body can document what follows.
func DropBodies(src []byte) []byte {
	out, copied := src[:0], 0
	depth, body := 0, -1
	inFunc := false
	for i := 0; i < len(src); i++ {
		if !significant[src[i]] {
			continue
		}
		switch c := src[i]; c {
		case '"', '\'':
			for i++; i < len(src) && src[i] != c && src[i] != '\n'; i++ {
				if src[i] == '\\' {
					i++
				}
			}
		case '`':
			i = skipPast(src, i+1, "`")
		case '/':
			if bytes.HasPrefix(src[i:], []byte("//")) {
				i = skipPast(src, i, "\n") - 1
			} else if bytes.HasPrefix(src[i:], []byte("/*")) {
				i = skipPast(src, i+2, "*/")
			}
		case '\n':
			if depth == 0 {
				inFunc = bytes.HasPrefix(src[i+1:], []byte("func "))
			}
		case ';':
			inFunc = inFunc && depth > 0
		case '{', '(', '[':
			if depth == 0 && inFunc && c == '{' && opensBody(src[copied:i]) {
				body = i + 1
			}
			depth++
		case '}', ')', ']':
			if depth--; depth != 0 || body < 0 {
				continue
			}
			if c == '}' && src[i-1] == '\n' && (i+1 == len(src) || src[i+1] == '\n' || src[i+1] == '\r') {
				breaks := bytes.Count(src[body:i], []byte("\n"))
				out, copied = append(out, src[copied:body]...), i
				for range breaks {
					out = append(out, '\n')
				}
			}
			body = -1
		}
	}
	return append(out, src[copied:]...)
}

var significant = [256]bool{
	'"': true, '\'': true, '`': true, '/': true, '\n': true, ';': true,
	'{': true, '}': true, '(': true, ')': true, '[': true, ']': true,
}

// skipPast returns the index of the last byte of the next closer, or one past the end.
func skipPast(src []byte, from int, closer string) int {
	i := bytes.Index(src[from:], []byte(closer))
	if i < 0 {
		return len(src) + 1
	}
	return from + i + len(closer) - 1
}

// opensBody tells a function's body from a type literal among its results.
func opensBody(before []byte) bool {
	before = bytes.TrimRight(before, " \t")
	for _, end := range []string{"struct", "interface", "*/", "\n", "\r"} {
		if bytes.HasSuffix(before, []byte(end)) {
			return false
		}
	}
	return true
}
