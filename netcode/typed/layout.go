package typed

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// kind is what is known of one kind of entity, whatever its Go type.
type kind struct {
	schema.Kind
	goType   reflect.Type
	index    uint8
	size     int  // fields of the struct
	declared int  // those, and the ones that Field has added; an avatar may have counters after them
	moves    bool // it starts with a Body or a Particle
	turns    bool // with a Body
	final    bool // it is in a schema

	siblings      *[]*kind // all the kinds of its game
	solid         *physics.Def
	maxima        map[string]int32 // that Max has given, and no field has taken yet
	coasting      *coasting
	steering      string // the name of a field
	accelerations []physics.Vec
	windUps       []int // the first field of each

	first, count int // its ids
	perSeat      int // zero if the ids are not divided among the seats
	counter      counter
}

const (
	// maxFields is how many fields a game may give a kind. The schema has one more, for the counters of spawns.
	maxFields = schema.MaxFields - 1
	fieldSize = 4 // bytes

	defaultExtent = 256 // metres
)

// clashesWith reports whether two kinds have ids in common, other than a whole range from which both are spawned alike.
func (k *kind) clashesWith(other *kind) bool {
	overlap := k.first < other.first+other.count && other.first < k.first+k.count
	shared := k.first == other.first && k.count == other.count && k.perSeat == 0 && other.perSeat == 0
	return overlap && !shared
}

// isOwn reports whether a type is one of this package's, such as Point, rather than a game's.
func isOwn(of reflect.Type) bool { return of.PkgPath() == reflect.TypeFor[Body]().PkgPath() }

// addStruct appends the fields of a struct, each where Go has put it. The tag is that of the whole struct.
func (k *kind) addStruct(of reflect.Type, whole *tag, prefix string) {
	start := len(k.Fields)
	for f := range of.Fields() {
		t := readTag(of, f)
		t.inherit(whole)
		k.padTo(start + int(f.Offset/fieldSize))
		k.addMember(f, t, prefix)
	}
	k.padTo(start + int(of.Size()/fieldSize))
}

// padTo fills the gap that Go leaves in order to align a 64-bit number.
func (k *kind) padTo(count int) {
	for len(k.Fields) < count {
		k.Fields = append(k.Fields, schema.Field{Name: fmt.Sprint("gap ", len(k.Fields)), Padding: true})
	}
}

// addMember appends the fields that one member of a struct stands for.
func (k *kind) addMember(f reflect.StructField, t *tag, prefix string) {
	t.rename()
	t.name = prefix + t.name
	k.takeMaximum(t)
	if f.Anonymous && f.Type.Kind() == reflect.Struct && !isOwn(f.Type) {
		k.addStruct(f.Type, t, prefix)
	} else {
		k.addValue(f.Type, t)
	}
}

// addValue appends the fields of an array, a struct or a single value.
func (k *kind) addValue(of reflect.Type, t *tag) {
	first := len(k.Fields)
	if count := first + int(of.Size()/fieldSize); count > maxFields {
		k.failFull(t, count)
	}
	isPlace := first == 0 && k.Role != schema.Abstract
	switch {
	case of == reflect.TypeFor[Joint]():
		k.addJoint(t)
		t.finish(of)
		return
	case of.Kind() == reflect.Struct && !isOwn(of):
		k.addStruct(of, t, t.name+"_")
		return
	case isPlace && of != reflect.TypeFor[Body]() && of != reflect.TypeFor[Particle]() && of != reflect.TypeFor[Point]():
		t.fail("the first field must be a typed.Body, a typed.Particle or a typed.Point, unless the kind is Abstract")
	case of.Kind() == reflect.Array:
		for _, element := range t.elements(of, maxFields) {
			k.addValue(of.Elem(), element)
		}
		return
	}
	k.addField(of, t)
	ownerOnly := !isPlace && of != reflect.TypeFor[Carrier]() && of != reflect.TypeFor[WindUp]() && t.flag("owner")
	t.finish(of)
	for i := first; i < len(k.Fields); i++ {
		k.Fields[i].OwnerOnly = ownerOnly
		if k.fieldNamed(k.Fields[i].Name) < first {
			t.fail("another field is called %s too", k.Fields[i].Name)
		}
	}
}

// failFull reports that a member would give the kind more fields than it may have.
func (k *kind) failFull(t *tag, count int) {
	advice := "a Body counts as six, a Particle as four, and a Point or a 64-bit number as two"
	if slices.ContainsFunc(k.Fields, func(f schema.Field) bool { return f.Padding }) {
		advice = "Go has left a gap to align a 64-bit number, and that counts too: declare those numbers before the single fields"
	}
	t.fail("with it the kind has %d fields, and the limit is %d; %s", count, maxFields, advice)
}

