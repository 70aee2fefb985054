package typed_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// In tetherball, players stand still and swat a ball. It is the game of "A contested prop" in docs/netcode-reference.md.

type (
	swatter struct {
		typed.Particle
		Swat typed.WindUp `net:"max=1"` // 1 if it will meet the ball
	}
	swing struct {
		Aim  float64 `net:"max=4,sticky"`
		Swat bool    `net:"trigger"`
	}
)

const swatTicks, swatReach, tetherRadius = 12, 3.0, 0.4

var (
	tether   = typed.New[swing]("tetherball/1")
	swatters = typed.Kind[swatter](tether, "swatter", schema.Avatar)
	tethered = typed.Kind[struct{ typed.Body }](tether, "ball", schema.Prop, typed.Count(1), typed.Contested(),
		typed.Solid(physics.Def{Shape: physics.Circle(tetherRadius), Mass: 1}))
)

func init() { typed.JudgeAsSeen(tether, tethered, swatReach+tetherRadius, 1) }

func tetherball() *netcode.Game {
	return tether.Game(netcode.Game{
		NewModel:   func([]byte) (netcode.Model, error) { return &court{World: tether.Physics(), swats: swats{}}, nil },
		InputDelay: netcode.InputDelay{Max: 50 * time.Millisecond},
		KickWord:   "swat",
	})
}

type swats map[schema.Seat]netcode.Trace

type court struct {
	*rigid.World
	swats swats // of the last Move
}

func (c *court) Trace(items []netcode.Item, seat schema.Seat, input schema.Input) netcode.Trace {
	return c.CastAtContested(items, seat, physics.Heading(tether.Unpack(input).Aim).Scale(swatReach))
}

func (c *court) Move(step *netcode.Step) {
	ball := step.State.Find(tethered.IDAt(0))
	for e, s := range swatters.All(step.State) {
		meets, acts := s.Swat.Advance()
		if acts && meets == 1 {
			c.Push(ball, physics.Vec{X: 10})
			step.Touch(e.ID, ball.ID)
		}
		if in, _ := tether.Input(step, e.Owner); in.Swat {
			c.press(step, e, ball)
		}
	}
	c.Step(step, func(*netcode.Step, *schema.Entity) physics.Vec { return physics.Vec{} })
}

func (c *court) press(step *netcode.Step, e, ball *schema.Entity) {
	input, _ := step.Input(e.Owner)
	items := netcode.AppendItems(nil, tetherball().Schema, step.State, step.State, 0)
	step.PlaceAsSeen(items, e.Owner)
	trace := c.Trace(items, e.Owner, input)
	c.swats[e.Owner] = trace
	step.Touch(e.ID, ball.ID)
	var meets int32
	if trace.Hit == ball.ID {
		meets = 1
	}
	swatters.Of(e).Swat.Start(swatTicks, meets)
}

type umpire struct {
	netcode.BaseRules
	room *netcode.Room
}

func (u umpire) Join(seat schema.Seat) {
	swatters.Spawn(u.room, seat, swatter{Particle: typed.ParticleAt(physics.Vec{X: -2 * float64(seat)})})
}

func (u umpire) Tick(fired []*netcode.Verdict) {
	for _, v := range fired {
		v.Trace = u.room.Model().(*court).swats[v.Shooter]
	}
}

// serve puts a new ball somewhere, moving.
func (u umpire) serve(at, velocity physics.Vec) {
	ball := struct{ typed.Body }{typed.Launch(at, velocity)}
	u.room.State().Put(tethered.Make(tethered.IDAt(0), 0, uint8(u.room.State().Tick), ball))
}

