package parallel

import (
	"errors"
	"fmt"
	"testing"
)

func TestOrderDoesNotDependOnScheduling(t *testing.T) {
	items := make([]int, 1000)
	for i := range items {
		items[i] = i
	}
	if got, err := Map(items, func(i int) (int, error) { return i, nil }); err != nil || fmt.Sprint(got) != fmt.Sprint(items) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := Map(items[7:], func(i int) (int, error) { return 0, errors.New(fmt.Sprint(i)) }); err == nil || err.Error() != "7" {
		t.Errorf("got %v", err)
	}
}
