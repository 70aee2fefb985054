package render

import (
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
)

// inAWarmUp runs a test a second after a player has joined a warm-up, in a room that bots fill to a number.
func inAWarmUp(t *testing.T, bots int, test func(t *testing.T, w *nettest.World, o *onlooker)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		options := match.Defaults()
		options.Bots = bots
		options.WarmUp = true
		config, err := match.Host(netcode.ServerConfig{Log: slog.New(slog.DiscardHandler)}, options)
		if err != nil {
			t.Fatal(err)
		}
		w := nettest.New(t, 1, config)
		o := joinAndLook(w)
		*o.arena.Keys, _ = controls.ParseKeys(input.Actions(), nil)
		w.Run(time.Second)
		test(t, w, o)
	})
}

func TestTheLobbyNamesTheControlsOnlyForANewcomer(t *testing.T) {
	inAWarmUp(t, 0, func(t *testing.T, _ *nettest.World, o *onlooker) {
		for _, newcomer := range []bool{true, false} {
			o.arena.Newcomer = newcomer
			var lines []string
			for _, label := range o.screen().Labels() {
				lines = append(lines, label.Text)
			}
			got := strings.Join(lines, " ")
			if strings.Contains(got, "Fly with W A S D") != newcomer || strings.Contains(got, "Learn to play") != newcomer {
				t.Errorf("the screen says %q; want the controls and the lesson in it: %t", got, newcomer)
			}
		}
	})
}

func TestTheOverlaysLabelsKeepOffTheLobby(t *testing.T) {
	inAWarmUp(t, 0, func(t *testing.T, _ *nettest.World, o *onlooker) {
		c := o.screen()
		title := c.Labels()[slices.IndexFunc(c.Labels(), func(l paint.Label) bool { return strings.HasPrefix(l.Text, "Lobby") })]
		var callout overlay.Callout
		callout.Label = "a label"
		callout.Colour = paint.Pink
		callout.Spot.At.X, callout.Spot.At.Y = o.arena.Camera.ToWorld(title.Box.Centre())
		overlay.New(o.arena.OverlayConfig()).DrawCallouts(c, o.arena.Camera, o.history.Last(), callout)
		lobby := paint.Rect{X: title.Box.Centre().X - 220, Y: title.Box.Y, W: 440, H: 90}
		label := c.Labels()[len(c.Labels())-1]
		if label.Text != callout.Label || lobby.Holds(label.Box.Centre()) {
			t.Errorf("the last label is %+v, want the callout's, outside %v", label, lobby)
		}
	})
}

func TestTheKillsOfAWarmUpLeaveTheFeedWhenItEnds(t *testing.T) {
	inAWarmUp(t, game.MaxPlayers, func(t *testing.T, w *nettest.World, o *onlooker) {
		namesInFeed := func() (names int) {
			for _, label := range o.screen().Labels() {
				if o.arena.hud.strip.Holds(label.Box.Centre()) && label.Style.Align == paint.Left {
					names++
				}
			}
			return names
		}
		for namesInFeed() == 0 && o.history.Last().At < time.Minute {
			w.Run(time.Second / 2)
		}
		if namesInFeed() == 0 {
			t.Fatal("the feed has had no kill in a minute of the warm-up")
		}
		if _, err := o.player.Client.Request(game.Ready(true)); err != nil {
			t.Fatal(err)
		}
		w.Run(2 * time.Second)
		names := namesInFeed()
		if round := o.arena.Scene.Round; names != 0 || round.Hold == 0 {
			t.Errorf("the feed has %d names in the round %+v, want none in a countdown", names, round)
		}
	})
}
