package remote

import (
	"context"
	"os"
	"path/filepath"

	pb "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
)

// A DiskCache is a folder that Bazel's --disk_cache has filled. The server only reads it.
type DiskCache struct {
	Dir string
	// Answers chooses the actions whose results may come from there.
	Answers func(mnemonic, target string) bool
}

// path takes "ac" for an action's result, and "cas" for a blob.
func (c DiskCache) path(kind string, d *pb.Digest) string {
	return filepath.Join(c.Dir, kind, d.GetHash()[:min(2, len(d.GetHash()))], d.GetHash())
}

type actionCache struct {
	pb.UnimplementedActionCacheServer
	cache DiskCache
}

func (a actionCache) GetActionResult(ctx context.Context, request *pb.GetActionResultRequest) (*pb.ActionResult, error) {
	var action pb.RequestMetadata
	for _, header := range metadata.ValueFromIncomingContext(ctx, "build.bazel.remote.execution.v2.requestmetadata-bin") {
		if err := proto.Unmarshal([]byte(header), &action); err != nil {
			return nil, err
		}
	}
	if !a.cache.Answers(action.ActionMnemonic, action.TargetId) {
		return nil, status.Error(codes.NotFound, "this action must run")
	}
	data, err := os.ReadFile(a.cache.path("ac", request.ActionDigest))
	if err != nil {
		return nil, status.Error(codes.NotFound, err.Error())
	}
	var result pb.ActionResult
	return &result, proto.Unmarshal(data, &result)
}
