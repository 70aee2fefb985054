package tanks_test

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/physics"
)

// sighting is a shell in one frame.
type sighting struct {
	netcode.Item
	frame           int64
	predicted, past float64
}

// track notes each frame's shells on a player's screen.
func track(p *player) *[]sighting {
	var seen []sighting
	p.watch = func(v *netcode.View) {
		for it := range shells.Drawn(v.Items) {
			seen = append(seen, sighting{*it, v.Stats.Frames, v.Predicted, v.Interpolated})
		}
	}
	return &seen
}

// strides returns the least and the greatest move along x from frame to frame, in multiples of a shell's own.
func strides(t *testing.T, seen []sighting) (least, most float64) {
	t.Helper()
	least, most = math.Inf(1), math.Inf(-1)
	for i := 1; i < len(seen); i++ {
		equal(t, "frames from one sighting to the next", seen[i].frame-seen[i-1].frame, 1)
		stride := (seen[i].At().X - seen[i-1].At().X) / (shellSpeed / 60.0)
		least, most = min(least, stride), max(most, stride)
	}
	return least, most
}

func TestOwnShellIsDrawnAtOnceAndInEveryFrameOfItsLife(t *testing.T) {
	for _, over := range []string{"lan", "rtt=150ms", "mobile"} {
		t.Run(over, func(t *testing.T) {
			play(t, field{Half: 100}, nil, func(t *testing.T, m *match) {
				ada := m.enter(over, 0, 0)
				seen, before := track(ada), ada.View.Stats.Frames
				ada.press(input{Fire: true})
				m.Run(3 * time.Second)
				equal(t, "frames until it was drawn", (*seen)[0].frame-before, 1)
				within(t, "frames in which it was drawn", float64(len(*seen)), 117, 123)
				least, most := strides(t, *seen)
				within(t, "the least stride", least, 0, 1)
				within(t, "the greatest stride", most, 0.99, 1.1)
				equal(t, "sounds", count(fired.All(ada.events)), 1)
				equal(t, "the verdict", ada.View.Shots[0].Verdict.Why(), core.WhyLaunched)
			})
		})
	}
}

func TestAnothersShellLeavesItsShooterAndArrivesWhereItHits(t *testing.T) {
	play(t, field{Half: 100}, nil, func(t *testing.T, m *match) {
		ada, bo := m.enter("rtt=150ms", -30, -4), m.enter("rtt=150ms", 0, 0)
		ada.press(input{Drive: 1, Turn: 1})
		m.Run(600 * ms)
		seen, shooter := track(bo), physics.Vec{}
		watch := bo.watch
		bo.watch = func(v *netcode.View) {
			watch(v)
			if len(*seen) == 1 {
				shooter = bo.sees(ada)
			}
		}
		ada.press(input{Drive: 1, Fire: true, Aim: ada.sees(bo).Sub(ada.sees(ada)).Angle()})
		m.Run(2 * time.Second)

		first, last := (*seen)[0], (*seen)[len(*seen)-1]
		within(t, "metres from its shooter when first drawn", physics.Vec(first.At()).Dist(shooter), 0, 0.6)
		least, most := strides(t, (*seen)[:len(*seen)-1]) // its last frame has it where its last tick did
		within(t, "the least stride", least, 0.9, 1.1)
		within(t, "the greatest stride", most, 1, 2.05)
		within(t, "metres from the player when last drawn", physics.Vec(last.At()).Len(), 0.5, 1.5)
		equal(t, "armour", tanks.For(m.state(), bo.seat()).Armour, 2)

		hit := bo.View.Shots[0].Verdict
		within(t, "ticks from its last frame to the hit", float64(hit.Tick)-last.predicted, 0, 2)
		equal(t, "the shooter's verdict", ada.View.Shots[1].Verdict.ID, hit.ID)
		recorded := m.stop()[0]
		equal(t, "the recorded verdict", recorded.Shots()[1].Explain(recorded.Game), "Player's shell hit Player 2")
	})
}

func TestRefusedShellFadesOutAndTheNextIsNotDoubled(t *testing.T) {
	play(t, field{Half: 100}, nil, func(t *testing.T, m *match) {
		ada := m.enter("rtt=600ms", 0, 0)
		seen := track(ada)
		// Only the server knows that the gun is not ready for the first of two pulls.
		ada.press(input{Fire: true})
		m.Run(200 * ms)
		tanks.For(m.state(), ada.seat()).Reload = 15
		m.Run(200 * ms)
		ada.press(input{Fire: true})
		m.Run(1500 * ms)

		lives := map[uint8][]sighting{}
		for _, s := range *seen {
			lives[s.Life] = append(lives[s.Life], s)
		}
		equal(t, "shells drawn", len(lives), 2)
		refused, next := lives[(*seen)[0].Life], lives[(*seen)[len(*seen)-1].Life]
		for _, life := range [][]sighting{refused, next} {
			least, most := strides(t, life)
			within(t, "the least stride", least, 0, 1.05)
			within(t, "the greatest stride", most, 0.95, 1.1)
		}
		within(t, "how far the refused one had faded when last drawn", refused[len(refused)-1].Fade, 0.9, 1)
		equal(t, "sounds", count(fired.All(ada.events)), 2)
		equal(t, "the first verdict", ada.View.Shots[0].Verdict.Refusal, "reloading")
	})
}

