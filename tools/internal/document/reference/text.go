package reference

import (
	"cmp"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
)

var formats = map[string]string{
	"date-time": "2025-01-01T00:00:00Z", "datetime": "2025-01-01T00:00:00Z", "date": "2025-01-01", "duration": "1h", "byte": "ZXhhbXBsZQ==",
	"uri": "https://example.com", "email": "user@example.com", "hostname": "example.com", "ipv4": "192.0.2.1", "ipv6": "2001:db8::1",
	"cidr": "192.0.2.0/24", "mac": "00:00:5e:00:53:01", "uuid": "9b1deb4d-3b7d-4bad-9bdd-2b0d7b3dcb6d", "uuid4": "9b1deb4d-3b7d-4bad-9bdd-2b0d7b3dcb6d",
}

// text returns a string of an allowed length that has the schema's format and pattern.
func text(s *api.Schema, shortest, longest, nth int) string {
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
		return candidates[0] // an API server refuses such a pattern too
	}
	parsed, _ := syntax.Parse(s.Text("pattern"), syntax.Perl) // it has just compiled
	for extra := 0; extra <= shortest+1; extra++ {
		// A pattern without an anchor at its end lets anything follow.
		spare := extra
		sample := matching(parsed.Simplify(), &spare, nth)
		for _, candidate := range append(candidates, sample, sample+strings.Repeat("e", spare)) {
			if length := utf8.RuneCountInString(candidate); shortest <= length && length <= longest && pattern.MatchString(candidate) {
				return candidate
			}
		}
	}
	return candidates[0]
}

// matching returns a short string that matches. spare is how many optional parts and repeats it may still add.
func matching(re *syntax.Regexp, spare *int, nth int) (text string) {
	switch re.Op {
	case syntax.OpLiteral:
		return string(re.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return string(rune('a' + nth%26))
	case syntax.OpCharClass:
		for _, r := range "abcdefghijklmnopqrstuvwxyz"[nth%26:] + "1234567890"[nth%10:] + "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[nth%26:] {
			for i := 0; i < len(re.Rune); i += 2 {
				if re.Rune[i] <= r && r <= re.Rune[i+1] {
					return string(r)
				}
			}
		}
		return string(re.Rune[max(0, len(re.Rune)-1):])
	case syntax.OpAlternate:
		return matching(re.Sub[0], spare, nth)
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest:
		if re.Op == syntax.OpPlus {
			text = matching(re.Sub[0], spare, nth)
		}
		for again := true; again && *spare > 0; again = re.Op != syntax.OpQuest {
			*spare--
			text += matching(re.Sub[0], spare, nth)
		}
		return text
	}
	for _, sub := range re.Sub {
		text += matching(sub, spare, nth)
	}
	return text
}
