package extension

import (
	"bytes"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// membersModule lists the DOM members that a form's fields must not hide, and says how that works.
const membersModule = "page/members.js"

// respell gives a closing $ to every listed member that script reads, writes or destructures.
func respell(script, list []byte) ([]byte, error) {
	_, rest, _ := strings.Cut(string(list), "MEMBERS = `")
	names, _, _ := strings.Cut(rest, "`")
	input := parse.NewInputBytes(script)
	r := respeller{source: input.Bytes(), members: strings.Fields(names), insertions: map[int]string{}}
	slices.Sort(r.members)
	program, err := js.Parse(input, js.Options{})
	if err != nil {
		return nil, err
	}
	js.Walk(&r, program)
	var respelled bytes.Buffer
	copied := 0
	for _, at := range slices.Sorted(maps.Keys(r.insertions)) {
		respelled.Write(script[copied:at])
		respelled.WriteString(r.insertions[at])
		copied = at
	}
	respelled.Write(script[copied:])
	return respelled.Bytes(), nil
}

type respeller struct {
	source     []byte
	members    []string
	insertions map[int]string
}

func (r *respeller) Enter(node js.INode) js.IVisitor {
	switch node := node.(type) {
	case *js.DotExpr:
		if name, ok := node.Y.(js.LiteralExpr); ok {
			r.mark(name.Data, "$")
		}
	case *js.BindingObject:
		for _, item := range node.List {
			// In {name} the key is a copy, and the variable is from the source.
			key := item.Key.Literal.Data
			if variable, ok := item.Value.Binding.(*js.Var); ok && bytes.Equal(variable.Data, key) {
				r.mark(variable.Data, "$: "+string(key))
			} else {
				r.mark(key, "$")
			}
		}
	}
	return r
}

func (*respeller) Exit(js.INode) {}

// mark takes a slice of the source. The parser keeps no offsets, so its address tells its place.
func (r *respeller) mark(name []byte, ending string) {
	if _, listed := slices.BinarySearch(r.members, string(name)); listed {
		r.insertions[int(reflect.ValueOf(name).Pointer()-reflect.ValueOf(r.source).Pointer())+len(name)] = ending
	}
}
