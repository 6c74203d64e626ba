package compare

import (
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/document/api"
	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/support/parallel"
)

// Files reads both sides at once, and compares them.
func Files(before, after []string) (Report, error) {
	apis, err := parallel.Map([][]string{before, after}, func(paths []string) (*api.API, error) { return api.Read(paths...) })
	if err != nil {
		return nil, err
	}
	return APIs(apis[0], apis[1]), nil
}
