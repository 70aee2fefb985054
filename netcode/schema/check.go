package schema

import (
	"errors"
	"fmt"
	"strings"
)

// Check names the first thing in a state that the schema does not allow: a kind or a field that is not declared, a value
// that Clamp would change, an owner that is no seat, or a seat's second avatar. An angle may have any value.
func (s *Schema) Check(state *State) error {
	var avatars [MaxSeat + 1]ID
	for i := range state.Entities {
		e := &state.Entities[i]
		if int(e.Kind) >= len(s.Kinds) {
			last := len(s.Kinds) - 1
			return fmt.Errorf("on tick %d, entity %d is of kind %d, and the last that is declared is %d", state.Tick, e.ID, e.Kind, last)
		}
		kind := &s.Kinds[e.Kind]
		var err error
		switch {
		case e.ID == 0 || e.ID > MaxID || i > 0 && e.ID <= state.Entities[i-1].ID:
			err = fmt.Errorf("is out of place: ids must rise from 1 to %d, as State.Put keeps them", MaxID)
		case e.Owner > MaxSeat:
			err = fmt.Errorf("is owned by seat %d, and the highest is %d", e.Owner, MaxSeat)
		case kind.Role == Avatar && e.Owner == 0:
			err = errors.New("is an avatar without an owner")
		case kind.Role == Avatar && avatars[e.Owner] != 0:
			err = fmt.Errorf("is a second avatar of seat %d, beside entity %d", e.Owner, avatars[e.Owner])
		default:
			err = kind.check(e)
		}
		if err != nil {
			return fmt.Errorf("on tick %d, %s %d %w", state.Tick, kind.Name, e.ID, err)
		}
		if kind.Role == Avatar {
			avatars[e.Owner] = e.ID
		}
	}
	return nil
}

func (k *Kind) check(e *Entity) error {
	for _, w := range k.Wides {
		bits := w.Bits(e)
		if w.Clamp(bits) != bits {
			name := strings.TrimSuffix(k.Fields[w.Low].Name, "_low")
			return fmt.Errorf("has %s = %s, which would be clamped: its range is %d to %d", name, w.Format(bits), w.Min, w.Max)
		}
	}
	for i := range k.Fields {
		f, v := &k.Fields[i], e.Fields[i]
		if f.Blend != Angle && !f.Padding && (v < f.Min || v > f.Max) {
			unit := f.Unit()
			return fmt.Errorf("has %s = %.6g, which would be clamped: its range is %.6g to %.6g",
				f.Name, float64(v)*unit, float64(f.Min)*unit, float64(f.Max)*unit)
		}
	}
	for i := len(k.Fields); i < MaxFields; i++ {
		if e.Fields[i] != 0 {
			return fmt.Errorf("has %d in field %d, and only %d fields are declared", e.Fields[i], i, len(k.Fields))
		}
	}
	return nil
}
