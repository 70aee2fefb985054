package art

import (
	"maps"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/physics"
)

// booth is two real clients on a slow link, and what the first of them hears.
type booth struct {
	*arenatest.Arena
	t         *testing.T
	me, other *arenatest.Player
	heard     []Cue
}

// counts says how often each sound was heard, by name.
type counts map[string]int

var home, east = physics.Vec{X: 10, Y: 10}, physics.Vec{X: 20, Y: 10}

// inBooth plays a story that starts with the listener at home and the other player to the east.
func inBooth(t *testing.T, setup arenatest.Setup, objects []arenatest.Object, story func(b *booth)) {
	t.Parallel()
	setup.Map = arenatest.Map(40, 30, objects...)
	arenatest.Play(t, setup, func(t *testing.T, a *arenatest.Arena) {
		b := &booth{Arena: a, t: t, me: a.Enter("me", "rtt=150ms"), other: a.Enter("other", "")}
		a.Rules.Place(b.me.Seat(), home)
		a.Rules.Place(b.other.Seat(), east)
		var e Ear
		b.me.Watch = func() {
			f := b.me.Client.Capture()
			b.heard = append(b.heard, e.Hear(f, &b.me.Scene)...)
			b.heard = append(b.heard, e.Hear(f, &b.me.Scene)...) // a frame that is shown twice sounds once
		}
		b.hears("nothing happening", time.Second, nil)
		story(b)
	})
}

// hears lets time pass, and checks and returns all that was heard since the last call.
func (b *booth) hears(what string, d time.Duration, want counts) (heard []Cue) {
	b.t.Helper()
	b.Run(d)
	got := counts{}
	for _, c := range b.heard {
		got[c.Sound.Name]++
	}
	if !maps.Equal(got, want) {
		b.t.Fatalf("%s: heard %v, want %v", what, got, want)
	}
	heard, b.heard = b.heard, nil
	return heard
}

func fire(at physics.Vec) game.Input { return game.Input{Fire: true, Target: at} }

func TestACorrectionBetweenAShotAndItsConfirmationGivesOneSound(t *testing.T) {
	inBooth(t, arenatest.Setup{}, nil, func(b *booth) {
		b.me.Press(game.Input{Fire: true, Target: east, Dash: true})
		b.Rules.Shove(b.me.Seat(), physics.Vec{Y: 1}, physics.Vec{})
		b.hears("before the server knows", 50*time.Millisecond, counts{"own shot": 1, "dash": 1})
		b.Await("the correction", time.Second, func() bool { return len(b.me.View.Corrections) > 0 })
		if len(b.me.Shots) > 0 {
			b.t.Fatal("the verdict came before the correction")
		}
		b.hears("the confirmation", time.Second, counts{"hit": 1})
	})
}

func TestAFightIsHeardOnceFromBothEnds(t *testing.T) {
	inBooth(t, arenatest.Setup{}, nil, func(b *booth) {
		b.other.Press(fire(home))
		b.hears("being hit", time.Second, counts{"other shot": 1, "hurt": 1})
		b.Rules.Kill(b.me.Seat(), b.other.Seat())
		b.hears("dying", time.Second, counts{"death": 1})
		b.hears("coming back", 3*time.Second, counts{"spawn": 1})
		b.Rules.Kill(b.other.Seat(), b.me.Seat())
		b.hears("a kill", time.Second, counts{"kill": 1})
		b.hears("the other coming back", 3*time.Second, counts{"spawn": 1})
	})
}

func TestShotsArePannedAndFadeWithDistance(t *testing.T) {
	inBooth(t, arenatest.Setup{}, nil, func(b *booth) {
		from := func(x float64) Cue {
			b.Rules.Place(b.other.Seat(), physics.Vec{X: x, Y: 10})
			b.Run(200 * time.Millisecond)
			b.other.Press(fire(physics.Vec{X: x, Y: 30}))
			return b.hears("a miss", 500*time.Millisecond, counts{"other shot": 1})[0]
		}
		left, right, far := from(2), from(20), from(38)
		if left.Left < 2*left.Right || right.Right < 2*right.Left || far.Right > 0.7*right.Right {
			b.t.Errorf("from the left %v, from the right %v, from far to the right %v", left, right, far)
		}
	})
}

