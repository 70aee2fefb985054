package lessons

import (
	"fmt"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/lab"
	"github.com/hindsight/hindsight/physics"
)

const (
	gateX = 8.0
	// brink is where the server has a running player when it shuts the gate on them.
	brink = 6.9
)

// runAtGate has Ada run at the open gate, until the server is about to let her through.
func (r *director) runAtGate() lab.Step {
	return lab.Step{
		Speed: medium,
		Until: func() bool { return r.OnServer(ada).X >= brink },
		Begin: func() {
			r.place([2]physics.Vec{{X: 1.5, Y: 3}, {X: 2, Y: 9.5}})
			r.steer(ada, game.Input{Move: right})
		},
	}
}

func authoritySteps(r *director) []lab.Step {
	var shut time.Duration
	return []lab.Step{r.runAtGate(), {
		Speed: slow,
		Begin: func() {
			r.setGate(false)
			shut = r.Now
		},
		Until: func() bool { return read(r.Truth).Gates.Shut(0) },
		Caption: func() string {
			return fmt.Sprintf("The server shuts the gate just ahead of Ada. On her screen it is still open, "+
				"and she is %s further on, because her game runs ahead of the server.",
				core.Length(r.OnScreen(ada, ada).X-r.OnServer(ada).X))
		},
	}, {
		Speed: slow,
		Until: func() bool { return r.since(shut) >= 145 },
		Caption: func() string {
			return fmt.Sprintf("Ada's keys only ask to move. The server applies them to its own world, where the gate stops her. "+
				"Her screen has not heard of that yet, and shows her %s beyond the gate.", core.Length(r.OnScreen(ada, ada).X-gateX))
		},
	}, {
		Speed: medium,
		Until: func() bool { return r.since(shut) >= 900 },
		Caption: func() string {
			furthest := 0.0
			for _, f := range r.Screens[bo] {
				furthest = max(furthest, r.InFrame(f, ada).X)
			}
			return fmt.Sprintf("The server's word stands, and Ada is back before the gate. Bo draws a distant player from "+
				"snapshots, not from his own guess (the blue ring), so he never saw her pass: "+
				"on his screen she stopped %s from the middle of the gate.",
				core.Length(gateX-furthest))
		},
	}}
}
