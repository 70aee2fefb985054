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

	solid         *physics.Def
	maxima        map[string]int32 // that Max has given, and no field has taken yet
	coasting      *coasting
	steering      string // the name of a field
	accelerations []physics.Vec

	first, count int // its ids
	perSeat      int // zero if the ids are not divided among the seats

	avatar  *kind // that holds the counter of its spawns; nil if it needs none
	counter int   // that field
}

const defaultExtent = 256 // metres

// clashesWith reports whether two kinds have ids in common, other than a whole range from which both are spawned alike.
func (k *kind) clashesWith(other *kind) bool {
	overlap := k.first < other.first+other.count && other.first < k.first+k.count
	shared := k.first == other.first && k.count == other.count && k.perSeat == 0 && other.perSeat == 0
	return overlap && !shared
}

// addStruct appends the fields of a struct.
func (k *kind) addStruct(of reflect.Type, prefix string) {
	for f := range of.Fields() {
		k.addMember(f, readTag(of, f), prefix)
	}
}

// addMember appends the fields that one member of a struct stands for.
func (k *kind) addMember(f reflect.StructField, t *tag, prefix string) {
	t.rename()
	t.name = prefix + t.name
	if f.Type.Kind() == reflect.Struct && f.Type.PkgPath() != reflect.TypeFor[Body]().PkgPath() {
		t.finish(f.Type)
		if f.Anonymous {
			k.addStruct(f.Type, prefix)
		} else {
			k.addStruct(f.Type, t.name+"_")
		}
		return
	}
	k.takeMaximum(t)
	first := len(k.Fields)
	k.addField(f.Type, t)
	isPlace := first == 0 && k.Role != schema.Abstract
	if isPlace && !k.moves && f.Type != reflect.TypeFor[Point]() {
		t.fail("the first field must be a typed.Body or a typed.Point, unless the kind is Abstract")
	}
	if !isPlace && f.Type != reflect.TypeFor[Carrier]() && t.flag("owner") {
		for i := range k.Fields[first:] {
			k.Fields[first+i].OwnerOnly = true
		}
	}
	t.finish(f.Type)
	if len(k.Fields) > schema.MaxFields {
		t.fail("with it the kind has %d fields, and the limit is %d; a Body counts as six, and a Point as two",
			len(k.Fields), schema.MaxFields)
	}
	for i := first; i < len(k.Fields); i++ {
		if k.fieldNamed(k.Fields[i].Name) < first {
			t.fail("another field is called %s too", k.Fields[i].Name)
		}
	}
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
	if _, twice := t.options["max"]; twice {
		t.fail("it has a max both in its tag and from Max")
	}
	t.options["max"] = fmt.Sprint(most)
	delete(k.maxima, t.name)
}

// placeFields returns the fields of a body, with x and y in the range that a tag gives.
func placeFields(t *tag) []schema.Field {
	if _, ranged := t.options["max"]; !ranged {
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
	field, first := schema.Field{Name: t.name}, len(k.Fields) == 0
	switch of {
	case reflect.TypeFor[Body](), reflect.TypeFor[Particle]():
		if !first || k.Role == schema.Abstract {
			t.fail("a %s must be the first field, of a kind that is not Abstract", of.Name())
		}
		k.moves = true
		k.turns = of == reflect.TypeFor[Body]()
		k.Fields = placeFields(t)[:of.Size()/4]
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
	case reflect.TypeFor[Angle]():
		field.Max, field.Scale, field.Blend = 65535, physics.AngleUnit, schema.Angle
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
		field.Max, k.Carrier = int32(schema.MaxID), len(k.Fields)
	case reflect.TypeFor[Real]():
		field.Scale = realUnit
		field.Min, field.Max = t.span(realUnit, true, math.NaN())
		field.Blend = blendOf(t)
	default:
		if of.Kind() != reflect.Int32 {
			t.fail("a %v cannot be in the state: use an int32, or a typed.Flag, Real, Angle, Point, Ref or Seat", of)
		}
		if _, isAngle := t.options["turn"]; isAngle {
			steps := math.Ceil(positive(t, "turn", 0, 65536))
			field.Max, field.Scale, field.Blend = int32(steps)-1, 2*math.Pi/steps, schema.Angle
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

// addCounter gives the avatar a field that counts each seat's spawns of the kind. Both sides then pick the same id, even
// when only the server knows yet that an earlier one is gone.
func (k *kind) addCounter(kinds []*kind) {
	i := slices.IndexFunc(kinds, func(other *kind) bool { return other.Role == schema.Avatar })
	if i < 0 {
		return
	}
	k.avatar, k.counter = kinds[i], len(kinds[i].Fields)
	if k.counter == schema.MaxFields {
		panic(fmt.Sprintf("typed: %v needs one field of %v to count its spawns, and that has none to spare", k.goType, k.avatar.goType))
	}
	k.avatar.Fields = append(k.avatar.Fields, schema.Field{Name: "next_" + k.Name, Max: int32(k.perSeat - 1), OwnerOnly: true})
}