func TestAShadowedPlayerIsHeardOnlyWhenTheyShoot(t *testing.T) {
	objects := []arenatest.Object{{Class: "wall", X: 11, Y: 10, W: 0.6, H: 16}, {Class: "ammo", X: 12, Y: 8}}
	for name, want := range map[string]counts{"fog": nil, "clear": {"dash": 1, "pickup": 1}} {
		fog := name == "fog"
		t.Run(name, func(t *testing.T) {
			inBooth(t, arenatest.Setup{Fog: fog}, objects, func(b *booth) {
				b.Rules.Place(b.other.Seat(), physics.Vec{X: 12, Y: 10})
				b.Run(200 * time.Millisecond)
				b.other.Press(fire(east))
				b.hears("a shot", 1500*time.Millisecond, counts{"other shot": 1})
				p := b.me.Scene.Player(b.other.Seat())
				if p == nil || p.Shadowed != fog {
					t.Fatalf("want the other sent, and shadowed by fog alone: %+v", p)
				}
				b.other.Press(game.Input{Dash: true, Aim: physics.Vec{Y: -1}.Angle()})
				b.hears("a dash over a pickup", time.Second, want)
			})
		})
	}
}

func TestAnEmptyGunClicksAtOnceAndAReloadingOneDoesNot(t *testing.T) {
	inBooth(t, arenatest.Setup{}, nil, func(b *booth) {
		for range 2*game.MaxAmmo - 1 {
			b.me.Press(fire(physics.Vec{X: 10, Y: -9}))
			b.Run(350 * time.Millisecond)
		}
		b.hears("a magazine", time.Second, counts{"own shot": game.MaxAmmo})
		b.me.Press(fire(east))
		b.hears("an empty gun", 50*time.Millisecond, counts{"refusal": 1})
		b.hears("its verdict", time.Second, nil)
	})
}

func TestRequestsSoundWhenTheyAreSettled(t *testing.T) {
	inBooth(t, arenatest.Setup{}, nil, func(b *booth) {
		ask := func(p *arenatest.Player, kind uint8, target int32) {
			if _, err := p.Client.Request(arenatest.Request(kind, target)); err != nil {
				b.t.Fatal(err)
			}
		}
		ask(b.me, game.RequestBuy, 0)
		b.hears("asking", 100*time.Millisecond, nil)
		b.hears("a refusal", time.Second, counts{"refusal": 1})
		b.Rules.Place(b.other.Seat(), home.Add(physics.Vec{X: 1.5}))
		b.Rules.Kill(b.other.Seat(), b.me.Seat())
		b.Rules.Place(b.other.Seat(), home.Add(physics.Vec{X: 1.5}))
		b.hears("a kill", time.Second, counts{"kill": 1})
		ask(b.me, game.RequestClaim, int32(b.me.Scene.Caches[0].ID))
		ask(b.me, game.RequestGive, int32(b.other.Seat()))
		b.hears("a claim and a gift", time.Second, counts{"coin": 2})
		ask(b.other, game.RequestGive, int32(b.me.Seat()))
		b.hears("a gift in return", time.Second, counts{"coin": 1})
	})
}

func TestWhatHappenedDuringAStallIsNotHeardAfterIt(t *testing.T) {
	objects := []arenatest.Object{{Class: "gate", X: 30, Y: 20, W: 1, H: 4}, {Class: "switch", X: 30, Y: 5}}
	inBooth(t, arenatest.Setup{}, objects, func(b *booth) {
		act := func(open bool) {
			b.Rules.SetGate(0, open)
			b.other.Press(fire(physics.Vec{X: 20, Y: 30}))
		}
		act(true)
		b.hears("a gate and a shot", time.Second, counts{"gate": 1, "other shot": 1})
		b.me.Stall(2 * time.Second)
		act(false)
		b.hears("the same, 2 s late", 3*time.Second, nil)
	})
}

