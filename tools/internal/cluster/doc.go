// Package cluster says what a cluster would make of CRDs and of their objects. It needs no cluster.
//
//	origin   the Go declarations that each part of a CRD comes from
//	judge    what the server refuses in a CRD, and what it takes but then misbehaves with
//	server   asks tools/server, which has the user's own version of the server's code
//	samples  kube_objects_test
package cluster
