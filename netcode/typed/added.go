package typed

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"unsafe"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// A part of a game, such as one weapon, can bring its own fields and controls, without a change to the shared structs.

// member describes a value as if it were a struct's field, with a tag of options.
func member[T any](of reflect.Type, name, options string) (reflect.StructField, *tag) {
	f := reflect.StructField{Name: name, Type: reflect.TypeFor[T](), Tag: reflect.StructTag("net:" + strconv.Quote(options))}
	return f, readTag(of, f)
}

// AddedField is a field that a kind has beyond those of its struct. It is zero in an entity that has just been made.
type AddedField[T any] struct {
	kind        *kind
	first, size int
}

// Field adds a field to a kind, after those that it has. T and the options are as for a field of the kind's struct.
func Field[T, K any](k *Entities[K], name, options string) *AddedField[T] {
	f, t := member[T](k.kind.goType, name, options)
	if k.kind.final {
		t.fail("it is declared after Game was called")
	}
	if f.Type.Size() == 0 {
		t.fail("it holds nothing")
	}
	if f.Type.Align() > fieldSize {
		k.kind.padTo(len(k.kind.Fields) + len(k.kind.Fields)%2)
	}
	first := len(k.kind.Fields)
	k.kind.addMember(f, t, "")
	k.kind.declared = len(k.kind.Fields)
	return &AddedField[T]{k.kind, first, k.kind.declared - first}
}

// Of returns the field of an entity, or nil if that is nil or of another kind.
func (f *AddedField[T]) Of(e *schema.Entity) *T {
	if e == nil || e.Kind != f.kind.index {
		return nil
	}
	return (*T)(unsafe.Pointer(&e.Fields[f.first]))
}

// Read returns the field of an item as it is drawn, which is zero if that is nil or of another kind.
func (f *AddedField[T]) Read(it *core.Item) (value T) {
	if it != nil && it.Kind == f.kind.index {
		f.kind.readItem(it, f.first, unsafe.Slice((*int32)(unsafe.Pointer(&value)), f.size))
	}
	return value
}

// AddedControl is a control that a game's input has beyond those of its struct.
type AddedControl[T any] struct {
	record record
	first  int
}

// Control adds a control to the input, after those that it has. T and the options are as for a field of the input's
// struct. [Def.Pack] leaves it zero.
func Control[T, I any](d *Def[I], name, options string) *AddedControl[T] {
	f, t := member[T](reflect.TypeFor[I](), name, options)
	d.declare(f.Type)
	c := &AddedControl[T]{first: len(d.controls.numbers) + len(d.added)}
	c.record.add(f.Type, 0, t, true)
	for _, n := range c.record.numbers {
		taken := func(other number) bool { return other.name == n.name }
		if slices.ContainsFunc(d.controls.numbers, taken) || slices.ContainsFunc(d.added, taken) {
			t.fail("another control is called %s too", n.name)
		}
		d.added = append(d.added, n)
	}
	if n := c.first + len(c.record.numbers); n > schema.MaxControls {
		panic(fmt.Sprintf("typed: %s: with it the input has %d controls, and the limit is %d", t.where, n, schema.MaxControls))
	}
	return c
}

// Get returns the control's value in an input.
func (c *AddedControl[T]) Get(packed schema.Input) (value T) {
	if len(c.record.numbers) == 1 && packed[c.first] == 0 { // as a trigger nearly always is
		return value
	}
	c.record.unpack(unsafe.Pointer(&value), packed[c.first:])
	return value
}

// Set gives the control a value in an input, held to its range.
func (c *AddedControl[T]) Set(packed *schema.Input, value T) {
	c.record.pack(unsafe.Pointer(&value), packed[c.first:])
}
