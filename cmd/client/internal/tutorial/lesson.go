package tutorial

import (
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/physics"
)

// step is a part of the lesson.
type step int

const (
	moving step = iota
	firing
	dashing
	lagging
	asking // for the overlay
	explaining
	stepCount
)

const (
	beaconRadius = 1.6 // metres
	// praiseTime is for how long a step stays on show once it is done.
	praiseTime = 900 * time.Millisecond
	// The bad link is felt for at least leastLag, and for mostLag if it has caused no correction.
	leastLag, mostLag = 10 * time.Second, 15 * time.Second
)

// badLink is the overlay's preset "awful".
var badLink, _ = link.Parse("awful") // the name is a constant

// Moment is what the lesson goes by on one frame.
type Moment struct {
	Frame       *netcode.Frame
	Scene       *game.Scene
	OverlayOpen bool
}

// Lesson follows what the player does. It keeps the time of the match's frames, so it stands still under the menu.
type Lesson struct {
	client *netcode.Client
	link   *link.Link

	step        step
	now, began  time.Duration // began is when the step began
	doneAt      time.Duration // zero until the step is done
	kills       int           // the player's, when the step began
	corrections uint64        // the id of the newest, when the step began
	dashWait    float64       // on the last frame
}

// New starts the lesson in a match on the server that [Configure] describes, which a client has joined over a link.
func New(client *netcode.Client, l *link.Link) *Lesson { return &Lesson{client: client, link: l} }

// Follow takes in a frame, and goes on to the next step when it is time.
func (l *Lesson) Follow(m Moment) {
	l.now = m.Frame.At
	me := m.Scene.Me()
	if me == nil {
		return
	}
	switch {
	case l.doneAt == 0 && l.achieved(m, me):
		l.doneAt = l.now
	case l.doneAt != 0 && (l.now-l.doneAt >= praiseTime || l.step >= lagging):
		l.next(m)
	}
	l.dashWait = me.DashWait
}

func (l *Lesson) achieved(m Moment, me *game.Player) bool {
	switch l.step {
	case moving:
		return me.At.Dist(beacon) < beaconRadius
	case firing:
		return m.Scene.Score(me.Seat).Kills > l.kills
	case dashing:
		const jump = 0.3 // more than a correction can change the wait by
		return me.DashWait > l.dashWait+jump
	case lagging:
		felt := l.now - l.began
		return felt >= mostLag || felt >= leastLag && lastCorrection(m.Frame) > l.corrections
	case asking:
		return m.OverlayOpen
	default:
		return false
	}
}

func (l *Lesson) next(m Moment) {
	l.step++
	l.began = l.now
	l.doneAt = 0
	l.kills = m.Scene.Score(m.Scene.Seat).Kills
	l.corrections = lastCorrection(m.Frame)
	if l.step == lagging {
		_, _ = l.client.Request(game.Ready(true)) // if this is lost the dummy stands still, and the step ends by its time
		l.link.Configure(badLink)
	}
}

// lastCorrection returns the id of the newest correction. The ids count up from 1.
func lastCorrection(f *netcode.Frame) uint64 {
	if len(f.Corrections) == 0 {
		return 0
	}
	return f.Corrections[len(f.Corrections)-1].ID
}

// target returns the place that the step is about, if there is one.
func (l *Lesson) target(scene *game.Scene) (place physics.Vec, found bool) {
	const anyDistance = 100
	dummy := scene.Neighbour(anyDistance)
	switch {
	case l.doneAt != 0:
	case l.step == moving:
		return beacon, true
	case l.step == firing && dummy != nil:
		return dummy.At, true
	}
	return physics.Vec{}, false
}
