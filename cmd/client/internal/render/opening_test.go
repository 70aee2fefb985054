package render

import (
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
)

// onlooker is a player whose screen a test reads.
type onlooker struct {
	player  *nettest.Player
	history overlay.History
	arena   Arena
}

func joinAndLook(w *nettest.World) *onlooker {
	o := &onlooker{arena: Arena{Audience: Audience{Keys: &controls.Keys{}}}}
	player := w.Join(netcode.ClientConfig{}, link.Config{})
	o.player = player
	player.FrameRate = 20
	player.OnFrame = func(*netcode.View) {
		if player.Live() {
			o.history = o.history.Add(player.Client.Capture())
		}
	}
	return o
}

// screen draws what the player sees now.
func (o *onlooker) screen() *paint.Canvas {
	var c paint.Canvas
	c.Reset(1280, 720, 1)
	o.arena.Show(o.history.Last().Model.(*game.World), o.history)
	o.arena.Screen(&c, c.Bounds())
	return &c
}

// sees reports whether the screen has the goal of a free-for-all, and whether it points at the player's ship.
func (o *onlooker) sees() (goal, pointed bool) {
	for _, label := range o.screen().Labels() {
		goal = goal || strings.Contains(label.Text, "Shoot everyone else: the most kills win.")
	}
	_, pointed = arrival(&o.arena.view)
	return goal, pointed
}

func TestARoundOpensWithItsGoalAndArrowsAtTheShipAlsoForALatecomer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		options := match.Defaults()
		options.Bots = 0
		options.Round = 12 * time.Second
		config, err := match.Host(netcode.ServerConfig{Log: slog.New(slog.DiscardHandler)}, options)
		if err != nil {
			t.Fatal(err)
		}
		w := nettest.New(t, 1, config)
		check := func(who string, o *onlooker, want bool) {
			t.Helper()
			if goal, pointed := o.sees(); goal != want || pointed != want {
				t.Errorf("%s sees the goal: %t, and arrows: %t; want %t", who, goal, pointed, want)
			}
		}
		first := joinAndLook(w)
		w.Run(time.Second)
		check("the first player, at the start,", first, true)
		w.Run(goalTime)
		late := joinAndLook(w)
		w.Run(time.Second)
		check("the first player, in mid-round,", first, false)
		check("the latecomer", late, true)
		for first.arena.Scene.Round.Number < 2 && first.history.Last().At < time.Minute {
			w.Run(time.Second / 2)
			first.sees()
		}
		check("the first player, in the next round,", first, true)
	})
}

func TestEveryModeHasAGoal(t *testing.T) {
	for _, mode := range game.Modes() {
		if art.OfMode(mode).Goal == "" {
			t.Errorf("the art of %v has no Goal", mode)
		}
	}
}

func TestTheGoalNamesAScoreLimit(t *testing.T) {
	v := view{}
	v.Frame = &netcode.Frame{}
	v.Scene = &game.Scene{}
	v.Scene.Round.Mode = game.CaptureTheFlag
	v.Scene.Evening.ScoreLimit = 3
	if got, want := goalLine(&v), "Bring their flag to yours: the first to 3 captures wins."; got != want {
		t.Errorf("the goal is %q, want %q", got, want)
	}
}

func TestTheLobbyNamesEveryModeOfTheRotation(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		options := match.Defaults()
		options.Bots = 0
		options.WarmUp = true
		options.Rotation = arenatest.Stages(t, game.Teams, game.Football, game.CaptureTheFlag)
		config, err := match.Host(netcode.ServerConfig{Log: slog.New(slog.DiscardHandler)}, options)
		if err != nil {
			t.Fatal(err)
		}
		w := nettest.New(t, 1, config)
		o := joinAndLook(w)
		w.Run(2 * time.Second)
		o.sees()
		got := eveningPlan(&o.arena.view)
		for _, mode := range []game.Mode{game.Teams, game.Football, game.CaptureTheFlag} {
			if strings.Count(got, mode.Title()) != 1 {
				t.Errorf("the lobby says %q, want %q in it once", got, mode.Title())
			}
		}
	})
}

func TestAdviceFadesWhileItWouldHideAPlayer(t *testing.T) {
	inAWarmUp(t, 0, func(t *testing.T, _ *nettest.World, o *onlooker) {
		c, v := o.screen(), &o.arena.view
		me := v.At(v.Scene.Me().At)
		style := paint.Plain(14, paint.Amber)
		for away, wantFaded := range map[float64]bool{0: true, 200: false} {
			v.drawAdvice("advice", paint.Rect{X: me.X - 100, Y: me.Y - 20 + away, W: 200, H: 40}, 10, style)
			label := c.Labels()[len(c.Labels())-1]
			if faded := label.Style.Colour != style.Colour; label.Text != "advice" || faded != wantFaded {
				t.Errorf("%g below the player the label is %+v, want it faded: %t", away, label, wantFaded)
			}
		}
	})
}