// fieldNamed returns the index of a field, or -1.
func (k *kind) fieldNamed(name string) int {
	return slices.IndexFunc(k.Fields, func(f schema.Field) bool { return f.Name == name })
}

// takeMaximum writes into a tag what Max has said of its field.
func (k *kind) takeMaximum(t *tag) {
	most, ok := k.maxima[t.name]
	if !ok {
		return
	}
	if t.has("max") {
		t.fail("it has a max both in its tag and from Max")
	}
	t.options["max"] = fmt.Sprint(most)
	delete(k.maxima, t.name)
}

// placeFields returns the fields of a body, with x and y in the range that a tag gives.
func placeFields(t *tag) []schema.Field {
	if !t.has("max") {
		return rigid.Fields(positive(t, "extent", defaultExtent, 1e6))
	}
	fields := rigid.Fields(defaultExtent)
	lo, hi := t.span(physics.PositionUnit, true, math.NaN())
	for i := range fields[:2] {
		fields[i].Min, fields[i].Max = lo, hi
	}
	return fields
}

func (k *kind) addField(of reflect.Type, t *tag) {
	if isWide(of) {
		k.addWide(of, t)
		return
	}
	field := schema.Field{Name: t.name}
	first := len(k.Fields) == 0
	switch of {
	case reflect.TypeFor[Body](), reflect.TypeFor[Particle]():
		if !first || k.Role == schema.Abstract {
			t.fail("a %s must be the first field, of a kind that is not Abstract", of.Name())
		}
		k.moves = true
		k.turns = of == reflect.TypeFor[Body]()
		k.Fields = placeFields(t)[:of.Size()/fieldSize]
		fastest := int32(positive(t, "speed", physics.MaxSpeed, 4000) / physics.VelocityUnit)
		for _, v := range [...]*schema.Field{&k.Fields[2], &k.Fields[3]} {
			v.Min, v.Max = -fastest, fastest
		}
		return
	case reflect.TypeFor[Point]():
		place := placeFields(t)[:2]
		if !first || k.Role == schema.Abstract {
			place[0].Name, place[1].Name = t.name+"_x", t.name+"_y"
		}
		if (!first || k.Role < schema.Prop) && !t.flag("smooth") {
			place[0].Blend, place[1].Blend = schema.Step, schema.Step
		}
		k.Fields = append(k.Fields, place...)
		return
	case reflect.TypeFor[WindUp]():
		k.addWindUp(t)
		return
	case reflect.TypeFor[Angle]():
		field = angleField(t.name, 65536)
	case reflect.TypeFor[Flag]():
		field.Max = 1
	case reflect.TypeFor[Seat]():
		field.Max = int32(schema.MaxSeat)
	case reflect.TypeFor[Ref]():
		field.Max = int32(schema.MaxID)
		field.Ref = true
	case reflect.TypeFor[Carrier]():
		if k.Role != schema.Prop || k.Carrier != 0 {
			t.fail("only a Prop can have a Carrier, and only one")
		}
		field.Max = int32(schema.MaxID)
		k.Carrier = len(k.Fields)
	case reflect.TypeFor[Real]():
		field.Scale = realUnit
		field.Min, field.Max = t.span(realUnit, true, math.NaN())
		field.Blend = blendOf(t)
	default:
		if of.Kind() != reflect.Int32 {
			t.fail("a %v cannot be in the state: use an int32, int64 or uint64, or a typed.Flag, Real, Angle, Point, Ref or Seat", of)
		}
		if t.has("turn") {
			field = angleField(t.name, math.Ceil(positive(t, "turn", 0, 65536)))
			break
		}
		field.Min, field.Max = t.span(1, false, math.NaN())
		field.Blend = blendOf(t)
		if t.flag("timer") {
			k.Forecast.Timers = append(k.Forecast.Timers, len(k.Fields))
		}
	}
	k.Fields = append(k.Fields, field)
}

// angleField returns the field of an angle that has so many steps to a full turn.
func angleField(name string, steps float64) schema.Field {
	return schema.Field{Name: name, Max: int32(steps) - 1, Scale: 2 * math.Pi / steps, Blend: schema.Angle}
}

func blendOf(t *tag) schema.Blend {
	if t.flag("smooth") {
		return schema.Linear
	}
	return schema.Step
}

func positive(t *tag, key string, otherwise, most float64) float64 {
	v := t.number(key, otherwise)
	if v <= 0 || v > most {
		t.fail("%s must be above 0 and at most %g, not %g", key, most, v)
	}
	return v
}
