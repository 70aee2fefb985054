package render_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
)

func TestAPauseBetweenRoundsIsToldWhereTheScoreboardDoesNotCoverIt(t *testing.T) {
	var c paint.Canvas
	c.Reset(800, 450, 1)
	arena := render.Arena{Audience: render.Audience{Keys: &controls.Keys{}}}
	arena.ShowEmpty(arenatest.Stages(t, game.FreeForAll)[0].Map.Level, game.FreeForAll)
	arena.Scene.Round = game.Round{Number: 4, Over: true, Paused: true, Hold: 2}
	arena.Screen(&c, c.Bounds())
	told := slices.DeleteFunc(c.Labels(), func(l paint.Label) bool { return !strings.Contains(l.Text, "server is back") })
	if len(told) != 1 || !arena.Strip.Holds(told[0].Box.Centre()) {
		t.Errorf("the pause is told as %v, want it once, in the strip %v", told, arena.Strip)
	}
}

func TestOnlyThePictureOfWhoeverGotACoinSaysSo(t *testing.T) {
	const giver, receiver, everything = 1, 2, 0
	world := game.NewWorld(arenatest.Stages(t, game.FreeForAll)[0].Map.Level)
	for seat, want := range map[schema.Seat]bool{receiver: true, giver: false, everything: false} {
		var frame netcode.Frame
		frame.Status.Seat = seat
		frame.Events = []netcode.Event{{Kind: game.EventGift, Seat: giver, Among: schema.GroupOf(receiver)}}
		var c paint.Canvas
		c.Reset(1280, 720, 1)
		arena := render.Arena{Audience: render.Audience{Keys: &controls.Keys{}, Recorded: true}}
		arena.Show(world, overlay.History{&frame})
		arena.Screen(&c, c.Bounds())
		got := slices.ContainsFunc(c.Labels(), func(l paint.Label) bool { return strings.Contains(l.Text, "gave you a coin") })
		if got != want {
			t.Errorf("the picture of seat %d tells of a gift: got %v, want %v", seat, got, want)
		}
	}
}
