package fairplay

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// farthestBall is how far the ball's middle may be from the player's for a kick to meet it.
const farthestBall = game.KickReach + level.FootballRadius

// cheat is a modified client. It says whatever a test tells it to of its screen, and delays its input as long as it can in
// every mode.
type cheat struct {
	*player
	a *arena
}

func enterCheat(a *arena, over string) cheat {
	modified := game.New()
	modified.Sight = nil // so the client leaves those controls as they are given
	modified.InputDelay = netcode.InputDelay{Max: core.MaxInputDelay}
	p := a.Start(netcode.ClientConfig{Game: modified, Name: "Mallory"}, over)
	a.Await("the cheat to join", 5*time.Second, p.Live)
	a.Run(2 * time.Second)
	return cheat{p, a}
}

// excuseItsStep lets the audit find that the cheat's step, which reads no sighting, is not the server's. Any other finding fails.
func (c cheat) excuseItsStep(t *testing.T) {
	t.Helper()
	for _, violation := range c.a.TakeViolations() {
		if !strings.Contains(violation, "a client's step is not the server's") {
			t.Error(violation)
		}
	}
}

// claim returns a kick at a target, which says that the screen had the player and the ball at two places.
func claim(self, ball, target physics.Vec) schema.Input {
	seen := core.Sighting{Avatar: core.Point(self), Prop: core.Point(ball)}
	return game.New().WithSighting(game.Input{Fire: true, Target: target}.Pack(), seen)
}

// kick stands the cheat and the ball at rest, sends an input, and returns the ball's velocity once that has had time to act.
func (c cheat) kick(self, ball physics.Vec, input schema.Input) physics.Vec {
	c.a.Rules.Roll(ball, physics.Vec{})
	c.a.Place(c.player, self)
	c.Input = input
	c.a.AwaitVerdict(c.player)
	c.a.Run(250 * ms)
	return c.a.Truth().Football.Velocity
}

func TestClaimedPlacesGiveAKickNoReach(t *testing.T) {
	arenatest.PlayFootball(t, setup{}, func(t *testing.T, a *arena) {
		c := enterCheat(a, "rtt=200ms")
		defer c.excuseItsStep(t)
		self := at(10, 10)
		near, far := at(10+farthestBall-0.01, 10), at(10+farthestBall+0.01, 10)
		if c.kick(self, near, claim(self, near, near)).Len() == 0 {
			t.Fatal("a true claim at the end of the reach did not count")
		}
		for what, lie := range map[string]schema.Input{
			"the ball 3 cm nearer":   claim(self, far.Sub(at(0.03, 0)), far),
			"the ball 1.4 m nearer":  claim(self, far.Sub(at(1.4, 0)), far),
			"itself 1.4 m nearer":    claim(self.Add(at(1.4, 0)), far, far),
			"both in another corner": claim(at(100, 100), at(102, 100), at(102, 100)),
			"nothing":                game.Input{Fire: true, Target: far}.Pack(),
		} {
			if v := c.kick(self, far, lie); v.Len() > 0 {
				t.Errorf("with a claim of %s, a ball 1 cm out of reach was sent off at %v", what, v)
			}
		}
	})
}

func TestClaimedBallCannotBeDraggedOrHitFromTheSide(t *testing.T) {
	arenatest.PlayFootball(t, setup{}, func(t *testing.T, a *arena) {
		c := enterCheat(a, "rtt=200ms")
		defer c.excuseItsStep(t)
		self, ball := at(10, 10), at(11.3, 10)
		for what, lie := range map[string]schema.Input{
			"itself beyond the ball": claim(at(11.5, 10), at(10.2, 10), at(5, 10)),
			"itself beside the ball": claim(at(11.3, 10.9), at(11.3, 9.6), at(11.3, 5)),
			"the ball where it aims": claim(self, at(11.3, 11.4), at(11.3, 11.4)),
		} {
			if v := c.kick(self, ball, lie); v.Len() > 0 {
				t.Errorf("with a claim of %s, a kick that was aimed past the ball sent it off at %v", what, v)
			}
		}
	})
}

// Rink has a round post of 1.6 m, with its middle at 12, 4.4.
func TestKickGoesThroughNoWall(t *testing.T) {
	arenatest.PlayParallel(t, setup{Rotation: arenatest.Stages(t, game.Football)[1:]}, func(t *testing.T, a *arena) {
		c := enterCheat(a, "rtt=200ms")
		defer c.excuseItsStep(t)
		self, ball, aside := at(10.4, 4.4), at(13.7, 4.4), at(0, 1.4)
		lie := claim(self.Add(aside), ball.Add(aside), ball.Add(aside))
		for what, input := range map[string]schema.Input{"the truth": claim(self, ball, ball), "a way past the post": lie} {
			if v := c.kick(self, ball, input); v.Len() > 0 {
				t.Errorf("with a claim of %s, the ball was sent off at %v", what, v)
			}
		}
		if c.kick(self.Add(aside), ball.Add(aside), lie).Len() == 0 {
			t.Error("the same kick did not count where its claim was true")
		}
	})
}

