package game_test

import (
	"math"
	"testing"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

func TestMovementIsOneOfSixteenDirectionsWhateverItsLength(t *testing.T) {
	packed := map[schema.Input]bool{}
	for degrees := range 360 {
		way := physics.Heading(float64(degrees) * math.Pi / 180)
		packed[game.Input{Move: way}.Pack()], packed[game.Input{Move: way.Scale(1e6)}.Pack()] = true, true
	}
	if len(packed) != 16 || packed[game.Input{}.Pack()] {
		t.Errorf("got %d inputs, want 16 that all differ from standing still", len(packed))
	}
}

func TestWildInputPacksWithinItsControls(t *testing.T) {
	for _, x := range []float64{math.NaN(), math.Inf(1), -1e300, -7} {
		v := physics.Vec{X: x, Y: x}
		packed := game.Input{Move: v, Aim: x, Fire: true, Target: v}.Pack()
		for i, c := range game.New().Schema.Controls {
			if packed[i] < c.Min || packed[i] > c.Max {
				t.Errorf("%g packs %s as %d", x, c.Name, packed[i])
			}
		}
	}
}
