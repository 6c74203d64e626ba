// Package deps pins Cluster API, whose types the tests generate from.
package deps

import _ "sigs.k8s.io/cluster-api/api/v1beta1"
