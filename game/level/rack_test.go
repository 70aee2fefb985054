package level_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/assets"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/physics"
)

// mapForRacks reads a map of 40 by 20 m with a spawn at its left end, and sends it through the compact form.
func mapForRacks(t *testing.T, properties string, objects ...string) (*level.Level, level.Report) {
	t.Helper()
	objects = append(objects, `{"type":"spawn","x":2,"y":2,"point":true}`)
	const file = `{"width":40,"height":20,"tilewidth":1,"tileheight":1,"properties":[%s],"layers":[{"objects":[%s]}]}`
	l, report, err := level.Check(fmt.Appendf(nil, file, properties, strings.Join(objects, ",")))
	if err == nil {
		l, err = level.Parse(l.Compact())
	}
	if err != nil {
		t.Fatal(err)
	}
	return l, report
}

func TestMapPlacesItsOwnWeaponsOrHasNone(t *testing.T) {
	l, report := mapForRacks(t, "",
		`{"type":"weapon","name":"Blue Hook 2","x":5,"y":5,"point":true}`,
		`{"type":"Weapon","name":"by the door","x":9,"y":5,"point":true,"properties":[{"name":"weapon","value":"Bat"}]}`,
		`{"type":"weapon","x":13,"y":5,"point":true}`,
		`{"type":"weapon","x":99,"y":5,"point":true}`)
	want := []level.Rack{{At: physics.Vec{X: 5, Y: 5}, Weapon: "hook"}, {At: physics.Vec{X: 9, Y: 5}, Weapon: "bat"}, {At: physics.Vec{X: 13, Y: 5}}}
	if got := l.RacksInPlay(); !slices.Equal(got, want) || len(report.Warnings) != 1 {
		t.Errorf("got the racks %+v and the warnings %q, want %+v and one about the last", got, report.Warnings, want)
	}
	l, _ = mapForRacks(t, `{"name":"weapons","type":"bool","value":false}`)
	if got := l.RacksInPlay(); len(got) > 0 {
		t.Errorf("a map without weapons has the racks %+v", got)
	}
}

func TestRacksAreFoundOnlyWherePlayersCanGo(t *testing.T) {
	l, _ := mapForRacks(t, "", `{"type":"wall","x":19,"y":0,"width":1,"height":20}`)
	racks := l.RacksInPlay()
	beyond := slices.ContainsFunc(racks, func(r level.Rack) bool { return r.At.X > 19 || l.Clearance(r.At) < level.PlayerRadius })
	if len(racks) != 4 || beyond {
		t.Errorf("got the racks %+v, want four on the open floor left of the wall", racks)
	}
}

func TestSolidObjectOfTheClassWeaponStaysAWall(t *testing.T) {
	l, _ := mapForRacks(t, "", `{"type":"weapon","x":9,"y":9,"width":2,"height":2,"properties":[{"name":"solid","value":true}]}`)
	if len(l.Walls) != 1 || len(l.Racks) > 0 {
		t.Errorf("got %d walls and the racks %+v, want the wall that earlier releases read", len(l.Walls), l.Racks)
	}
}

func TestBuiltInMapsHaveRacksThatFavourNoTeam(t *testing.T) {
	for _, name := range assets.MapNames() {
		data, _ := assets.Map(name)
		l, err := level.Parse(data)
		if err != nil {
			t.Fatal(err)
		}
		racks := l.RacksInPlay()
		var lean float64
		for _, r := range racks {
			lean += r.At.X - l.Size.X/2
		}
		if len(racks) < 3 || max(lean, -lean) > 1 {
			t.Errorf("%s has the racks %+v, which lean %.1f m to the right in all; want at least three, and under 1 m", name, racks, lean)
		}
	}
}
