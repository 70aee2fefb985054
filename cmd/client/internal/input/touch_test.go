package input

import (
	"math"
	"testing"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

func TestAimIsHelpedMildlyAndOnlyTowardAFoeWhoIsDrawn(t *testing.T) {
	const degree = math.Pi / 180
	floor, err := level.Parse(arenatest.Map(40, 20, arenatest.Object{Class: "spawn", X: 2, Y: 2}))
	if err != nil {
		t.Fatal(err)
	}
	eye := physics.Vec{X: 10, Y: 10}
	at := func(degrees, metres float64) physics.Vec {
		return eye.Add(physics.Heading(degrees * degree).Scale(metres))
	}
	for name, c := range map[string]struct {
		other game.Player
		want  float64 // degrees
	}{
		"nearly on them":   {game.Player{At: at(2, 6)}, 2},
		"a little off":     {game.Player{At: at(-7, 6)}, -3},
		"well off":         {game.Player{At: at(9, 6)}, 0},
		"in shadow":        {game.Player{At: at(2, 6), Shadowed: true}, 0},
		"off the screen":   {game.Player{At: at(2, 12)}, 0},
		"on the same side": {game.Player{At: at(2, 6), Team: game.Blue}, 0},
	} {
		c.other.Seat = 2
		scene := &game.Scene{World: game.NewWorld(floor), Seat: 1, Eye: eye, Scores: []game.Score{{Seat: 1, Team: game.Blue}}}
		scene.Players = []game.Player{{Seat: 1, At: eye, Team: game.Blue}, c.other}
		camera := paint.Camera{Area: paint.Rect{W: 400, H: 400}, Centre: paint.Point(eye), Zoom: 22}
		if got := aimHelp(Picture{Scene: scene, Camera: camera}, 0) / degree; math.Abs(got-c.want) > 1e-6 {
			t.Errorf("%s: the aim turns by %.2f°, want %g°", name, got, c.want)
		}
	}
}
