package remote

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	pb "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
)

// collect stores the outputs that exist, and lists them in the result. Bazel decides whether a missing one is an error.
func (e *executor) collect(dir string, outputs []string, result *pb.ActionResult) error {
	for _, name := range outputs {
		path := filepath.Join(dir, name)
		info, err := os.Lstat(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		if info.IsDir() {
			var tree pb.Tree
			if tree.Root, err = e.storeFolder(path, &tree); err != nil {
				return err
			}
			digest, err := e.blobs.putMessage(&tree)
			if err != nil {
				return err
			}
			result.OutputDirectories = append(result.OutputDirectories, &pb.OutputDirectory{Path: name, TreeDigest: digest})
			continue
		}
		f, err := e.storeFile(path)
		if err != nil {
			return err
		}
		result.OutputFiles = append(result.OutputFiles, &pb.OutputFile{Path: name, Digest: f.Digest, IsExecutable: f.IsExecutable})
	}
	return nil
}

// storeFile refuses a symbolic link, since services differ in which ones they take.
func (e *executor) storeFile(path string) (*pb.FileNode, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("the output %s is neither a file nor a folder", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	digest, err := e.blobs.put(data)
	return &pb.FileNode{Name: info.Name(), Digest: digest, IsExecutable: info.Mode()&0o100 != 0}, err
}

// storeFolder adds the folders below this one to the tree's children.
func (e *executor) storeFolder(dir string, tree *pb.Tree) (*pb.Directory, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var folder pb.Directory
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if !entry.IsDir() {
			f, err := e.storeFile(path)
			if err != nil {
				return nil, err
			}
			folder.Files = append(folder.Files, f)
			continue
		}
		child, err := e.storeFolder(path, tree)
		if err != nil {
			return nil, err
		}
		digest, err := e.blobs.putMessage(child)
		if err != nil {
			return nil, err
		}
		tree.Children = append(tree.Children, child)
		folder.Directories = append(folder.Directories, &pb.DirectoryNode{Name: entry.Name(), Digest: digest})
	}
	return &folder, nil
}