// rally runs a story with a player who can reach the origin, and one who watches. Both are 150 ms away.
func rally(t *testing.T, settings netcode.Settings, story func(w *nettest.World, u umpire, player, watcher *nettest.Player)) {
	synctest.Test(t, func(t *testing.T) {
		var u umpire
		w := nettest.New(t, 1, netcode.ServerConfig{Game: tetherball(), Strict: true, NewRules: func(room *netcode.Room) netcode.Rules {
			u = umpire{room: room}
			u.serve(physics.Vec{}, physics.Vec{})
			return u
		}})
		var players [2]*nettest.Player
		for i := range players {
			players[i] = w.Join(netcode.ClientConfig{Settings: settings}, link.Config{RTT: 150 * time.Millisecond})
			w.Run(3 * time.Second)
		}
		story(w, u, players[0], players[1])
	})
}

func TestWindUpShowsAtOnceAndSparesOthersACorrection(t *testing.T) {
	for settings, corrections := range map[netcode.Settings]int{{}: 0, {NoWindUps: true}: 1} {
		rally(t, settings, func(w *nettest.World, _ umpire, player, watcher *nettest.Player) {
			player.Input = tether.Pack(swing{Swat: true})
			frames := player.View.Stats.Frames
			w.Await("a frame", time.Second, func() bool { return player.View.Stats.Frames > frames })
			me, _ := swatters.Read(player.View.Item(swatters.ID(1)))
			if delay := player.View.Stats.InputDelay; me.Swat.Left() != swatTicks || delay < 45*time.Millisecond {
				t.Errorf("a frame after the press %d ticks are left, with a delay of %v; want %d and 50 ms", me.Swat.Left(), delay, swatTicks)
			}
			w.Run(time.Second)
			if got := watcher.View.PropCorrections; len(got) != corrections || watcher.View.Item(tethered.IDAt(0)).At().X < 5 {
				t.Errorf("with %+v the ball had the corrections %+v, want it to fly with %d", settings, got, corrections)
			}
		})
	}
}

func TestPullIsJudgedAgainstThePropThatWasSeen(t *testing.T) {
	for settings, want := range map[netcode.Settings]core.Why{{}: core.WhyPropHit, {NoSight: true}: core.WhyRewindLimit} {
		rally(t, settings, func(w *nettest.World, u umpire, player, _ *nettest.Player) {
			u.serve(physics.Vec{Y: -10}, physics.Vec{Y: 15})
			w.Await("the ball to pass", time.Second, func() bool { return player.View.Item(tethered.IDAt(0)).At().Y > 0.05 })
			player.Input = tether.Pack(swing{Swat: true})
			w.Run(time.Second)
			if shot := player.View.Shots[0]; shot.Seen.Hit == 0 || shot.Verdict.Why() != want {
				t.Errorf("with %+v a swat that was seen as %+v is %v, want %v", settings, shot.Seen, shot.Verdict.Why(), want)
			}
			got := core.Narrator{Game: tetherball(), Reader: 1}.Explain(&player.View.Shots[0])
			if !strings.HasPrefix(got, "Your swat hit the ball") {
				t.Errorf("got the sentence %q, want the game's own words in it", got)
			}
		})
	}
}

func TestTechniquesThatCannotWorkAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*netcode.Game){
		"the input delay must be from 0 to 100ms, not 1s":                    func(g *netcode.Game) { g.InputDelay.Max = time.Second },
		"a wind-up names a field that the schema does not have":              func(g *netcode.Game) { g.WindUps[0].Field = 9 },
		"each control of a Sight must be a Pulse with a Scale":               func(g *netcode.Game) { g.Sight = &core.Sight{Reach: 1} },
		"a Sight needs a Reach above zero, and a Doubt that is not negative": func(g *netcode.Game) { g.Sight = &core.Sight{Controls: 2} },
	} {
		g := tetherball()
		spoil(g)
		if got := fmt.Sprint(g.Validate()); got != want {
			t.Errorf("got the error %q, want %q", got, want)
		}
	}
}

// A wind-up acts so many ticks after its start, with the number that it was given.
func ExampleWindUp() {
	var punch typed.WindUp
	punch.Start(3, 40)
	for punch.Left() > 0 {
		fmt.Println(punch.Advance())
	}
	// Output:
	// 0 false
	// 0 false
	// 40 true
}
