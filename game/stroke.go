package game

import (
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// This file is what the weapons share whose hit has a shape, such as a fan or an arc.

// Stroke is one use of such a weapon. It is an event of the shared step, so its player sees it at once.
type Stroke struct {
	From physics.Vec `net:"step=0.001953125"`
	Aim  int32       // in the steps of an input's
}

// Way returns the direction of its middle.
func (s Stroke) Way() physics.Vec { return aimHeading(s.Aim) }

var strokeEvents []eventKind[Stroke]

func declareStroke(def *definition, name string) eventKind[Stroke] {
	kind := declareEvent[Stroke](def, name)
	kind.locate(func(s Stroke) physics.Vec { return s.From })
	strokeEvents = append(strokeEvents, kind)
	return kind
}

// StrokeOf reads an event that carries one.
func StrokeOf(e *netcode.Event) Stroke {
	for _, kind := range strokeEvents {
		if stroke, ok := kind.Read(e); ok {
			return stroke
		}
	}
	return Stroke{}
}

// announceStroke turns a player the way that they strike, tells of that, and returns the direction.
func announceStroke(step *netcode.Step, kind eventKind[Stroke], player *schema.Entity, in command) physics.Vec {
	body := PlayerKind.Of(player)
	way := in.heading(body.At())
	body.Aim = steps(way.Angle(), aimSteps)
	kind.Emit(step, netcode.Event{Seat: player.Owner, Subject: player.ID}, Stroke{body.At(), body.Aim})
	return way
}

// announceTrade tells of a stroke whose player had just died, and which the shared step therefore never saw.
func (c *combat) announceTrade(v *netcode.Verdict, kind eventKind[Stroke]) {
	if c.world.pulled[v.Shooter] {
		return
	}
	from := physics.Vec(v.Trace.From)
	aim := steps(physics.Vec(v.Trace.To).Sub(from).Angle(), aimSteps)
	tell(c.room, kind, netcode.Event{Seat: v.Shooter}, Stroke{from, aim})
}
