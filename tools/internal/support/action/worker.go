package action

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
)

// Bazel's JSON worker protocol, as far as we use it.
type (
	request struct {
		Arguments []string `json:"arguments"`
		ID        int      `json:"requestId"`
	}
	response struct {
		ExitCode int    `json:"exitCode"`
		Output   string `json:"output"`
		ID       int    `json:"requestId"`
	}
)

// serve runs one action after another, until its input ends. Most take less time than starting a
// process in a sandbox does. A step may cache between requests only what can't change a later one's output.
func serve(steps map[string]Step, in io.Reader, out io.Writer) error {
	for decoder := json.NewDecoder(in); ; {
		var req request
		if err := decoder.Decode(&req); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		res := response{ID: req.ID}
		var err error
		if res.Output, err = captureStderr(func() { res.ExitCode = exitCode(run(steps, req.Arguments)) }); err != nil {
			return err
		}
		if err := json.NewEncoder(out).Encode(res); err != nil {
			return err
		}
	}
}

// captureStderr returns what f writes to os.Stderr. Upstream logs to it, and Bazel shows only the response.
func captureStderr(f func()) (string, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return "", fmt.Errorf("worker: %w", err)
	}
	text := make(chan []byte)
	go func() {
		data, _ := io.ReadAll(r) // a pipe of our own ends only when it is closed
		text <- data
	}()
	stderr := os.Stderr
	os.Stderr = w
	f()
	os.Stderr = stderr
	err = w.Close()
	data := <-text
	return string(data), errors.Join(err, r.Close())
}