// The cheat keeps an old picture, in which a ball that is rolling away was still within reach, and kicks at that.
func TestOldPictureCountsOnlyWithinASlowFrameAndTheInputDelay(t *testing.T) {
	for over, honest := range map[string]time.Duration{"lan": 50 * ms, "rtt=200ms": 100 * ms} {
		t.Run(over, func(t *testing.T) {
			arenatest.PlayFootball(t, setup{}, func(t *testing.T, a *arena) {
				c := enterCheat(a, over)
				defer c.excuseItsStep(t)
				self, latest := at(8, 10), time.Duration(-1)
				for wait := time.Duration(0); wait < 300*ms; wait += 20 * ms {
					a.Rules.Roll(at(20, 4), physics.Vec{})
					a.Place(c.player, self)
					a.Rules.Roll(at(9.4, 10), at(9, 0))
					ball := func() physics.Vec { return c.Scene.Football.Pose.At }
					a.Await("the ball to near the end of the reach", 2*time.Second, func() bool {
						return ball().Y == 10 && ball().Dist(self) > farthestBall-0.15
					})
					age := c.View.Stats.InputDelay + wait
					c.Stall(wait + 20*ms)
					a.Run(wait)
					c.Client.SetInput(time.Now(), claim(self, ball(), ball()))
					if a.AwaitVerdict(c.player).Verdict.Why() == core.WhyPropHit {
						latest = age
					}
					a.Run(250 * ms)
				}
				// The ball was still in reach for up to a tick after that picture, and the press waits for its own tick.
				arenatest.Within(t, "seconds of age of the oldest picture that counted", latest.Seconds(), 0, (honest + 34*ms).Seconds())
			})
		})
	}
}

func TestSwitchesDoNotHastenAKickOrADash(t *testing.T) {
	for name, settings := range map[string]netcode.Settings{
		"all on":  {},
		"all off": {NoWindUps: true, NoSight: true, NoInputDelay: true},
	} {
		t.Run(name, func(t *testing.T) {
			var kicked, dashed schema.Tick
			var s setup
			nettest.OnTick(&s.Server, func(room *netcode.Room, events []netcode.Event, _ []*netcode.Verdict) {
				for _, e := range events {
					if e.Kind == game.EventKick {
						kicked = e.Tick
					}
				}
				for _, body := range game.PlayerKind.All(room.State()) {
					if body.Dashing > 0 && dashed == 0 {
						dashed = room.State().Tick
					}
				}
			})
			arenatest.PlayFootball(t, s, func(t *testing.T, a *arena) {
				p := a.EnterBehind("rtt=150ms", at(17, 10.5))
				p.Client.Configure(settings)
				p.Press(game.Input{Fire: true, Dash: true, Target: at(20, 10.5)})
				pressed := a.AwaitVerdict(p).Verdict.Tick
				a.Run(time.Second)
				equal(t, "ticks from the press to the kick", kicked-pressed, game.WindUpTicks)
				equal(t, "ticks from the press to the dash", dashed-pressed, game.WindUpTicks)
			})
		})
	}
}

// Among bots, the cheat always claims that the ball lies just before it, or somewhere near, and often from an old picture.
func TestEveryKickThatCountsWasWithinReachInTheLastTenthOfASecond(t *testing.T) {
	const lookBack = 7 // ticks, with that of the press
	var distances []float64
	var seat schema.Seat
	var scene game.Scene
	counted, lost := 0, 0
	s := setup{Seed: 1, Bots: 6}
	nettest.OnTick(&s.Server, func(room *netcode.Room, _ []netcode.Event, verdicts []*netcode.Verdict) {
		for _, v := range verdicts {
			if v.Shooter != seat || v.Kind() != netcode.VerdictRay {
				continue
			}
			if v.Why() != core.WhyPropHit {
				lost++
				continue
			}
			counted++
			nearest := math.Inf(1)
			for _, d := range distances[len(distances)-lookBack:] {
				nearest = min(nearest, d)
			}
			if nearest > farthestBall+0.005 {
				t.Errorf("the kick of tick %d counted, though the ball had come no nearer than %.2f m", v.Tick, nearest)
			}
		}
		scene.Read(room.Model().(*game.World), seat, room.AppendItems(nil))
		if me := scene.Me(); me != nil {
			distances = append(distances, me.At.Dist(scene.Football.Pose.At))
		}
	})
	arenatest.PlayFootball(t, s, func(t *testing.T, a *arena) {
		c := enterCheat(a, "rtt=250ms")
		defer c.excuseItsStep(t)
		seat = c.Seat()
		dice := rand.New(rand.NewPCG(1, 2))
		for range 60 {
			for range 14 { // it hovers about the end of its reach
				toBall := c.Scene.Football.Pose.At.Sub(c.Scene.Eye)
				c.Press(game.Input{Move: toBall.Scale(toBall.Len() - farthestBall)})
				a.Run(50 * ms)
			}
			self, ball := c.Scene.Eye, c.Scene.Football.Pose.At
			nearer := ball.Sub(self).Unit().Scale(1.5 * dice.Float64())
			wait := time.Duration(dice.IntN(200)) * ms
			c.Stall(wait + 20*ms)
			a.Run(wait)
			c.Client.SetInput(time.Now(), claim(self.Add(nearer), ball.Sub(nearer), ball))
		}
		a.Run(time.Second)
		arenatest.Within(t, "kicks that counted", float64(counted), 5, 55)
		arenatest.Within(t, "kicks that did not", float64(lost), 5, 55)
	})
}
