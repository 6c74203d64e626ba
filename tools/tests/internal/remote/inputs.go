package remote

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	pb "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
)

// layOut fills an action's folder with its inputs and the parents of its outputs.
//
// Only the folders that lead to an output can be written in, since some services share the others between actions.
func (e *executor) layOut(root string, inputs *pb.Digest, command *pb.Command) error {
	err := e.writeTree(root, inputs)
	writable := map[string]bool{root: true}
	for _, output := range command.OutputPaths {
		path := filepath.Join(root, command.WorkingDirectory, output)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755))
		for ; len(path) > len(root); path = filepath.Dir(path) {
			writable[path] = true
		}
	}
	return errors.Join(err, eachFolder(root, func(path string) error {
		if !writable[path] {
			return os.Chmod(path, 0o555)
		} else if e.user != nil {
			return os.Chown(path, int(e.user.Uid), int(e.user.Gid))
		}
		return nil
	}))
}

// remove deletes an action's folder, with the read-only ones in it.
func remove(root string) error {
	err := eachFolder(root, func(path string) error { return os.Chmod(path, 0o755) })
	return errors.Join(err, os.RemoveAll(root))
}

func eachFolder(root string, visit func(path string) error) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		return visit(path)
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
