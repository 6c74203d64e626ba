package remote

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"

	"cloud.google.com/go/longrunning/autogen/longrunningpb"
	pb "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
	"google.golang.org/protobuf/types/known/anypb"
)

const nobody = 65534

type executor struct {
	pb.UnimplementedExecutionServer
	blobs *store
	// dir gets a folder for each action.
	dir string
	// user is who runs the actions, or nil for the server's own user.
	user *syscall.Credential
	// running has an entry for each action that runs.
	running chan struct{}
}

func newExecutor(blobs *store, dir string) *executor {
	e := &executor{blobs: blobs, dir: dir, running: make(chan struct{}, runtime.NumCPU())}
	// Root could write to read-only inputs.
	if os.Getuid() == 0 {
		e.user = &syscall.Credential{Uid: nobody, Gid: nobody}
	}
	return e
}

func (e *executor) Execute(request *pb.ExecuteRequest, stream pb.Execution_ExecuteServer) error {
	e.running <- struct{}{}
	defer func() { <-e.running }()
	result, err := e.execute(stream.Context(), request.ActionDigest)
	if err != nil {
		return err
	}
	response, err := anypb.New(&pb.ExecuteResponse{Result: result})
	if err != nil {
		return err
	}
	return stream.Send(&longrunningpb.Operation{Name: request.ActionDigest.GetHash(), Done: true, Result: &longrunningpb.Operation_Response{Response: response}})
}

func (e *executor) execute(ctx context.Context, digest *pb.Digest) (result *pb.ActionResult, err error) {
	var action pb.Action
	var command pb.Command
	if err := e.blobs.getMessage(digest, &action); err != nil {
		return nil, err
	}
	if err := e.blobs.getMessage(action.CommandDigest, &command); err != nil {
		return nil, err
	}
	root, err := os.MkdirTemp(e.dir, "action")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, remove(root)) }()
	if err := e.layOut(root, action.InputRootDigest, &command); err != nil {
		return nil, err
	}
	dir := filepath.Join(root, command.WorkingDirectory)
	if result, err = e.run(ctx, dir, &command); err != nil {
		return nil, err
	}
	return result, e.collect(dir, command.OutputPaths, result)
}

// run returns a result without outputs. The program must be named by its path, since no PATH is searched.
func (e *executor) run(ctx context.Context, dir string, command *pb.Command) (*pb.ActionResult, error) {
	var stdout, stderr bytes.Buffer
	// A nil Env would pass on the server's.
	cmd := &exec.Cmd{Path: command.Arguments[0], Args: command.Arguments, Dir: dir, Env: []string{}, Stdout: &stdout, Stderr: &stderr}
	for _, v := range command.EnvironmentVariables {
		cmd.Env = append(cmd.Env, v.Name+"="+v.Value)
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: e.user, Setpgid: true}
	if err := cmd.Start(); err != nil {
		// As an error of the server, this would have Bazel try again.
		fmt.Fprintln(&stderr, err)
	} else {
		kill := func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) } // it may just have ended
		defer context.AfterFunc(ctx, kill)()
		_ = cmd.Wait() // the exit code tells
	}
	out, outErr := e.blobs.put(stdout.Bytes())
	errOut, err := e.blobs.put(stderr.Bytes())
	return &pb.ActionResult{ExitCode: int32(cmd.ProcessState.ExitCode()), StdoutDigest: out, StderrDigest: errOut}, errors.Join(outErr, err)
}