func TestTheEndOfARoundSoundsOnceAcrossAResume(t *testing.T) {
	inBooth(t, arenatest.Setup{Round: 7 * time.Second}, nil, func(b *booth) {
		b.Await("the end", 5*time.Second, func() bool { return b.me.Scene.Round.Over })
		b.hears("the end", 300*time.Millisecond, counts{"result": 1})
		b.me.ChangeAddress()
		b.Await("the resume", 5*time.Second, func() bool { return b.me.View.Stats.Resumes == 1 })
		b.hears("the resume", time.Second, nil)
	})
}

func TestAGrenadeIsHeardWhenItIsThrownAndWhenItGoesOff(t *testing.T) {
	inBooth(t, arenatest.Setup{}, nil, func(b *booth) {
		b.me.Press(game.Input{Use: game.Weapons()[1], Target: east})
		b.hears("a throw", 100*time.Millisecond, counts{"throw": 1})
		b.hears("its blast", 2*time.Second, counts{"blast": 1, "hit": 1})
	})
}

func TestTheFootballIsHeardWhenItIsStruckAndWhenItIsIn(t *testing.T) {
	t.Parallel()
	setup := arenatest.Setup{Rotation: arenatest.Stages(t, game.Football)}
	arenatest.Play(t, setup, func(t *testing.T, a *arenatest.Arena) {
		b := &booth{Arena: a, t: t, me: a.Enter("me", "")}
		a.Await("the kick-off", 10*time.Second, func() bool { return b.me.Scene.Round.Hold == 0 })
		var e Ear
		b.me.Watch = func() { b.heard = append(b.heard, e.Hear(b.me.Client.Capture(), &b.me.Scene)...) }
		b.hears("a ball at rest", time.Second, nil)
		goal := b.me.Scene.World.Level.Goals[0]
		inward := goal.Back.Unit()
		a.Rules.Roll(goal.Mouth().Sub(inward.Scale(2)), inward.Scale(5))
		b.hears("a touch", 200*time.Millisecond, counts{"kick": 1})
		a.Await("the goal", 2*time.Second, func() bool { return len(b.heard) > 0 })
		b.hears("the goal", 0, counts{"goal": 1})
	})
}

func TestAWindUpIsHeardOnTheFrameAfterItsPressAndByOthers(t *testing.T) {
	arenatest.PlayFootball(t, arenatest.Setup{}, func(t *testing.T, a *arenatest.Arena) {
		b := &booth{Arena: a, t: t, me: a.Enter("me", "rtt=150ms"), other: a.Enter("other", "rtt=150ms")}
		ball := physics.Vec{X: 20, Y: 10.5}
		a.Rules.Roll(ball, physics.Vec{})
		a.Place(b.me, physics.Vec{X: 17, Y: 10.5})
		var e Ear
		b.me.Watch = func() { b.heard = append(b.heard, e.Hear(b.me.Client.Capture(), &b.me.Scene)...) }
		b.hears("a ball at rest", time.Second, nil)
		b.other.Press(fire(ball))
		b.hears("another's kick from too far", time.Second, counts{"wind-up": 1, "swish": 1})
		b.me.Press(fire(ball))
		a.AwaitFrame(b.me)
		b.hears("the frame after a press", 0, counts{"wind-up": 1})
		b.hears("the kick", 400*time.Millisecond, counts{"kick": 1})
		a.Rules.Roll(physics.Vec{X: 20, Y: 4}, physics.Vec{}) // or it would be heard to bounce
		a.Run(time.Second)
		b.heard = nil
		b.me.Press(game.Input{Dash: true})
		a.AwaitFrame(b.me)
		b.hears("the frame after the press for a dash", 0, counts{"wind-up": 1})
		b.hears("the dash", 400*time.Millisecond, counts{"dash": 1})
	})
}
