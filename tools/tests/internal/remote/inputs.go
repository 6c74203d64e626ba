package remote

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	pb "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
)

// layOut fills an action's folder with its inputs and the parents of its outputs. The folders are the action's to write in.
func (e *executor) layOut(root string, inputs *pb.Digest, command *pb.Command) error {
	err := e.writeTree(root, inputs)
	for _, output := range command.OutputPaths {
		err = errors.Join(err, os.MkdirAll(filepath.Dir(filepath.Join(root, command.WorkingDirectory, output)), 0o755))
	}
	if err != nil || e.user == nil {
		return err
	}
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		return os.Chown(path, int(e.user.Uid), int(e.user.Gid))
	})
}

func (e *executor) writeTree(dir string, digest *pb.Digest) error {
	var tree pb.Directory
	err := e.blobs.getMessage(digest, &tree)
	for _, f := range tree.Files {
		mode := readable
		if f.IsExecutable {
			mode = executable
		}
		err = errors.Join(err, e.blobs.link(f.Digest, mode, filepath.Join(dir, f.Name)))
	}
	for _, link := range tree.Symlinks {
		err = errors.Join(err, os.Symlink(link.Target, filepath.Join(dir, link.Name)))
	}
	for _, d := range tree.Directories {
		err = errors.Join(err, os.Mkdir(filepath.Join(dir, d.Name), 0o755), e.writeTree(filepath.Join(dir, d.Name), d.Digest))
	}
	return err
}
