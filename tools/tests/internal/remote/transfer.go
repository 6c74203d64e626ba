package remote

import (
	"context"
	"slices"
	"strconv"
	"strings"

	pb "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
	"google.golang.org/genproto/googleapis/bytestream"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
)

// transfer has the calls with which Bazel uploads and downloads blobs.
type transfer struct {
	pb.UnimplementedContentAddressableStorageServer
	bytestream.UnimplementedByteStreamServer
	blobs *store
}

func (t transfer) FindMissingBlobs(_ context.Context, request *pb.FindMissingBlobsRequest) (*pb.FindMissingBlobsResponse, error) {
	return &pb.FindMissingBlobsResponse{MissingBlobDigests: slices.DeleteFunc(request.BlobDigests, t.blobs.has)}, nil
}

// digestIn reads a name that ends in blobs/<hash>/<size>.
func digestIn(resource string) (*pb.Digest, error) {
	_, end, _ := strings.Cut(resource, "blobs/")
	hash, size, _ := strings.Cut(end, "/")
	n, err := strconv.ParseInt(size, 10, 64)
	if err != nil {
		return nil, status.Errorf(codes.InvalidArgument, "%q names no blob", resource)
	}
	return &pb.Digest{Hash: hash, SizeBytes: n}, nil
}

func (t transfer) Read(request *bytestream.ReadRequest, stream bytestream.ByteStream_ReadServer) error {
	d, err := digestIn(request.ResourceName)
	if err != nil {
		return err
	}
	data, err := t.blobs.get(d)
	if err != nil {
		return err
	}
	for chunk := range slices.Chunk(data[request.ReadOffset:], 1<<20) {
		if err := stream.Send(&bytestream.ReadResponse{Data: chunk}); err != nil {
			return err
		}
	}
	return nil
}

func (t transfer) Write(stream bytestream.ByteStream_WriteServer) error {
	request, err := stream.Recv()
	if err != nil {
		return err
	}
	want, err := digestIn(request.ResourceName)
	if err != nil {
		return err
	}
	data := request.Data
	for !request.FinishWrite {
		if request, err = stream.Recv(); err != nil {
			return err
		}
		data = append(data, request.Data...)
	}
	if got, err := t.blobs.put(data); err != nil {
		return err
	} else if !proto.Equal(got, want) {
		return status.Errorf(codes.InvalidArgument, "the blob %v was sent as %v", got, want)
	}
	return stream.SendAndClose(&bytestream.WriteResponse{CommittedSize: want.SizeBytes})
}
