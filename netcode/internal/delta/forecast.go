package delta

import "github.com/hindsight/hindsight/netcode/schema"

// maxAge is how many ticks a forecast runs for at most. It bounds the work that a peer can ask for.
const maxAge = 64

func ageOf(base, state *schema.State) int { return int(min(max(state.Tick-base.Tick, 0), maxAge)) }

// turn says that the steering changed to a value after some ticks of the old one.
type turn struct {
	after int
	to    int32
}

// forecast takes v, which is a copy of the baseline, to what that comes to if nothing disturbs it.
func (f *fields) forecast(v *values) {
	hints := &f.kind.Forecast
	for _, i := range hints.Timers {
		if v[i] > 0 {
			v[i] = max(v[i]-int32(f.age), 0)
		}
	}
	for i := range hints.Axes {
		a := &hints.Axes[i]
		v[a.Place], v[a.Speed] = f.travel(a, turn{after: f.age})
	}
}

// rests reports whether the forecast is sure to be the baseline itself.
func (f *fields) rests() bool {
	hints := &f.kind.Forecast
	for i := range hints.Axes {
		if a := &hints.Axes[i]; f.old[a.Speed] != 0 || len(a.Thrust) > 0 {
			return false
		}
	}
	for _, i := range hints.Timers {
		if f.old[i] > 0 {
			return false
		}
	}
	return true
}

// travel returns where an axis gets to from the baseline, and at what speed.
func (f *fields) travel(a *schema.Axis, t turn) (place, speed int32) {
	const one = schema.FixedOne
	x, v := int64(f.old[a.Place]), int64(f.old[a.Speed])
	var push int64
	if len(a.Thrust) > 0 {
		push = thrust(a, f.old[f.kind.Forecast.Steering])
	} else if v == 0 {
		return int32(x), 0
	}
	limits := &f.kind.Fields[a.Speed]
	for tick := range f.age {
		if tick == t.after {
			push = thrust(a, t.to)
		}
		exact := (v*one + push) * int64(a.Keep) / one
		x += (exact>>8*int64(a.Travel) + 1<<31) >> 32 // 12 + 20 bits of fraction
		v = min(max(exact/one, int64(limits.Min)), int64(limits.Max))
	}
	return confine(&f.kind.Fields[a.Place], x), int32(v)
}

func thrust(a *schema.Axis, steering int32) int64 {
	if steering < 0 || int(steering) >= len(a.Thrust) {
		return 0
	}
	return int64(a.Thrust[steering])
}

// findTurn returns the turn that best explains how the speeds in v differ from their forecast. Only a writer needs
// it, and a poor choice would only cost bits.
func (f *fields) findTurn(guess, v *values) turn {
	hints := &f.kind.Forecast
	from, to := f.old[hints.Steering], v[hints.Steering]
	var errors [maxAge]int64 // by the number of ticks after the first that the new steering has acted for
	for i := range hints.Axes {
		a := &hints.Axes[i]
		change := thrust(a, to) - thrust(a, from)
		miss := (int64(v[a.Speed]) - int64(guess[a.Speed])) * schema.FixedOne
		var gained int64
		for n := range f.age {
			gained = (gained + change) * int64(a.Keep) / schema.FixedOne
			errors[n] += abs(miss - gained)
		}
	}
	best := 0
	for n := range f.age {
		if errors[n] < errors[best] {
			best = n
		}
	}
	return turn{max(f.age-1-best, 0), to}
}

// confine brings x into a field's range. An angle wraps.
func confine(f *schema.Field, x int64) int32 {
	lo, hi := int64(f.Min), int64(f.Max)
	if f.Blend == schema.Angle && (x < lo || x > hi) {
		span := hi - lo + 1
		return int32(lo + ((x-lo)%span+span)%span)
	}
	return int32(min(max(x, lo), hi))
}

func abs(x int64) int64 { return max(x, -x) }
