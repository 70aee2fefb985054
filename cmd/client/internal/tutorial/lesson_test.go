package tutorial

import (
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
)

// pupil takes the lesson through a real client and the lesson's server, in virtual time.
type pupil struct {
	*nettest.World
	player  *nettest.Player
	lesson  *Lesson
	scene   game.Scene
	does    func() game.Input
	overlay bool
}

func enrol(t *testing.T, seed uint64) *pupil {
	arena := match.UsualGame()
	options := host.Options{Server: netcode.ServerConfig{Log: slog.New(slog.DiscardHandler)}}
	if err := Configure(&arena, &options); err != nil {
		t.Fatal(err)
	}
	config, err := host.Config(arena, options)
	if err != nil {
		t.Fatal(err)
	}
	p := &pupil{World: nettest.New(t, seed, config), does: idle}
	p.player = p.Join(netcode.ClientConfig{Name: "Ada"}, link.Config{})
	p.lesson = New(p.player.Client, p.player.Link)
	p.player.Pilot = func(*netcode.Client, *netcode.View) schema.Input { return p.does().Pack() }
	p.player.OnFrame = func(v *netcode.View) {
		if match.Read(&p.scene, v) {
			p.lesson.Follow(Moment{Frame: p.player.Client.Capture(), Scene: &p.scene, OverlayOpen: p.overlay})
		}
	}
	return p
}

func idle() game.Input { return game.Input{} }

// takes checks that a step waits for the pupil, and ends once they act.
func (p *pupil) takes(t *testing.T, s step, act func() game.Input) {
	t.Helper()
	p.does = idle
	p.Run(2 * time.Second)
	if p.lesson.step != s || p.lesson.doneAt != 0 {
		t.Fatalf("an idle pupil is at step %d, done at %v; want them to wait at step %d", p.lesson.step, p.lesson.doneAt, s)
	}
	p.does = act
	p.Await("the next step", 10*time.Second, func() bool { return p.lesson.step == s+1 })
}

func TestEachStepWaitsForThePlayerAndTheBadLinkCausesCorrections(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := enrol(t, 1)
		p.takes(t, moving, func() game.Input { return game.Input{Move: beacon.Sub(p.scene.Eye).Unit()} })
		p.takes(t, firing, func() game.Input {
			at, found := p.lesson.target(&p.scene)
			return game.Input{Target: at, Aim: at.Sub(p.scene.Eye).Angle(), Fire: found && p.scene.Me().Reload == 0}
		})
		p.takes(t, dashing, func() game.Input {
			return game.Input{Move: start.Sub(p.scene.Eye).Unit(), Dash: p.scene.Me().DashWait == 0}
		})

		before := lastCorrection(p.player.Client.Capture())
		p.does = idle
		felt := p.Await("the end of the bad link's step", mostLag+time.Second, func() bool { return p.lesson.step == asking })
		corrections, rtt := lastCorrection(p.player.Client.Capture())-before, p.player.View.Stats.RTT
		if felt < leastLag || corrections == 0 || rtt < 200*time.Millisecond {
			t.Errorf("the pupil felt %d corrections and a round trip of %v for %v, want some, about 300ms and at least %v",
				corrections, rtt, felt, leastLag)
		}

		p.takes(t, asking, func() game.Input {
			p.overlay = true
			return idle()
		})
		p.Run(10 * time.Second)
		before = lastCorrection(p.player.Client.Capture())
		p.Await("a correction for the overlay to show", 15*time.Second, func() bool {
			return lastCorrection(p.player.Client.Capture()) > before
		})
		if me := p.scene.Me(); me == nil || me.Health != game.MaxHealth {
			t.Errorf("the pupil ends as %+v, want them unhurt", me)
		}
	})
}
