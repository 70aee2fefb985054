package art

import (
	"slices"
	"testing"

	"github.com/hindsight/hindsight/game"
)

const folder = "cmd/client/internal/art/"

func TestEveryWeaponHasArt(t *testing.T) {
	for _, w := range slices.Concat(game.Weapons(), game.PickupWeapons()) {
		file := folder + w.Name + ".go"
		art := weapons[w.Name]
		switch {
		case art == nil:
			t.Errorf("the weapon %s has no art: write %s, with an init function that calls addWeapon as grenade.go does", w.Name, file)
		case art.Gauge == nil || art.Icon == nil:
			t.Errorf("%s must give the weapon a Gauge and an Icon", file)
		case w != w.Button() && (art.Emblem == nil || art.Colour == 0):
			t.Errorf("%s must give the weapon an Emblem and a Colour, and call addPickup as bat.go does", file)
		}
	}
}

func TestEveryModeHasArt(t *testing.T) {
	for _, m := range game.Modes() {
		file := folder + m.String() + ".go"
		art := modes[m.String()]
		switch {
		case art == nil:
			t.Errorf("the mode %v has no art: write %s, with an init function that calls addMode as teams.go does", m, file)
		case art.Point == "" || len(art.Columns) == 0:
			t.Errorf("%s must give the mode a Point and at least one of its Columns", file)
		}
	}
}
