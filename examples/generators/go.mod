module example.com/generators

go 1.26.0

require (
	go.uber.org/mock v0.6.0
	k8s.io/gengo/v2 v2.0.0-20260408192533-25e2208e0dc3
)

require (
	github.com/go-logr/logr v1.4.3 // indirect
	golang.org/x/mod v0.41.0 // indirect
	golang.org/x/sync v0.23.0 // indirect
	golang.org/x/tools v0.51.0 // indirect
	k8s.io/klog/v2 v2.140.0 // indirect
)

tool golang.org/x/tools/cmd/stringer
