package upstream

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"

	"k8s.io/klog/v2"
)

// Upstream reports some errors only to klog, which is global, and ends the process on others.
var (
	// calls is held for reading by every call into upstream, and for writing by one that collects the log.
	calls sync.RWMutex
	// complaints counts what has been logged. collected holds it, while collecting is true.
	complaints atomic.Int64
	collecting bool
	collected  []string
)

var captureLog = sync.OnceFunc(func() {
	verbose := klog.V(1).Enabled()
	if !klog.V(2).Enabled() {
		_ = new(klog.Level).Set("2") // at which upstream logs a field's malformed markers
	}
	klog.SetLoggerWithOptions(klog.Logger{}, klog.WriteKlogBuffer(func(line []byte) {
		_, text, _ := strings.Cut(strings.TrimSpace(string(line)), "] ")
		switch {
		case line[0] == 'F':
			panic(text) // klog would exit on return
		case line[0] == 'I' && !strings.HasPrefix(text, "["):
			if verbose {
				_, _ = os.Stderr.Write(line)
			}
		case line[0] == 'I' && harmless.MatchString(text):
		default:
			if complaints.Add(1); collecting {
				collected = append(collected, text)
			}
		}
	}))
})

// harmless matches what upstream also logs about valid code, such as a named slice or +patchStrategy=merge,retainKeys.
// It writes the extension all the same, and package check has its own warnings for the real mistakes.
var harmless = regexp.MustCompile(`; only allowed on type | not allowed for \w+\. Allowed values: `)

// call runs upstream's code, and returns what it logged. A fatal message or a panic becomes the error.
// f may run twice.
func call(f func() error) (logged []string, err error) {
	captureLog()
	calls.RLock()
	before := complaints.Load()
	err = recovering(f)
	quiet := complaints.Load() == before
	calls.RUnlock()
	// With an error, the log only repeats it.
	if quiet || err != nil {
		return nil, err
	}
	// The message may have been another goroutine's, so run again alone.
	calls.Lock()
	defer calls.Unlock()
	collecting, collected = true, nil
	err = recovering(f)
	collecting = false
	return collected, err
}

func recovering(f func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("%v", p)
		}
	}()
	return f()
}
