package remote

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	pb "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
)

// The modes of inputs.
const (
	readable   fs.FileMode = 0o444
	executable fs.FileMode = 0o555
)

// A store holds blobs by digest: those that it was given, and those of the disk cache.
type store struct {
	dir   string
	cache DiskCache
}

func digestOf(data []byte) *pb.Digest {
	return &pb.Digest{Hash: fmt.Sprintf("%x", sha256.Sum256(data)), SizeBytes: int64(len(data))}
}

// path has a file for each mode, since hard links share theirs.
func (s *store) path(d *pb.Digest, mode fs.FileMode) string {
	return filepath.Join(s.dir, fmt.Sprintf("%s.%o", d.GetHash(), mode))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (s *store) has(d *pb.Digest) bool {
	return d.GetSizeBytes() == 0 || exists(s.path(d, readable)) || exists(s.cache.path("cas", d))
}

func (s *store) get(d *pb.Digest) ([]byte, error) {
	if d.GetSizeBytes() == 0 {
		return nil, nil
	}
	data, err := os.ReadFile(s.path(d, readable))
	if err != nil {
		data, err = os.ReadFile(s.cache.path("cas", d))
	}
	if err != nil {
		return nil, status.Error(codes.NotFound, err.Error())
	}
	return data, nil
}

func (s *store) getMessage(d *pb.Digest, message proto.Message) error {
	data, err := s.get(d)
	if err != nil {
		return err
	}
	return proto.Unmarshal(data, message)
}

func (s *store) put(data []byte) (*pb.Digest, error) {
	d := digestOf(data)
	return d, s.write(s.path(d, readable), data, readable)
}

func (s *store) putMessage(message proto.Message) (*pb.Digest, error) {
	data, err := proto.Marshal(message)
	if err != nil {
		return nil, err
	}
	return s.put(data)
}

// write never shows a part of a file, and never replaces one, which may be being linked.
func (s *store) write(path string, data []byte, mode fs.FileMode) error {
	// A process that started now would inherit the open file, and Linux runs no program that is open for writing.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	f, err := os.CreateTemp(s.dir, "new")
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err = errors.Join(err, f.Chmod(mode), f.Close()); err == nil {
		if err = os.Link(f.Name(), path); errors.Is(err, fs.ErrExist) {
			err = nil
		}
	}
	return errors.Join(err, os.Remove(f.Name()))
}

// link makes a hard link to a blob. An action may have thousands of inputs, and copies would take most of its time.
func (s *store) link(d *pb.Digest, mode fs.FileMode, path string) error {
	if !exists(s.path(d, mode)) {
		data, err := s.get(d)
		if err != nil {
			return err
		}
		if err := s.write(s.path(d, mode), data, mode); err != nil {
			return err
		}
	}
	return os.Link(s.path(d, mode), path)
}
