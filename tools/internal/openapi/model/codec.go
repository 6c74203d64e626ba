package model

import (
	"bytes"
	"encoding/gob"
	"maps"
	"slices"

	"k8s.io/gengo/v2/types"

	"github.com/rules-go-openapi/rules_go_openapi/tools/internal/load/universe"
)

// flat is a Model whose pointers are indexes into Table, from 1. Types form cycles, and gob orders
// maps at random.
type flat struct {
	Path, Name string
	Table      []flatType
	Types      []int
	ModelNames []Names
}

type flatType struct {
	Name                  types.Name
	Kind                  types.Kind
	Comments              []string
	Elem, Key, Underlying int
	Members               []flatMember
	Methods               []flatMethod
	IsEnum                bool
	Constants             []int
	Value                 string
}

type flatMember struct {
	Name, Tags string
	Embedded   bool
	Comments   []string
	Type       int
}

type flatMethod struct {
	Name    string
	Params  int
	Results []types.Name
}

// Encode returns the model as an action's output. Equal models give equal bytes.
func (m *Model) Encode() ([]byte, error) {
	indexes := map[*types.Type]int{nil: 0}
	var queue []*types.Type
	index := func(t *types.Type) int {
		if _, ok := indexes[t]; !ok {
			queue = append(queue, t)
			indexes[t] = len(queue)
		}
		return indexes[t]
	}
	out := flat{Path: m.Path, Name: m.Name, ModelNames: m.ModelNames}
	for _, t := range m.Types {
		out.Types = append(out.Types, index(t))
	}
	for len(out.Table) < len(queue) {
		t := queue[len(out.Table)]
		constants, isEnum := m.Enums[t]
		f := flatType{
			Name: t.Name, Kind: t.Kind, Comments: t.CommentLines, IsEnum: isEnum,
			Elem: index(t.Elem), Key: index(t.Key), Underlying: index(t.Underlying),
		}
		if t.ConstValue != nil {
			f.Value = *t.ConstValue
		}
		for _, c := range constants {
			f.Constants = append(f.Constants, index(c))
		}
		for _, member := range t.Members {
			f.Members = append(f.Members, flatMember{member.Name, member.Tags, member.Embedded, member.CommentLines, index(member.Type)})
		}
		for _, name := range slices.Sorted(maps.Keys(t.Methods)) {
			signature := t.Methods[name].Signature
			method := flatMethod{Name: name, Params: len(signature.Parameters)}
			for _, result := range signature.Results {
				method.Results = append(method.Results, result.Type.Name)
			}
			f.Methods = append(f.Methods, method)
		}
		out.Table = append(out.Table, f)
	}
	var buf bytes.Buffer
	err := gob.NewEncoder(&buf).Encode(out)
	return buf.Bytes(), err
}

// Decode is the inverse of Encode.
func Decode(data []byte) (*Model, error) {
	var in flat
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&in); err != nil {
		return nil, err
	}
	table := []*types.Type{nil}
	for _, f := range in.Table {
		if f.Name == types.Byte.Name {
			table = append(table, types.Byte) // upstream's rules compare its address
		} else {
			table = append(table, &types.Type{Name: f.Name, Kind: f.Kind, CommentLines: slices.Clip(f.Comments)})
		}
	}
	m := &Model{Path: in.Path, Name: in.Name, ModelNames: in.ModelNames, Enums: map[*types.Type][]*types.Type{}}
	for _, i := range in.Types {
		m.Types = append(m.Types, table[i])
	}
	for i, f := range in.Table {
		t := table[i+1]
		if t == types.Byte {
			continue
		}
		t.Elem, t.Key, t.Underlying = table[f.Elem], table[f.Key], table[f.Underlying]
		if t.Kind == types.DeclarationOf {
			t.ConstValue = &in.Table[i].Value
		}
		if f.IsEnum {
			m.Enums[t] = nil
		}
		for _, c := range f.Constants {
			m.Enums[t] = append(m.Enums[t], table[c])
		}
		for _, member := range f.Members {
			t.Members = append(t.Members, types.Member{
				Name: member.Name, Tags: member.Tags, Embedded: member.Embedded, CommentLines: slices.Clip(member.Comments), Type: table[member.Type],
			})
		}
		t.Methods = map[string]*types.Type{}
		for _, method := range f.Methods {
			t.Methods[method.Name] = universe.NewMethod(method.Params, method.Results)
		}
	}
	return m, nil
}
