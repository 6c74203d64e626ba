package runner

import "testing"

func TestLogHasNothingThatVaries(t *testing.T) {
	const chatter = "I0102 03:04:05.678   9 main.go:1] loading\nmore\n"
	for text, want := range map[string]string{
		chatter + "E0102 03:04:05.678   9 a.go:1] bad /run/src/a.go\nwhy\n": "bad src/a.go\n\twhy\n",
		chatter + "2026/01/02 03:04:05 failed\n":                            "failed\n",
		chatter + "panic: nil\n\ngoroutine 1 [running]:\nmain.main()\n":     "panic: nil\n",
	} {
		if got := cleanLog(text, "/run"); got != want {
			t.Errorf("%q gave %q", text, got)
		}
	}
}
