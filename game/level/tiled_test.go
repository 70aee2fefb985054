package level_test

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/physics"
)

// The file is as Tiled 1.8.2 exported it, with a template detached. It has tile and image layers, offset groups, a
// text among the walls, a hidden layer, and tile objects that are flipped, centred, or take their class from the tile.
func TestARealExportIsReadAsTiledDrawsIt(t *testing.T) {
	data, err := os.ReadFile("testdata/workshop.tmj")
	if err != nil {
		t.Fatal(err)
	}
	l, at := parse(t, string(data)), func(x, y float64) physics.Vec { return physics.Vec{X: x, Y: y} }
	floor := []string{
		"....................",
		"...#..###..###....#.",
		"...#....#....#......",
		"...#....#....#......",
		"....................",
	}
	for y, row := range floor {
		for x, tile := range row {
			if solid := l.Clearance(at(float64(x)+0.5, float64(y)+0.5)) <= 0; solid != (tile == '#') {
				t.Errorf("tile %d, %d: solid is %t", x, y, solid)
			}
		}
	}
	for what, ok := range map[string]bool{
		"name and size": l.Name == "Workshop" && l.Size == at(20, 12),
		"walls":         len(l.Walls) == 4,
		"gate":          len(l.Gates) == 1 && l.Gates[0].Open && l.Gates[0].Pose.At == at(15.5, 7.5) && l.Gates[0].Size == at(1, 3),
		"switch":        slices.Equal(l.Switches, []level.Switch{{At: at(13, 8)}}),
		"spawn":         slices.Equal(l.Spawns, []physics.Vec{at(2, 6)}),
		"pickups":       slices.Equal(l.Pickups, []level.Pickup{{At: at(4, 8), Health: true}, {At: at(6, 8)}}),
		"crate":         slices.Equal(l.Props, []level.Prop{{Pose: physics.Pose{At: at(257.5/32, 257.5/32)}}}),
	} {
		if !ok {
			t.Errorf("wrong %s in %+v", what, l)
		}
	}
	for name, text := range map[string]string{
		"saved on Windows":     "\ufeff" + strings.ReplaceAll(string(data), "\n", "\r\n"),
		"with Tiled 1.9's key": strings.ReplaceAll(string(data), `"type":`, `"class":`),
	} {
		if !reflect.DeepEqual(parse(t, text), l) {
			t.Errorf("%s, it is another map", name)
		}
	}
}
