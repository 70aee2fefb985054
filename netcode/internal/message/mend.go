package message

import (
	"fmt"
	"math"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Mend makes a trace from a game fit to be sent and recorded: what is no number becomes zero, and a pose of no
// possible body is left out. It returns the first thing that was wrong, or nil.
func Mend(s *schema.Schema, t *core.Trace) (first error) {
	first = t.Fault
	t.Fault = nil
	wrong := func(field string, value float64) {
		if first == nil {
			first = fmt.Errorf("its %s is %v", field, value)
		}
	}
	numbers := func(field string, values ...*float64) {
		for _, v := range values {
			if !(math.Abs(*v) <= math.MaxFloat32) {
				wrong(field, *v)
				*v = 0
			}
		}
	}
	within := func(field string, value, lo, hi int) bool {
		if value < lo || value > hi {
			wrong(field, float64(value))
		}
		return value >= lo && value <= hi
	}
	numbers("From", &t.From.X, &t.From.Y)
	numbers("To", &t.To.X, &t.To.Y)
	numbers("Miss", &t.Miss)
	if !within("Hit", int(t.Hit), 0, int(schema.MaxID)) {
		t.Hit = 0
	}
	if !within("Nearest", int(t.Nearest), 0, int(schema.MaxID)) {
		t.Nearest = 0
	}
	t.Poses = slices.DeleteFunc(t.Poses, func(p core.Pose) bool {
		return !within("pose's ID", int(p.ID), 1, int(schema.MaxID)) || !within("pose's Kind", int(p.Kind), 0, len(s.Kinds)-1) ||
			!within("pose's Owner", int(p.Owner), 0, int(schema.MaxSeat))
	})
	for i := range t.Poses {
		p := &t.Poses[i]
		numbers("pose's At", &p.At.X, &p.At.Y)
		numbers("pose's Angle", &p.Angle)
		numbers("pose's Weight", &p.Weight)
	}
	if !within("Form", int(t.Form), 0, int(core.FormSpread)) {
		t.Form = core.FormRay
	}
	if t.Form == core.FormRay {
		return first
	}

	numbers("Width", &t.Width)
	if t.Width < 0 {
		wrong("Width", t.Width)
		t.Width = 0
	}
	if !within("number of Rays", len(t.Rays), 0, core.MaxRays) {
		t.Rays = t.Rays[:core.MaxRays]
	}
	for i := range t.Rays {
		r := &t.Rays[i]
		numbers("ray's end", &r.To.X, &r.To.Y, &r.Clear.X, &r.Clear.Y)
	}
	for i := range t.Poses {
		p := &t.Poses[i]
		p.Avatar = s.Kinds[p.Kind].Role == schema.Avatar
		p.SeenHit = false // this and the upset are for the room to say
		p.Upset = core.WhyUnknown
		numbers("pose's Miss", &p.Miss)
		if !within("pose's Hits", int(p.Hits), 0, core.MaxRays) {
			p.Hits = core.MaxRays
		}
		if !within("pose's Spared", int(p.Spared), 0, int(core.WhyShort)) {
			p.Spared = core.WhyUnknown
		}
	}
	t.Rank()
	return first
}
