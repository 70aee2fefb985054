package dispute_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/dispute"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/physics"
)

const lossy = "rtt=120ms,jitter=15ms,loss=8%"

// arena is the game of most of these tests.
var arena = game.New()

// seed differs from run to run, since each test holds for any. A failure prints it.
func seed() uint64 { return rand.Uint64N(1000) }

// window does for a real client what a game's window does.
type window struct {
	*dispute.Client
	player   *nettest.Player
	consent  bool
	history  []*core.Frame
	outcomes []string

	t     *testing.T
	world *nettest.World
}

func follow(t *testing.T, world *nettest.World, definition host.Game, p *nettest.Player) *window {
	w := &window{Client: definition.Disputes(p.Client), player: p, consent: true, t: t, world: world}
	before := p.OnFrame
	p.OnFrame = func(view *core.View) {
		if before != nil {
			before(view)
		}
		w.history = append(w.history, p.Client.Capture())
		for w.frame().At-w.history[0].At > 10*time.Second {
			w.history = w.history[1:]
		}
		w.outcomes = append(w.outcomes, w.Update(w.history, w.consent)...)
	}
	world.Await("a frame", time.Second, func() bool { return len(w.history) > 0 })
	return w
}

func (w *window) frame() *core.Frame { return w.history[len(w.history)-1] }

// mark returns the server's refusal, if any.
func (w *window) mark() string {
	w.t.Helper()
	had := len(w.outcomes)
	if err := w.Mark(w.frame()); err != nil {
		w.t.Fatal(err)
	}
	w.world.Await("the outcome of a mark", 5*time.Second, func() bool { return len(w.outcomes) > had })
	return w.outcomes[had]
}

// dispute marks a moment, and returns the newest dispute.
func (w *window) dispute() dispute.Entry {
	w.t.Helper()
	had := len(w.Entries())
	if refusal := w.mark(); refusal != "" {
		w.t.Fatalf("the mark was refused: %s", refusal)
	}
	w.world.Await("the dispute to be listed", 5*time.Second, func() bool { return len(w.Entries()) > had })
	return w.Entries()[had]
}

func (w *window) isReady(id uint64) bool {
	return slices.ContainsFunc(w.Entries(), func(e dispute.Entry) bool { return e.ID == id && e.Ready })
}

func (w *window) fetch(id uint64) *dispute.Fetch {
	w.t.Helper()
	f := w.Fetch(id)
	w.world.Await("the download", 20*time.Second, func() bool { return f.Poll(w.frame()) })
	return f
}

// watch waits until a dispute is offered, and downloads it.
func (w *window) watch(id uint64) *dispute.Moment {
	w.t.Helper()
	w.world.Await("the dispute to be offered", 30*time.Second, func() bool { return w.isReady(id) })
	f := w.fetch(id)
	if f.Err != nil {
		w.t.Fatal(f.Err)
	}
	return f.Moment
}

// contestant is a player of the arena with a window.
type contestant struct {
	*arenatest.Player
	*window
}

func enter(t *testing.T, a *arenatest.Arena, name, over string, at physics.Vec) contestant {
	p := a.Enter(name, over)
	a.Rules.Place(p.Seat(), at)
	return contestant{p, follow(t, a.World, match.UsualGame(), p.Player)}
}

// duel seats Ada and Bo, and has her hit him.
func duel(t *testing.T, a *arenatest.Arena, over string) (ada, bo contestant) {
	ada = enter(t, a, "Ada", over, physics.Vec{X: 10, Y: 10})
	bo = enter(t, a, "Bo", over, physics.Vec{X: 16, Y: 10})
	a.Run(2 * time.Second)
	shootAt(a, ada, bo)
	return ada, bo
}

// shootAt fires until a shot has hit, since a lossy link may lose a pull.
func shootAt(a *arenatest.Arena, shooter, target contestant) {
	had := len(target.Shots)
	for i := 0; i < 5 && len(target.Shots) == had; i++ {
		shooter.Press(game.Input{Fire: true, Target: shooter.Drawn(target.Player)})
		a.Run(time.Second)
	}
}

func wantScreens(t *testing.T, m *dispute.Moment, shooters, targets bool) {
	t.Helper()
	got := [2]bool{m.Screens[0] != nil, m.Screens[1] != nil}
	if want := [2]bool{shooters, targets}; got != want {
		t.Fatalf("whether there is the shooter's screen and the target's: got %v, want %v", got, want)
	}
}
