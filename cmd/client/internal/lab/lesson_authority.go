package lab

import (
	"fmt"
	"time"

	"github.com/hindsight/hindsight/physics"
)

const (
	gateX = 8.0
	// brink is where the server has a running player when it shuts the gate on them.
	brink = 6.9
)

// runAtGate has Ada run at the open gate, until the server is about to let her through.
func (r *rig) runAtGate() step {
	return step{
		speed: medium,
		until: func() bool { return r.onServer(Ada).X >= brink },
		begin: func() {
			r.stage([2]physics.Vec{{X: 1.5, Y: 3}, {X: 2, Y: 9.5}})
			r.sides[Ada].input.Move = right
		},
	}
}

func authoritySteps(r *rig) []step {
	var shut time.Duration
	return []step{r.runAtGate(), {
		speed: slow,
		begin: func() {
			r.setGate(false)
			shut = r.now
		},
		until: func() bool { return r.read(r.truth).Gates.Shut(0) },
		caption: func() string {
			return fmt.Sprintf("The server shuts the gate just ahead of Ada. On her screen it is still open, "+
				"and she is %.1f m further on, because a client runs ahead of the server.",
				r.onScreen(Ada, Ada).X-r.onServer(Ada).X)
		},
	}, {
		speed: slow,
		until: func() bool { return r.since(shut) >= 145 },
		caption: func() string {
			return fmt.Sprintf("Ada's inputs only ask to move. The server applies them to its own world, where the gate stops her. "+
				"Meanwhile she has predicted a path to %.1f m beyond the gate.", r.onScreen(Ada, Ada).X-gateX)
		},
	}, {
		speed: medium,
		until: func() bool { return r.since(shut) >= 900 },
		caption: func() string {
			furthest := 0.0
			h := r.screens[Bo]
			for i := range h {
				furthest = max(furthest, r.drawn(h[:i+1], Ada).X)
			}
			return fmt.Sprintf("The server's word stands, and Ada is back before the gate. Bo draws a distant player from "+
				"snapshots, not from his own guess (the blue ring), so he never saw her pass: "+
				"her centre came no nearer than %.1f m to the middle of the gate.",
				gateX-furthest)
		},
	}}
}
