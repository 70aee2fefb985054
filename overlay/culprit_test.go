package overlay_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/physics"
)

func TestACorrectionSaysWhoOrWhatCausedIt(t *testing.T) {
	east := physics.Vec{X: 1}
	gated := arenatest.Setup{Map: arenatest.Map(60, 30, arenatest.Object{Class: "gate", X: 16, Y: 10, W: 0.6, H: 6, Open: true})}
	var stalling arenatest.Setup
	stalling.Server.Hitches = []link.Outage{{Start: 5 * time.Second, Length: 400 * time.Millisecond}}
	for want, c := range map[string]struct {
		setup arenatest.Setup
		story func(d *desk)
	}{
		"a bump with Bo went differently on the server": {story: func(d *desk) {
			bo := d.Enter("Bo", "")
			d.Rules.Place(bo.Seat(), home.Add(east.Scale(-1.1)))
			d.Run(3 * time.Second)
			bo.Press(game.Input{Dash: true})
		}},
		"a gate had just changed, and only the server knew": {gated, func(d *desk) {
			d.me.Press(game.Input{Move: east})
			d.Await("the run-up", 5*time.Second, func() bool { return d.Body(d.me).At.X > 14.9 })
			d.Rules.SetGate(0, false)
		}},
		"the game's rules had just acted on you, and only the server knew": {story: func(d *desk) {
			d.Rules.Shove(d.me.Seat(), east, physics.Vec{})
		}},
		"the server had stalled for a moment": {stalling, func(d *desk) {
			d.me.Press(game.Input{Move: east})
			d.Await("a correction", 6*time.Second, func() bool { return len(d.me.View.Corrections) > 0 })
		}},
		"Bo's touch went differently on the server": {arenatest.Setup{Rotation: arenatest.Stages(t, game.Football)[:1]}, func(d *desk) {
			bo := d.Enter("Bo", "")
			d.Rules.Roll(physics.Vec{X: 20, Y: 10.5}, physics.Vec{})
			d.Rules.Place(bo.Seat(), physics.Vec{X: 18.7, Y: 10.5})
			d.Rules.Place(d.me.Seat(), physics.Vec{X: 20, Y: 14})
			d.Run(3 * time.Second)
			bo.Press(game.Input{Move: east})
		}},
	} {
		t.Run(want, func(t *testing.T) {
			atDesk(t, c.setup, "rtt=280ms", func(d *desk) {
				c.story(d)
				d.Run(time.Second)
				d.click("Status")
				if got := strings.Join(d.texts(), " "); !strings.Contains(got, "out of place: "+want) {
					d.t.Errorf("the screen says %q, want %q in it", got, want)
				}
				wantCorrectionsKept(d)
			})
		})
	}
}

// wantCorrectionsKept checks that a clip names the same culprits as the client did.
func wantCorrectionsKept(d *desk) {
	culprits := func(f *core.Frame) (list []core.Culprit) {
		for _, c := range slices.Concat(f.Corrections, f.PropCorrections) {
			list = append(list, c.Culprit)
		}
		return list
	}
	var file bytes.Buffer
	if err := replay.SaveFrames(&file, replay.Meta{Game: game.New(), Setup: d.history.Last().Setup}, d.history); err != nil {
		d.t.Fatal(err)
	}
	r, err := replay.Read(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err != nil {
		d.t.Fatal(err)
	}
	got := culprits(overlay.History(r.Frames(time.Hour, time.Hour, 0)).Last())
	if want := culprits(d.history.Last()); !slices.Equal(got, want) {
		d.t.Errorf("the clip has the culprits %v, want %v", got, want)
	}
	if words := r.Info().Game.Schema.Refusals[game.RefusedEmpty]; words == "" {
		d.t.Error("the clip has no words for a refusal")
	}
}
