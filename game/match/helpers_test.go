package match_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/physics"
)

const (
	ms   = time.Millisecond
	tick = time.Second / game.TickRate
	// topSpeed is where thrust balances damping and rounding, in metres a second.
	topSpeed = 7.86
)

var east, west, south = vec(1, 0), vec(-1, 0), vec(0, 1)

type (
	arena  = arenatest.Arena
	player = arenatest.Player
	object = arenatest.Object
)

func vec(x, y float64) physics.Vec { return physics.Vec{X: x, Y: y} }

// field is a match on a floor of 100 by 40 m, bare but for the objects.
func field(objects ...object) arenatest.Setup {
	return arenatest.Setup{Seed: 1, Map: arenatest.Map(100, 40, objects...)}
}

// play runs a story beside the other tests.
func play(t *testing.T, setup arenatest.Setup, story func(*testing.T, *arena)) {
	t.Helper()
	t.Parallel()
	arenatest.Play(t, setup, story)
}

// long skips a test that would take too long under the race detector.
func long(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("a long run")
	}
}

// enter brings in a player at rest at a point, with nothing on their record.
func enter(a *arena, over string, at physics.Vec) *player {
	p := a.Enter("player", over)
	place(a, p, at)
	return p
}

// place starts a new life at a point, and clears the player's record once they have seen it.
func place(a *arena, p *player, at physics.Vec) {
	a.Rules.Place(p.Seat(), at)
	a.Run(300*ms + 2*p.Link.Config().RTT)
	p.Events, p.Corrections, p.Shots = nil, nil, nil
}

// truth returns a living player as the server has them.
func truth(t *testing.T, a *arena, p *player) game.Player {
	t.Helper()
	body := a.Truth().Player(p.Seat())
	if body == nil {
		t.Fatalf("seat %d is dead", p.Seat())
	}
	return *body
}

// drawn returns where one player's screen shows another.
func drawn(viewer, p *player) physics.Vec { return viewer.Scene.Player(p.Seat()).At }

// frame waits for the player's next frame.
func frame(a *arena, p *player) {
	frames := p.View.Stats.Frames
	a.Await("a frame", time.Second, func() bool { return p.View.Stats.Frames > frames })
}

// shoot pulls the trigger, and waits for the verdict.
func shoot(a *arena, p *player, target physics.Vec) netcode.Shot {
	p.Press(game.Input{Fire: true, Target: target})
	return verdict(a, p)
}

func verdict(a *arena, p *player) netcode.Shot {
	n := len(p.Shots)
	a.Await("a verdict", 5*time.Second, func() bool { return len(p.Shots) > n })
	return p.Shots[n]
}

func events(p *player, kind uint8) []netcode.Event {
	return slices.DeleteFunc(slices.Clone(p.Events), func(e netcode.Event) bool { return e.Kind != kind })
}

// trail is where something was drawn, frame by frame.
type trail []physics.Vec

// follow records where one player's screen shows another, from the last frame on.
func follow(viewer, p *player) *trail {
	path := &trail{drawn(viewer, p)}
	viewer.Watch = func() { *path = append(*path, drawn(viewer, p)) }
	return path
}

// steps returns the least and the greatest move in a direction from one frame to the next.
func (path trail) steps(way physics.Vec) (least, most float64) {
	least, most = math.Inf(1), math.Inf(-1)
	for i := 1; i < len(path); i++ {
		step := path[i].Sub(path[i-1]).Dot(way)
		least, most = min(least, step), max(most, step)
	}
	return least, most
}

// furthest returns the greatest x.
func (path trail) furthest() float64 {
	x := math.Inf(-1)
	for _, at := range path {
		x = max(x, at.X)
	}
	return x
}

// within logs a figure, and checks that it lies in a range.
func within(t *testing.T, what string, got, lo, hi float64) {
	t.Helper()
	if got >= lo && got <= hi {
		t.Logf("%s: %.4g", what, got)
	} else {
		t.Errorf("%s: %.4g, want %.4g to %.4g", what, got, lo, hi)
	}
}

func millis(ticks float64) float64 { return 1000 * ticks / game.TickRate }
