// Package diagnose turns what a generator did and printed into findings with real files and lines. Some tools
// name staged files. Others name a type or a tag at best, so their messages are matched by those.
package diagnose

import (
	"cmp"
	"go/scanner"
	"go/token"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/runner"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/stage"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/job/standin"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/finding"
)

// Failure returns the errors of a run, or nil if it succeeded.
func Failure(plan *job.Plan, result *runner.Result) error {
	// A type that didn't resolve may also end up in the output, or be dropped from it.
	invalid := strings.Contains(result.Log, invalidType) || slices.ContainsFunc(result.Files, hasInvalidType)
	if undefined := plan.Origins.Undefined; undefined != nil && (invalid || result.Failed && strings.Contains(result.Log, "unknown type")) {
		return undefined
	}
	if !result.Failed {
		return misplaced(plan, result)
	}
	x := NewIndex(plan)
	var problems finding.List
	var places []finding.Position
	for _, message := range messages(plan, result.Log) {
		at, text := x.place(message)
		problems = append(problems, finding.New(at.Position, remedy(plan, message), "%s: %s", plan.Job.Tool, text))
		if at.File != "" {
			places = append(places, at.Position)
		}
	}
	// A tool may name the field in one message and the cause in another, so a run's only place is shared.
	fallback := x.Start(cmp.Or(plan.Marker, plan.Job.Tool))
	if places = slices.Compact(places); len(places) == 1 {
		fallback = places[0]
	}
	if problems == nil {
		return finding.New(fallback, "", "%s failed, and printed nothing", plan.Job.Tool)
	}
	for i := range problems {
		problems[i].At = cmp.Or(problems[i].At, fallback)
	}
	return problems
}

// hasInvalidType reports whether generated Go has go/types' name for what doesn't resolve, and not just those words
// from a description. They may be in code, or in a note about what the generator skipped.
func hasInvalidType(f stage.File) bool {
	if path.Ext(f.Name) != ".go" || !strings.Contains(f.Text, invalidType) && !strings.Contains(f.Text, gengoInvalidType) {
		return false
	}
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile(f.Name, -1, len(f.Text)), []byte(f.Text), nil, scanner.ScanComments)
	for previous := ""; ; {
		_, tok, text := s.Scan()
		isNote := tok == token.COMMENT && (strings.HasPrefix(text, "// FIXME: ") || strings.HasPrefix(text, "// WARNING: "))
		if tok == token.EOF || previous+" "+text == invalidType || text == gengoInvalidType || isNote && strings.Contains(text, invalidType) {
			return tok != token.EOF
		}
		previous = text
	}
}

const invalidType, gengoInvalidType = "invalid type", "unnameable_Unsupported"

// Warnings returns what a run that succeeded said about first-party inputs.
func Warnings(plan *job.Plan, result *runner.Result) finding.List {
	warnings := slices.Clone(plan.Notes)
	if result.Log == "" {
		return warnings
	}
	x := NewIndex(plan)
	for _, message := range messages(plan, result.Log) {
		if at, text := x.place(message); slices.Contains(plan.Inputs, at.Package) {
			warnings = append(warnings, finding.Finding{At: at.Position, Message: "warning: " + plan.Job.Tool + ": " + text})
		}
	}
	return warnings
}

// messages splits a log. A line that starts with a tab belongs to the one above.
func messages(plan *job.Plan, text string) (all []string) {
	for m := range strings.SplitSeq(strings.TrimSpace(strings.ReplaceAll(text, "\n\t", " ")), "\n") {
		isChatter := func(start string) bool { return strings.HasPrefix(strings.TrimSpace(m), start) }
		if m != "" && !slices.ContainsFunc(plan.Chatter, isChatter) {
			all = append(all, strings.TrimPrefix(m, plan.Job.Tool+": "))
		}
	}
	return all
}

const notInStubs = "if the code compiles, it needs what no tool sees: a variable, or a go_kube_library's output; write that by hand, or avoid it in declarations"

var commonAdvice = []job.Advice{
	{Text: standin.NotStaged, Remedy: "run Gazelle, or add its library to peers or packages"},
	{Text: standin.NotWhole, Remedy: "name its import path in an argument or a marker, or add its library to packages"},
	{Text: standin.NoCommand, Remedy: "a tool can't compile or download; have it read types through go/packages"},
	{Text: "executable file not found", Remedy: "add the program to the generator's path_tools"},
	{Text: "no such file or directory", Remedy: "add the file to the generator's data, and name it with $(location)"},
	{Text: "unknown flag", Remedy: "correct the generator's args, or the target's flags"},
	{Text: "flag provided but not defined", Remedy: "correct the generator's args, or the target's flags"},
	{Text: "undefined: ", Remedy: notInStubs},
	{Text: "missing method", Remedy: notInStubs},
	{Text: "constant is not", Remedy: notInStubs},
	{Text: "panic: runtime error", Remedy: "the tool crashed, and the line is a guess; try another version of it, or fewer inputs"},
	{Remedy: "correct the marker or the type there"},
}

