// Package codec is the format of the files that one action leaves for the next.
//
// The bytes depend on the value alone, as a cache key must. gob's depend on what the process encoded
// before, and decoding JSON would take longer than the rest of a typical check.
//
// A value is made of structs, slices, strings, ints and bools. Writer and reader are built from the
// same source, so the format names no field and has no version.
package codec

import (
	"encoding/binary"
	"errors"
	"os"
	"reflect"
)

// Encode returns the bytes of a value. It panics on a kind that the format lacks.
func Encode[T any](value *T) []byte { return encode(nil, reflect.ValueOf(value).Elem()) }

func encode(out []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.Bool:
		if v.Bool() {
			return append(out, 1)
		}
		return append(out, 0)
	case reflect.Int:
		return binary.AppendUvarint(out, uint64(v.Int()))
	case reflect.String:
		return append(binary.AppendUvarint(out, uint64(v.Len())), v.String()...)
	case reflect.Slice:
		out = binary.AppendUvarint(out, uint64(v.Len()))
		for i := range v.Len() {
			out = encode(out, v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			out = encode(out, v.Field(i))
		}
	default:
		panic("codec: can't encode " + v.Type().String())
	}
	return out
}

// Read decodes a file.
func Read[T any](path string) (*T, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Decode[T](data)
}

// Decode is the inverse of Encode.
func Decode[T any](data []byte) (*T, error) {
	value, d := new(T), decoder{data: data, text: string(data)}
	if d.decode(reflect.ValueOf(value).Elem()); d.damaged || d.at != len(data) {
		return nil, errors.New("a file from an earlier action is damaged\n  run bazel clean, and check any remote cache")
	}
	return value, nil
}

type decoder struct {
	data []byte
	// text is one copy of data, which all decoded strings share.
	text    string
	at      int
	damaged bool
}

func (d *decoder) number() uint64 {
	n, size := binary.Uvarint(d.data[d.at:])
	d.at, d.damaged = d.at+max(size, 0), d.damaged || size <= 0
	return n
}

// length reads a count of things that take at least one byte each.
func (d *decoder) length() int {
	n := d.number()
	if d.damaged = d.damaged || n > uint64(len(d.data)-d.at); d.damaged {
		return 0
	}
	return int(n)
}

func (d *decoder) decode(v reflect.Value) {
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(d.number() != 0)
	case reflect.Int:
		v.SetInt(int64(d.number()))
	case reflect.String:
		n := d.length()
		v.SetString(d.text[d.at : d.at+n])
		d.at += n
	case reflect.Slice:
		n := d.length()
		v.Grow(n)
		v.SetLen(n)
		for i := range n {
			d.decode(v.Index(i))
		}
	default:
		for i := range v.NumField() {
			d.decode(v.Field(i))
		}
	}
}
