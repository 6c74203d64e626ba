package runner

import (
	"path/filepath"
	"regexp"
	"strings"
)

var (
	// klog starts a line with its severity, the time, the process and a place in the tool.
	klogHeader = regexp.MustCompile(`^([IWEF])\d{4} [\d:.]+ +\d+ [^ \]]+\] `)
	// The log package starts one with the time. A panic is a message of its own too.
	logHeader = regexp.MustCompile(`^(\d{4}/\d\d/\d\d [\d:]+ |(panic: ))`)
	// endOfLog matches the start of a stack trace or a page of help.
	endOfLog = regexp.MustCompile(`(?m)^(goroutine \d+ \[|Usage:|Usage of )`)
)

// cleanLog leaves out what differs between runs, and what is only chatter. The later lines of a
// message start with a tab.
func cleanLog(text, dir string) string {
	text = strings.ReplaceAll(endOfLog.Split(text, 2)[0], dir+string(filepath.Separator), "")
	var out strings.Builder
	severity := ""
	for line := range strings.Lines(text) {
		if m := klogHeader.FindStringSubmatch(line); m != nil {
			severity, line = m[1], line[len(m[0]):]
		} else if logHeader.MatchString(line) {
			severity, line = "F", logHeader.ReplaceAllString(line, "$2")
		} else if severity != "" {
			line = "\t" + line
		}
		if severity != "I" && strings.TrimSpace(line) != "" {
			out.WriteString(line)
		}
	}
	return out.String()
}