func remedy(plan *job.Plan, message string) string {
	all := slices.Concat(plan.Advice, commonAdvice)
	return all[slices.IndexFunc(all, func(a job.Advice) bool { return strings.Contains(message, a.Text) })].Remedy
}

var (
	stagedPlace = regexp.MustCompile(`([^\s:"'(=]+\.go):(\d+)(:\d+)?(: )?`)
	typeName    = regexp.MustCompile(`(?:([\w./~-]+)\.)?\b([A-Z]\w*)`)
	word        = regexp.MustCompile(`\w+`)
)

// place returns the line that a message is most likely about, if any, and the message without staged paths.
func (x *Index) place(message string) (at Line, text string) {
	text = stagedPlace.ReplaceAllStringFunc(message, func(match string) string {
		m := stagedPlace.FindStringSubmatch(match)
		origin, ok := x.fileCalled(m[1])
		line, _ := strconv.Atoi(m[2]) // it is all digits
		if !ok {
			return match
		}
		if at.File == "" {
			if at = (Line{Position: origin.Position(line), Package: origin.Package}); strings.HasPrefix(message, match) {
				return ""
			}
		}
		return origin.Position(line).String() + m[4]
	})
	if at.File == "" {
		at = x.guess(message)
	}
	return at, text
}

// fileCalled returns the staged file that a message names: from the run's folder, from where the tool started, or
// by its name alone.
func (x *Index) fileCalled(name string) (stage.Origin, bool) {
	candidates := []string{name, path.Join(x.plan.Job.Dir, name)}
	for _, input := range x.plan.Inputs {
		candidates = append(candidates, path.Join(runner.Sources, input, name))
	}
	for _, candidate := range candidates {
		if origin, ok := x.origin(strings.TrimPrefix(path.Dir(candidate), runner.Sources+"/"), path.Base(candidate)); ok {
			return origin, true
		}
	}
	return stage.Origin{}, false
}

// guess prefers a marker that the message quotes, then a field, a type, and a tag that it names.
func (x *Index) guess(message string) Line {
	named := cmp.Or(x.namedIn(message), x.fieldOfType(message))
	var best Line
	bestScore := 0
	for _, m := range x.markers {
		name, value, _ := strings.Cut(m.Text[1:], "=")
		name, _, _ = strings.Cut(name, "(")
		score := 0
		if strings.Contains(message, name) {
			score = 1
		}
		if len(value) > 2 && value != "true" && value != "false" && value != "package" && strings.Contains(message, strings.TrimSuffix(value, path.Ext(path.Base(value)))) {
			score += 2
		}
		// If the message names a declaration, a marker counts only if it is just above that, and its value is quoted.
		if isAbove := m.File == named.File && m.Line < named.Line && m.Line > named.Line-10; named.File != "" && (!isAbove || score < 2) {
			continue
		}
		if score > bestScore || score == bestScore && score > 0 && named.File != "" {
			best, bestScore = m, score
		}
	}
	return cmp.Or(best, named)
}

// namedIn returns the last field that a message names after its type, or else the first type that it names.
func (x *Index) namedIn(message string) (at Line) {
	words := word.FindAllString(message, -1)
	for _, m := range typeName.FindAllStringSubmatch(message, -1) {
		t := x.Type(m[1], m[2])
		for _, input := range x.plan.Inputs {
			if t == nil && (m[1] == "" || m[1] == path.Base(input)) {
				t = x.Type(input, m[2])
			}
		}
		if t == nil {
			continue
		}
		at = cmp.Or(at, t.Line)
		for _, f := range t.Fields {
			if f.Text != t.Text && slices.Contains(words[slices.Index(words, m[2])+1:], f.Text) {
				at = f.Line
			}
		}
	}
	return at
}

// fieldOfType returns the first field of an input whose type the message ends with.
func (x *Index) fieldOfType(message string) Line {
	for _, name := range slices.Sorted(maps.Keys(x.types)) {
		for _, f := range x.types[name].Fields {
			if slices.Contains(x.plan.Inputs, f.Package) && strings.HasSuffix(message, " "+f.Type) {
				return f.Line
			}
		}
	}
	return Line{}
}
