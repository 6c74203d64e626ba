package codec

import (
	"bytes"
	"math/rand"
	"reflect"
	"testing"
	"testing/quick"
)

type record struct {
	Name  string
	Line  int
	Flag  bool
	Parts []struct{ Words []string }
}

func TestRoundTrip(t *testing.T) {
	same := func(in record) bool {
		in.Name += "\xff\x00"
		data := Encode(&in)
		out, err := Decode[record](data)
		// An empty slice comes back as nil, so compare through the bytes too.
		return err == nil && out.Name == in.Name && out.Line == in.Line && out.Flag == in.Flag && bytes.Equal(Encode(out), data)
	}
	if err := quick.Check(same, &quick.Config{Rand: rand.New(rand.NewSource(1))}); err != nil {
		t.Error(err)
	}
}

func TestBytesDependOnTheValueAlone(t *testing.T) {
	Encode(&struct{ Earlier []int }{[]int{1}})
	in := record{"a", 300, true, []struct{ Words []string }{{[]string{"bc"}}}}
	data := Encode(&in)
	if want := "\x01a\xac\x02\x01\x01\x01\x02bc"; string(data) != want {
		t.Errorf("got %q, want %q", data, want)
	}
	if out, err := Decode[record](data); err != nil || !reflect.DeepEqual(*out, in) {
		t.Errorf("got %v, %v", out, err)
	}
	for n := range data {
		if _, err := Decode[record](data[:n]); err == nil {
			t.Errorf("the first %d bytes decode", n)
		}
	}
}
