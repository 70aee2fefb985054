package typed

import (
	"github.com/hindsight/hindsight/netcode/schema"
)

// MaxWindUp is the longest wind-up, in ticks.
const MaxWindUp = 63

// WindUp is an action that is announced before it acts. It is in the state, so other clients learn of the action while it
// is still to come, and predict it rather than being corrected by it. It takes two public fields: the ticks that are left, and
// a number of the game's own that says what will happen, such as a direction. The tag's min and max are that number's.
//
// In Move, call Advance on every tick for every entity, whether or not its input is known, and after that Start.
type WindUp struct{ left, with int32 }

// Start announces an action that acts in so many ticks, from 1 to [MaxWindUp]. It takes the place of any that is under way.
func (w *WindUp) Start(ticks, with int32) {
	w.left = min(max(ticks, 1), MaxWindUp)
	w.with = with
}

// Advance lets one tick pass. It reports whether the action acts now, with the number that Start was given.
func (w *WindUp) Advance() (with int32, acts bool) {
	if w.left != 1 {
		w.left = max(w.left-1, 0)
		return 0, false
	}
	with = w.with
	*w = WindUp{}
	return with, true
}

// Left returns in how many ticks the action acts, or zero if none is under way.
func (w WindUp) Left() int32 { return w.left }

// With returns the number that Start was given, or zero if no action is under way.
func (w WindUp) With() int32 { return w.with }

// addWindUp appends the fields of a WindUp.
func (k *kind) addWindUp(t *tag) {
	first := len(k.Fields)
	with := schema.Field{Name: t.name + "_with"}
	with.Min, with.Max = t.span(1, false, 1)
	k.Fields = append(k.Fields, schema.Field{Name: t.name, Max: MaxWindUp}, with)
	k.Forecast.Timers = append(k.Forecast.Timers, first)
	k.windUps = append(k.windUps, first)
}
