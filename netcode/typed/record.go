package typed

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"unsafe"

	"github.com/hindsight/hindsight/netcode/internal/words"
	"github.com/hindsight/hindsight/netcode/schema"
)

// record is the layout of an input or a message: a struct that is copied to and from the wire, field by field.
type record struct {
	numbers []number
	texts   []text
}

// maxElements is the length of the longest array in a record.
const maxElements = 256

type number struct {
	where, name string
	offset      uintptr
	kind        reflect.Kind
	step        float64
	min, max    int32
	mode        schema.Mode
	unhurried   bool
	ref         bool         // it is the id of an entity
	wide        *schema.Wide // the range of a 64-bit number: in an input this is one of its two halves, in a message all of it
}

type text struct {
	where  string
	name   string
	offset uintptr
	max    int
	raw    bool // a []byte, rather than a string
}

func newRecord(of reflect.Type, isInput bool) (r record) {
	if of.Kind() != reflect.Struct {
		panic(fmt.Sprintf("typed: %v: an input or a message must be a struct", of))
	}
	for f := range of.Fields() {
		t := readTag(of, f)
		t.rename()
		r.add(f.Type, f.Offset, t, isInput)
	}
	return r
}

// add appends what a member of a struct stands for, given its offset from the start of the whole record.
func (r *record) add(of reflect.Type, offset uintptr, t *tag, isInput bool) {
	kind := of.Kind()
	isText := kind == reflect.String || kind == reflect.Slice && of.Elem().Kind() == reflect.Uint8
	switch {
	case kind == reflect.Struct && !isOwn(of):
		for f := range of.Fields() {
			inner := readTag(of, f)
			inner.where = t.where + "." + f.Name
			inner.name = t.name + "_" + inner.name
			inner.inherit(t)
			r.add(f.Type, offset+f.Offset, inner, isInput)
		}
		return
	case kind == reflect.Array:
		for i, element := range t.elements(of, maxElements) {
			r.add(of.Elem(), offset+uintptr(i)*of.Elem().Size(), element, isInput)
		}
		return
	case isText && !isInput:
		_, most := t.span(1, false, math.NaN())
		r.texts = append(r.texts, text{t.where, t.name, offset, int(most), kind == reflect.Slice})
	case isWide(of) && isInput:
		r.addWideControl(of, offset, t)
	case isWide(of):
		n := newNumber(of, offset, t, false)
		n.wide = new(t.wideSpan(of))
		r.numbers = append(r.numbers, n)
	case kind >= reflect.Bool && kind <= reflect.Uint64 || kind == reflect.Float64:
		n := newNumber(of, offset, t, isInput)
		n.takeRange(of, t, isInput)
		r.numbers = append(r.numbers, n)
	default:
		const allowed = "a bool, an integer, a float64, an array or struct of those, or in a message a string or []byte"
		t.fail("a %v cannot be sent: use %s", of, allowed)
	}
	t.finish(of)
}

// addWideControl appends an int64 or a uint64 as one control if its range allows, and else as two.
func (r *record) addWideControl(of reflect.Type, offset uintptr, t *tag) {
	n := newNumber(of, offset, t, true)
	w := t.wideSpan(of)
	if fits32(w) {
		n.min, n.max = int32(w.Min), int32(w.Max)
		r.numbers = append(r.numbers, n)
		return
	}
	n.wide = &w
	low, high := halves(t.name, w)
	for _, half := range []schema.Field{low, high} {
		n.name = half.Name
		n.min, n.max = half.Min, half.Max
		r.numbers = append(r.numbers, n)
	}
}

// newNumber returns a number that has no range yet.
func newNumber(of reflect.Type, offset uintptr, t *tag, isInput bool) number {
	n := number{where: t.where, name: t.name, offset: offset, kind: of.Kind(), step: 1}
	n.ref = of == reflect.TypeFor[Ref]() || of == reflect.TypeFor[Carrier]() || of == reflect.TypeFor[schema.ID]()
	for mode, option := range [...]string{schema.Sticky: "sticky", schema.Pulse: "pulse", schema.Trigger: "trigger"} {
		if isInput && t.flag(option) {
			if n.mode != schema.Held {
				t.fail("it can be only one of sticky, pulse and trigger")
			}
			n.mode = schema.Mode(mode)
		}
	}
	n.unhurried = n.mode == schema.Sticky && t.flag("unhurried")
	return n
}

