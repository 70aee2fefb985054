package lab

import (
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/physics"
)

// viewpoint says whose picture a pane shows.
type viewpoint uint8

const (
	adasScreen   = viewpoint(Ada)
	bosScreen    = viewpoint(Bo)
	serversTruth = bosScreen + 1
)

// player returns whose screen it is, unless it is the server's truth.
func (v viewpoint) player() (p Player, ok bool) { return Player(v), v != serversTruth }

// run says which of a comparison's two runs a pane is from.
type run uint8

const (
	onlyRun run = iota // nothing is being compared
	onRun
	offRun
)

// view is one picture of the moment on show.
type view struct {
	from    viewpoint
	run     run
	history overlay.History
	later   overlay.History // what has been scrubbed back over
	// Where the pane has lately had Bo. These are empty unless his motion is the subject.
	drawn, snapshots []physics.Vec
}

// views returns the three pictures, from left to right. Those of a comparison are one viewpoint with the technique off
// and on, and then a second viewpoint.
func (b *bench) views() [3]view {
	on, off := b.shown()
	if !b.paired() {
		return [3]view{b.view(on, adasScreen, onlyRun), b.view(on, serversTruth, onlyRun), b.view(on, bosScreen, onlyRun)}
	}
	from, other := adasScreen, serversTruth
	if b.technique() == LagCompensation { // the difference is in what the server makes of a shot
		from, other = other, from
	}
	return [3]view{b.view(off, from, offRun), b.view(on, from, onRun), b.view(on, other, onRun)}
}

// trails reports whether panes have trails.
func (b *bench) trails() bool {
	return b.guide != nil && b.guide.lesson.Trails || b.paired() && b.technique().showsInTrail()
}

func (b *bench) view(r *Record, from viewpoint, of run) view {
	h := r.Truth
	if p, ok := from.player(); ok {
		h = r.Screens[p]
	}
	v := view{from: from, run: of, history: h.Until(b.moment())}
	v.later = h[len(v.history):]
	if b.trails() && from != bosScreen {
		v.drawn, v.snapshots = r.Trail(v.history)
	}
	return v
}
