// Package kube groups what runs the user's own code-generator, controller-gen and openapi-gen. None of it links them.
//
// Each target has three actions. KubeStage plans its jobs, KubeGen runs each, and KubeCheck judges the results.
//
//	stage        picks from the stubs what one run may read; that is its cache key
//	runner       lays a job out on disk, answers as the packages driver, and runs the tool
//	diagnose     gives the tool's messages their real files and lines
//	typed        type-checks a generated file, for the checks
//	helpers      plans and checks deepcopy, defaults, conversions and the like
//	manifests    plans and checks CRDs, RBAC and webhooks
//	clients      plans and checks clientsets, listers, informers and apply configurations
//	definitions  plans and checks the user's own openapi-gen, for engine=upstream
package kube