// takeRange gives the number the range in its tag. In a message the default is all that fits both its type and an int32.
func (n *number) takeRange(of reflect.Type, t *tag, isInput bool) {
	widest := float64(math.MaxInt32)
	signed := false   // whether the range reaches below zero unless it has a min
	unsigned := false // whether the type cannot
	switch {
	case n.kind == reflect.Bool:
		n.max = 1
		return
	case n.kind == reflect.Float64:
		n.step = positive(t, "step", 0.001, 1e6)
		widest = math.Floor(widest * n.step)
		signed = true
	case n.kind >= reflect.Uint:
		widest = min(widest, math.Pow(2, float64(of.Bits()))-1)
		unsigned = true
	default:
		widest = min(widest, math.Pow(2, float64(of.Bits()-1))-1)
		signed = !t.has("max")
	}
	defaultMax := widest
	if isInput {
		defaultMax = math.NaN() // there is none
	}
	n.min, n.max = t.span(n.step, signed, defaultMax)
	if float64(n.max)*n.step > widest+n.step || float64(n.min)*n.step < -widest-1 || n.min < 0 && unsigned {
		t.fail("its range does not fit a %v", of)
	}
}

// pack copies the input at base to its controls, and holds each value to its range.
func (r *record) pack(base unsafe.Pointer, controls []int32) {
	for i := 0; i < len(r.numbers); i++ {
		n := &r.numbers[i]
		if n.wide == nil {
			controls[i], _ = n.get(base)
			continue
		}
		bits := n.wide.Clamp(*(*uint64)(unsafe.Add(base, n.offset)))
		controls[i] = int32(bits)
		controls[i+1] = int32(bits >> 32)
		i++
	}
}

// unpack is the inverse of pack.
func (r *record) unpack(base unsafe.Pointer, controls []int32) {
	for i := 0; i < len(r.numbers); i++ {
		n := &r.numbers[i]
		if n.wide == nil {
			n.set(base, controls[i])
			continue
		}
		// A client can send two halves that are each in range, and together are not.
		bits := uint64(controls[i+1])<<32 | uint64(uint32(controls[i]))
		*(*uint64)(unsafe.Add(base, n.offset)) = n.wide.Clamp(bits)
		i++
	}
}

// saturate returns the whole number in a range that is nearest to v, and whether v was in it. For a NaN that is zero.
func saturate(v float64, lo, hi int32) (units int32, within bool) {
	v = math.Round(v)
	if math.IsNaN(v) {
		return 0, false
	}
	return int32(min(max(v, float64(lo)), float64(hi))), v >= float64(lo) && v <= float64(hi)
}

// get returns the field of the struct at base, in its units and held to its range, and whether it was in that.
func (n *number) get(base unsafe.Pointer) (units int32, within bool) {
	var v float64
	p := unsafe.Add(base, n.offset)
	switch n.kind {
	case reflect.Float64:
		v = *(*float64)(p) / n.step
	case reflect.Bool, reflect.Uint8:
		v = float64(*(*uint8)(p))
	case reflect.Int8:
		v = float64(*(*int8)(p))
	case reflect.Int16:
		v = float64(*(*int16)(p))
	case reflect.Uint16:
		v = float64(*(*uint16)(p))
	case reflect.Int32:
		v = float64(*(*int32)(p))
	case reflect.Uint32:
		v = float64(*(*uint32)(p))
	case reflect.Int64:
		v = float64(*(*int64)(p))
	case reflect.Uint64:
		v = float64(*(*uint64)(p))
	case reflect.Int:
		v = float64(*(*int)(p))
	case reflect.Uint:
		v = float64(*(*uint)(p))
	}
	return saturate(v, n.min, n.max)
}

