// Package remote is a remote execution service for the tests.
//
// An action runs with only its own environment, in a new folder that has only its inputs. Those are read-only, and so is
// each folder that leads to no output. If the tests run as root, it runs as nobody, who can't read their workspaces. It does
// share the machine's programs, /tmp and network. The service keeps no result, so an action runs each time it is asked for.
package remote

import (
	"context"
	"errors"
	"net"
	"os"
	"path/filepath"

	pb "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
	"github.com/bazelbuild/remote-apis/build/bazel/semver"
	"google.golang.org/genproto/googleapis/bytestream"
	"google.golang.org/grpc"
)

// A Server listens on a Unix socket that only its own user can reach.
type Server struct {
	// URL is the value for --remote_executor.
	URL  string
	dir  string
	grpc *grpc.Server
}

// Start returns a Server that is listening.
func Start(cache DiskCache) (*Server, error) {
	dir, err := os.MkdirTemp("", "remote")
	if err != nil {
		return nil, err
	}
	private := filepath.Join(dir, "private")
	socket := filepath.Join(private, "socket")
	// The actions' user must get through dir to their folders.
	err = errors.Join(os.Chmod(dir, 0o711), os.Mkdir(private, 0o700))
	listener, listenErr := net.Listen("unix", socket)
	if err = errors.Join(err, listenErr); err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	s := &Server{URL: "unix://" + socket, dir: dir, grpc: grpc.NewServer(grpc.WaitForHandlers(true))}
	blobs := &store{dir: private, cache: cache}
	pb.RegisterCapabilitiesServer(s.grpc, capabilities{})
	pb.RegisterActionCacheServer(s.grpc, actionCache{cache: cache})
	pb.RegisterContentAddressableStorageServer(s.grpc, transfer{blobs: blobs})
	bytestream.RegisterByteStreamServer(s.grpc, &transfer{blobs: blobs})
	pb.RegisterExecutionServer(s.grpc, newExecutor(blobs, dir))
	go func() { _ = s.grpc.Serve(listener) }() // Bazel reports a server that is gone
	return s, nil
}

// Stop ends the actions that still run, and removes the server's files.
func (s *Server) Stop() error {
	s.grpc.Stop()
	return os.RemoveAll(s.dir)
}

type capabilities struct {
	pb.UnimplementedCapabilitiesServer
}

func (capabilities) GetCapabilities(context.Context, *pb.GetCapabilitiesRequest) (*pb.ServerCapabilities, error) {
	return &pb.ServerCapabilities{
		CacheCapabilities: &pb.CacheCapabilities{
			DigestFunctions:             []pb.DigestFunction_Value{pb.DigestFunction_SHA256},
			SymlinkAbsolutePathStrategy: pb.SymlinkAbsolutePathStrategy_DISALLOWED,
		},
		ExecutionCapabilities: &pb.ExecutionCapabilities{DigestFunction: pb.DigestFunction_SHA256, ExecEnabled: true},
		// From 2.1 on, a command lists its outputs without saying which are folders.
		LowApiVersion:  &semver.SemVer{Major: 2, Minor: 1},
		HighApiVersion: &semver.SemVer{Major: 2, Minor: 3},
	}, nil
}
