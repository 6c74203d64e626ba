// Package deps pins KServe, whose types the tests generate from.
package deps

import (
	_ "github.com/kserve/kserve/pkg/apis/serving/v1alpha1"
	_ "github.com/kserve/kserve/pkg/apis/serving/v1beta1"
)