// set is the inverse of get.
func (n *number) set(base unsafe.Pointer, units int32) {
	p := unsafe.Add(base, n.offset)
	switch n.kind {
	case reflect.Float64:
		*(*float64)(p) = float64(units) * n.step
	case reflect.Bool:
		*(*bool)(p) = units != 0
	case reflect.Int8, reflect.Uint8:
		*(*int8)(p) = int8(units)
	case reflect.Int16, reflect.Uint16:
		*(*int16)(p) = int16(units)
	case reflect.Int32, reflect.Uint32:
		*(*int32)(p) = units
	case reflect.Int64, reflect.Uint64:
		*(*int64)(p) = int64(units)
	case reflect.Int, reflect.Uint:
		*(*int)(p) = int(units)
	}
}

// sent is get for a message, which carries a 64-bit number whole. A uint64 goes as the int64 with its bits.
func (n *number) sent(base unsafe.Pointer) (units int64, within bool) {
	if n.wide == nil {
		narrow, within := n.get(base)
		return int64(narrow), within
	}
	bits := *(*uint64)(unsafe.Add(base, n.offset))
	held := n.wide.Clamp(bits)
	return int64(held), held == bits
}

// receive is the inverse of sent. It reports false for a value out of range.
func (n *number) receive(base unsafe.Pointer, units int64) bool {
	switch {
	case n.wide == nil && units >= int64(n.min) && units <= int64(n.max):
		n.set(base, int32(units))
	case n.wide != nil && n.wide.Clamp(uint64(units)) == uint64(units):
		*(*int64)(unsafe.Add(base, n.offset)) = units
	default:
		return false
	}
	return true
}

// sentRange returns the bounds of what sent gives.
func (n *number) sentRange() (least, most int64) {
	switch {
	case n.wide == nil:
		return int64(n.min), int64(n.max)
	case n.wide.Max > math.MaxInt64:
		return math.MinInt64, math.MaxInt64
	}
	return n.wide.Min, int64(n.wide.Max)
}

func (n *number) outOfRange() error {
	if n.wide != nil {
		return fmt.Errorf("%s is not from %d to %d", n.where, n.wide.Min, n.wide.Max)
	}
	return fmt.Errorf("%s is not from %g to %g", n.where, float64(n.min)*n.step, float64(n.max)*n.step)
}

// encode returns the struct at base as a payload: each number, and then each text, as [schema.Event] has it. With an error
// for a number, it has gone on with the nearest in its range.
func (r *record) encode(base unsafe.Pointer) (data string, err error) {
	payload := make([]byte, 0, 64) // on the stack, so that most payloads allocate only their string
	for i := range r.numbers {
		n := &r.numbers[i]
		units, within := n.sent(base)
		if !within && err == nil {
			err = n.outOfRange()
		}
		payload = binary.AppendVarint(payload, units)
	}
	for _, t := range r.texts {
		value := *(*string)(unsafe.Add(base, t.offset)) // a slice starts as a string does
		if len(value) > t.max {
			return "", fmt.Errorf("%s is %d bytes long, and the limit is %d", t.where, len(value), t.max)
		}
		payload = binary.AppendUvarint(payload, uint64(len(value)))
		payload = append(payload, value...)
	}
	return string(payload), err
}

// decode is the inverse of encode. It reports false for what that would not have given.
func (r *record) decode(base unsafe.Pointer, data string) bool {
	rest := []byte(data)
	for i := range r.numbers {
		n := &r.numbers[i]
		units, size := binary.Varint(rest)
		if size <= 0 || !n.receive(base, units) {
			return false
		}
		rest = rest[size:]
	}
	for _, t := range r.texts {
		length, size := binary.Uvarint(rest)
		if size <= 0 || length > uint64(min(t.max, len(rest)-size)) {
			return false
		}
		end := size + int(length)
		value := string(rest[size:end])
		rest = rest[end:]
		if t.raw {
			*(*[]byte)(unsafe.Add(base, t.offset)) = []byte(value)
		} else {
			*(*string)(unsafe.Add(base, t.offset)) = words.Printable(value, t.max)
		}
	}
	return len(rest) == 0
}

// longest returns the most bytes that encode can give.
func (r *record) longest() (size int) {
	for _, n := range r.numbers {
		least, most := n.sentRange()
		lowest := binary.AppendVarint(nil, least)
		highest := binary.AppendVarint(nil, most)
		size += max(len(lowest), len(highest))
	}
	for _, t := range r.texts {
		size += len(binary.AppendUvarint(nil, uint64(t.max))) + t.max
	}
	return size
}
