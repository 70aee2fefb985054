package lab

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/physics"
)

// Viewpoint says whose picture a pane shows.
type Viewpoint uint8

// The viewpoints.
const (
	AdasScreen = Viewpoint(Ada)
	BosScreen  = Viewpoint(Bo)
	Server     = BosScreen + 1
)

// Player returns whose screen it is, unless it is the server's truth.
func (v Viewpoint) Player() (p Player, ok bool) { return Player(v), v != Server }

// Run says which of a comparison's two runs a pane is from.
type Run uint8

// The runs.
const (
	Only Run = iota // nothing is being compared
	On
	Off
)

// Pane is one picture of the moment on show.
type Pane struct {
	From    Viewpoint
	Run     Run
	World   *game.World
	History overlay.History
	Trail   Trail
}

// Trail is where a pane has lately had Bo. It is empty unless his motion is the subject.
type Trail struct {
	Drawn     []physics.Vec // in each frame
	Snapshots []physics.Vec // in each snapshot that was the newest in some frame
}

// trailSpan is how far back a trail reaches.
const trailSpan = time.Second

// Panes returns the three pictures, from left to right. Those of a comparison are one viewpoint with the technique off
// and on, and then a second viewpoint.
func (l *Lab) Panes() [3]Pane {
	on, off := l.shown()
	if !l.paired() {
		return [3]Pane{l.pane(on, AdasScreen, Only), l.pane(on, Server, Only), l.pane(on, BosScreen, Only)}
	}
	from, other := l.Technique().seenFrom, Server
	if from == Server {
		other = AdasScreen
	}
	return [3]Pane{l.pane(off, from, Off), l.pane(on, from, On), l.pane(on, other, On)}
}

// Trails reports whether panes have trails.
func (l *Lab) Trails() bool { return l.circling || l.paired() && l.Technique().trail }

// CloseUp returns the place on the map that the panes should magnify, if there is one.
func (l *Lab) CloseUp() (at physics.Vec, ok bool) { return circleCentre, l.circling }

func (l *Lab) pane(r *record, from Viewpoint, run Run) Pane {
	h := r.truth
	if p, ok := from.Player(); ok {
		h = r.screens[p]
	}
	pane := Pane{From: from, Run: run, World: r.world, History: h.Until(l.Moment())}
	if l.Trails() && from != BosScreen {
		pane.Trail = r.trail(pane.History)
	}
	return pane
}

func (r *record) trail(h overlay.History) (t Trail) {
	body := r.read(h).Player(r.seats[Bo])
	if body == nil {
		return t
	}
	for _, f := range h.Recent(trailSpan) {
		if it := f.Item(body.ID); it != nil {
			t.Drawn = append(t.Drawn, physics.Vec(it.At()))
		}
		i := slices.IndexFunc(f.Bodies, func(b core.Body) bool { return b.ID == body.ID })
		if i >= 0 && f.Bodies[i].Authoritative.Known {
			t.Snapshots = append(t.Snapshots, physics.Vec(f.Bodies[i].Authoritative.At))
		}
	}
	return Trail{slices.Compact(t.Drawn), slices.Compact(t.Snapshots)}
}
