package reference

import (
	"cmp"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

var formats = map[string]string{
	"date-time": "2025-01-01T00:00:00Z", "datetime": "2025-01-01T00:00:00Z", "date": "2025-01-01", "duration": "1h", "byte": "ZXhhbXBsZQ==",
	"uri": "https://example.com", "email": "user@example.com", "hostname": "example.com", "ipv4": "192.0.2.1", "ipv6": "2001:db8::1",
	"cidr": "192.0.2.0/24", "mac": "00:00:5e:00:53:01", "uuid": "9b1deb4d-3b7d-4bad-9bdd-2b0d7b3dcb6d", "uuid4": "9b1deb4d-3b7d-4bad-9bdd-2b0d7b3dcb6d",
}

// maxTries is how many ever longer strings are tried for a pattern.
const maxTries = 16

// text returns a string of an allowed length that has the schema's format and pattern, if it finds one.
func text(s *api.Schema, shortest, longest, nth int) (value string, fits bool) {
	word := "example"
	if nth > 0 {
		word = fmt.Sprint("e", nth, "xample")
	}
	word = (word + strings.Repeat("e", max(0, shortest-len(word))))[:min(longest, max(shortest, len(word)))]
	candidates := []string{cmp.Or(formats[s.Text("format")], word)}
	if own := s.Text("default"); own != "" && nth == 0 {
		candidates = slices.Insert(candidates, 0, own)
	}
	pattern, err := regexp.Compile(s.Text("pattern"))
	if err != nil {
		return candidates[0], false // an API server refuses such a pattern too
	}
	isAllowed := func(candidate string) bool {
		length := utf8.RuneCountInString(candidate)
		return shortest <= length && length <= longest && pattern.MatchString(candidate)
	}
	if i := slices.IndexFunc(candidates, isAllowed); i >= 0 {
		return candidates[i], s.Text("format") == "" || formats[s.Text("format")] != ""
	}
	parsed, _ := syntax.Parse(s.Text("pattern"), syntax.Perl) // it has just compiled
	parsed = parsed.Simplify()
	sample := func(spare int) string {
		m := matcher{spare: spare, nth: nth}
		m.write(parsed)
		return m.String()
	}
	// More repeats give a longer string, so bisection finds the fewest that reach the length.
	fewest := sort.Search(shortest+1, func(spare int) bool { return utf8.RuneCountInString(sample(spare)) >= shortest })
	for spare := fewest; spare < fewest+maxTries; spare++ {
		// A pattern without an anchor at its end lets anything follow.
		candidate := sample(spare)
		if candidate += strings.Repeat("e", max(0, shortest-utf8.RuneCountInString(candidate))); isAllowed(candidate) {
			return candidate, s.Text("format") == ""
		}
	}
	return candidates[0], false
}

// A matcher builds a short string that matches a pattern.
type matcher struct {
	strings.Builder
	// spare is how many optional parts and repeats it may still add.
	spare int
	nth   int
}

func (m *matcher) write(re *syntax.Regexp) {
	switch re.Op {
	case syntax.OpLiteral:
		m.WriteString(string(re.Rune))
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		m.WriteRune(rune('a' + m.nth%26))
	case syntax.OpCharClass:
		m.WriteString(m.oneOf(re.Rune))
	case syntax.OpAlternate:
		m.write(re.Sub[0])
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest:
		if re.Op == syntax.OpPlus {
			m.write(re.Sub[0])
		}
		for again := true; again && m.spare > 0; again = re.Op != syntax.OpQuest {
			m.spare--
			m.write(re.Sub[0])
		}
	default:
		for _, sub := range re.Sub {
			m.write(sub)
		}
	}
}

// oneOf returns a character of a class, which is pairs of a first and a last one. It prefers letters and digits.
func (m *matcher) oneOf(ranges []rune) string {
	for _, r := range "abcdefghijklmnopqrstuvwxyz"[m.nth%26:] + "1234567890"[m.nth%10:] + "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[m.nth%26:] {
		for i := 0; i < len(ranges); i += 2 {
			if ranges[i] <= r && r <= ranges[i+1] {
				return string(r)
			}
		}
	}
	return string(ranges[max(0, len(ranges)-1):])
}