func TestShellBouncesOffAThinWallOnceThoughACorrectionMovesTheMoment(t *testing.T) {
	play(t, field{Half: 100, Wall: 4}, nil, func(t *testing.T, m *match) {
		ada := m.enter("rtt=400ms", 0, 0)
		seen := track(ada)
		ada.press(input{Fire: true, Aim: 0.5})
		m.Run(150 * ms)
		tanks.For(m.state(), ada.seat()).SetAt(physics.Vec{X: -1.5})
		m.Run(1500 * ms)
		equal(t, "bounces heard", count(bounced.All(ada.events)), 1)
		got := slices.MaxFunc(*seen, func(a, b sighting) int {
			return cmp.Compare(a.At().X, b.At().X)
		}).Values[0]
		within(t, "the furthest x", got, 3.4, 4)
		equal(t, "shells in flight", count(shells.All(m.state())), 1)
		for _, s := range shells.All(m.state()) {
			within(t, "its heading after the bounce", s.Velocity().Angle(), math.Pi-0.501, math.Pi-0.499)
		}
	})
}

func TestShellThatIsThoughtToHitStaysDrawnUntilItTurnsOutToMiss(t *testing.T) {
	play(t, field{Half: 100}, nil, func(t *testing.T, m *match) {
		ada, bo := m.enter("rtt=150ms", 0, 0), m.enter("lan", 6, 0)
		seen := track(ada)
		ada.press(input{Fire: true})
		m.Run(250 * ms)
		tanks.For(m.state(), bo.seat()).SetAt(physics.Vec{X: 6, Y: 3})
		m.Run(time.Second)
		least, _ := strides(t, *seen)
		within(t, "the least stride", least, 0, 0)
		within(t, "the last x", (*seen)[len(*seen)-1].At().X, 30, 40)
	})
}

func TestFramesAndClipsHaveAShellPredictedAndAuthoritative(t *testing.T) {
	play(t, field{Half: 100}, nil, func(t *testing.T, m *match) {
		ada := m.enter("rtt=150ms", 0, 0)
		var frames []*netcode.Frame
		ada.watch = func(*netcode.View) { frames = append(frames, ada.Client.Capture()) }
		ada.press(input{Fire: true})
		m.Run(time.Second)
		var clip bytes.Buffer
		equal(t, "saving", replay.SaveFrames(&clip, replay.Meta{Game: m.Config().Game, Setup: ada.View.Setup}, frames), nil)
		r, err := replay.Read(bytes.NewReader(clip.Bytes()), int64(clip.Len()))
		equal(t, "reading", err, nil)
		bodies := r.Frames(800*ms, 0, 0)[0].Bodies
		b := bodies[slices.IndexFunc(bodies, func(b core.Body) bool { return b.Kind == shells.Index() })]
		within(t, "metres that the prediction is ahead", b.Predicted.At.X-b.Authoritative.At.X, 4, 7)
	})
}

func TestTorqueTurnsATankAndItsFlagIsDrawnOnItOnEveryScreen(t *testing.T) {
	play(t, field{Half: 100}, nil, func(t *testing.T, m *match) {
		ada, near, far := m.enter("rtt=150ms", -3, 8), m.enter("rtt=150ms", 4, 11), m.enter("rtt=150ms", 0, -40)
		carried := 0
		for _, p := range []*player{ada, near, far} {
			picked := false // it takes a tick to get there
			p.watch = func(v *netcode.View) {
				for it, f := range flags.Drawn(v.Items) {
					if f.Carrier != 0 && picked {
						carried++
						if off := it.At().Dist(v.Item(f.Carrier.ID()).At()); off > 0.01 {
							t.Errorf("seat %d has the flag %.2f m from its carrier", p.seat(), off)
						}
					}
					picked = f.Carrier != 0
				}
			}
		}
		ada.press(input{Drive: 1})
		m.Run(2 * time.Second)
		ada.press(input{Drive: 1, Turn: 1})
		m.Run(time.Second)
		within(t, "frames with the flag carried", float64(carried), 300, 540)
		within(t, "the tank's spin", tanks.For(m.state(), ada.seat()).Spin(), 1.8, 2.1)
	})
}

func TestMineShowsAtOnceToItsLayerAndNeverToTheOtherTeam(t *testing.T) {
	play(t, field{Half: 100}, nil, func(t *testing.T, m *match) {
		ada, bo, mate := m.enter("rtt=150ms", 0, 0), m.enter("rtt=150ms", -6, 0), m.enter("rtt=150ms", 0, 20)
		bo.watch = func(v *netcode.View) { equal(t, "mines that the enemy sees", count(mines.Drawn(v.Items)), 0) }
		ada.press(input{Lay: true, Drive: 1})
		m.Run(20 * ms)
		ada.watch = func(v *netcode.View) { equal(t, "mines that its layer sees", count(mines.Drawn(v.Items)), 1) }
		m.Run(3 * time.Second)
		equal(t, "mines that a team-mate sees", count(mines.Drawn(mate.View.Items)), 1)
		ada.watch = nil
		bo.press(input{Drive: 1})
		m.Await("the mine to go off", 3*time.Second, func() bool { return tanks.For(m.state(), bo.seat()).Armour == 2 })
	})
}
