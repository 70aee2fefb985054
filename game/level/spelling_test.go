package level_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/physics"
)

// wantMap fails unless a map opens with an area of wall, and with each of the warnings. Given none, it must have none.
func wantMap(t *testing.T, text string, area float64, warnings ...string) *level.Level {
	t.Helper()
	l, report, err := level.Check([]byte(text))
	if err != nil {
		t.Fatalf("%v, in %.300s", err, text)
	}
	if got := l.SolidArea(); math.Abs(got-area) > 0.01 {
		t.Errorf("got %g m² of wall, want %g, in %.300s", got, area, text)
	}
	warned := strings.Join(report.Warnings, "\n")
	if len(warnings) == 0 && warned != "" {
		t.Errorf("got the warnings %q, want none, in %.300s", warned, text)
	}
	for _, want := range warnings {
		if strings.Count(warned, want) != 1 {
			t.Errorf("got the warnings %q, want %q once, in %.300s", warned, want, text)
		}
	}
	if _, err := level.Parse(l.Compact()); err != nil {
		t.Errorf("a player would refuse it: %v", err)
	}
	return l
}

func TestPickupInAWallIsLeftOutAndTheWallsStay(t *testing.T) {
	const warning = "so it is left out (at tile "
	inJSON := wantMap(t, string(fieldCase(t, "pickup-in-a-painted-wall.tmj")), 40, warning+"20, 10)")
	inXML := wantMap(t, tmx(cell("walls", 1)+`<objectgroup><object type="ammo" x="25" y="35"/></objectgroup>`), 1, warning+"2, 3)")
	if n := len(inJSON.Pickups) + len(inXML.Pickups); n != 0 {
		t.Errorf("got %d pickups, want none", n)
	}
}

func TestObjectOfAnUnknownClassGoesByItsLayer(t *testing.T) {
	wantMap(t, string(fieldCase(t, "classed-walls.tmx")), 12, `no class "Brick"`)
	const rock = `<object type="Rock" x="20" y="20" width="20" height="20"/>`
	wantMap(t, tmx(`<objectgroup name="Obstacles">`+rock+`</objectgroup>`), 4, "counts as a wall")
	wantMap(t, tmx(`<objectgroup name="Scenery">`+rock+`</objectgroup>`), 0, "so it is left out", "has no walls")
	l := wantMap(t, tmx(`<objectgroup name="spawns"><object type="PlayerStart" x="20" y="20"/></objectgroup>`), 0, "counts as a spawn")
	if len(l.Spawns) != 2 {
		t.Errorf("got the spawns %v, want two", l.Spawns)
	}
}

func TestThinShapesOnPaintedTilesAreMerged(t *testing.T) {
	const polygon = `<polygon points="0,0 16,0 16,4 0,4"/>`
	for _, shape := range []string{polygon, `<polygon points="0,0 8,0.5 16,0 16,4 0,3.7"/>`, `<polyline points="4,2 12,2"/>`} {
		text := strings.Replace(string(fieldCase(t, "fence-polygon.tmx")), polygon, shape, 1)
		if l := wantMap(t, text, 180, "(first at tile 2, 1)"); len(l.Walls) != 10 {
			t.Errorf("with %s, got %d walls, want 10", shape, len(l.Walls))
		}
	}
}

func TestPassageThatAShipJamsInIsNamed(t *testing.T) {
	wantMap(t, string(fieldCase(t, "one-tile-corridors.tmx")), 128, "widen those at tile 2, 1; tile 6, 1")
	walls := func(top, gap int) string {
		return tmx(fmt.Sprintf(`<objectgroup name="walls"><object x="30" y="%d" width="10" height="10"/><object x="%d" y="%[1]d" width="10" height="10"/></objectgroup>`, top, 40+gap))
	}
	wantMap(t, walls(40, 10), 2, "widen those at tile 4, 4")
	wantMap(t, walls(10, 20), 2, "widen those at tile 3, 0") // along the edge
	wantMap(t, walls(40, 20), 2)
	wantMap(t, walls(40, 2), 2)
}

func TestPlacesOnAnInfiniteMapAreNamedAsTiledShowsThem(t *testing.T) {
	text := string(fieldCase(t, "infinite-position.tmx"))
	if _, err := level.Parse([]byte(text)); err == nil || !strings.HasSuffix(err.Error(), "(at tile 5, 5)") {
		t.Errorf("got %v, want a fault at tile 5, 5", err)
	}
	text = strings.Replace(text, `x="88" y="88"><point/></object>`, `x="0" y="0"/><object type="ammo" x="-312" y="-152"/>`, 1)
	text = strings.Replace(text, `x="64" y="64"`, `x="-272" y="-160"`, 1)
	wantMap(t, text, 20, "left out (at tile -20, -10)", "; tile -18, -8")
}

func property(name, value string) string {
	return fmt.Sprintf(`<properties><property name=%q value=%q/></properties>`, name, value)
}

func TestTruthValuesMeanTheSameInEachSpellingOrAreNamed(t *testing.T) {
	tile := func(layer, name, value string) string {
		return tmx(`<tileset firstgid="1"><tile id="0">` + property(name, value) + `</tile></tileset>` + cell(layer, 1))
	}
	gateIsOpen := func(value string) bool {
		gate := `<objectgroup><object type="gate" x="30" y="30" width="10" height="30">` + property("Open", value) + `</object></objectgroup>`
		return wantMap(t, tmx(gate), 0).Gates[0].Open
	}
	for yes, no := range map[string]string{"true": "false", "True": "False", "TRUE": " FALSE ", "1": "0", "yes": "no"} {
		wantMap(t, tile("world", "Collides", yes), 1)
		wantMap(t, tile("walls", "solid", no), 0, "has no walls")
		if !gateIsOpen(yes) || gateIsOpen(no) {
			t.Errorf("a gate is open with %q: %t, and with %q: %t; want true and false", yes, gateIsOpen(yes), no, gateIsOpen(no))
		}
	}
	wantMap(t, tile("world", "collides", "wahr"), 0, `collides is "wahr", and must be true or false`)
	wantMap(t, tile("world", "collision", "true"), 0, `"collision" makes it solid, name that collides`)
	wantMap(t, tile("world", "blocked", "true"), 0, `"blocked" makes it solid, name that collides`)
}

func TestMapThatAnEarlierReleaseOpenedStillOpensWithItsWalls(t *testing.T) {
	// The first release passed over painted tiles, and over an object that has only a name.
	gids := make([]uint32, 400)
	gids[5*20+5] = 1
	painted := `{"type":"tilelayer","name":"walls","width":20,"height":20,"data":[` + csv(gids) + `]},`
	first := func(layers string, objects ...string) string {
		return layered(painted + layers + `{"objects":[` + strings.Join(append(objects, block, spawn), ",") + `]}`)
	}
	wantMap(t, first("", `{"type":"crate","x":55,"y":55}`), 5, "so it is left out (at tile 5, 5)")
	wantMap(t, first("", `{"type":"spawn","x":55,"y":55}`), 5, "so it is left out (at tile 5, 5)")
	wantMap(t, first(`{"type":"tilelayer","name":"grass","width":20,"height":20,"data":[1]},`), 5, `"grass": it has 1 tiles`)
	l := wantMap(t, first("", `{"name":"wall","x":0,"y":0,"width":30,"height":40}`), 17, "players start at tile 3, 1")
	if want := (physics.Vec{X: 3.5, Y: 1.5}); len(l.Spawns) != 1 || l.Spawns[0] != want {
		t.Errorf("got the spawns %v, want %v", l.Spawns, want)
	}
	wantMap(t, first("", `{"name":"wall","width":200,"height":200}`), 4, "as the first release did")

	// The second passed over an object of an unknown class.
	second := func(side int) string {
		return tmx(cell("walls", 1) + fmt.Sprintf(`<objectgroup name="walls"><object type="Brick" x="%d" y="%[1]d" width="%d" height="%[2]d"/></objectgroup>`, 100-side, side))
	}
	wantMap(t, second(20), 5, "players start at")
	wantMap(t, second(100), 1, "objects of an unknown class are left out")
}

func TestMapAndTheFilesThatItNamesAreReadInUTF16(t *testing.T) {
	utf16 := func(text string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + text)
		return encoded
	}
	inner := `<tileset firstgid="1" source="half.tsx"/>` + cell("walls", 1) + `<objectgroup><object template="block.tx" x="50" y="50"/></objectgroup>`
	l, report, err := load(t, utf16(tmx(inner)), "half.tsx", utf16("<tileset "+halfTile),
		"block.tx", utf16(`<template><object type="wall" width="20" height="10"/></template>`))
	if err != nil {
		t.Fatal(err)
	}
	if got := l.SolidArea(); math.Abs(got-2.5) > 0.01 {
		t.Errorf("got %g m² of wall, with the warnings %q; want 2.5", got, report.Warnings)
	}
}

func TestRefusalComesWithTheWarningThatExplainsIt(t *testing.T) {
	_, _, err := load(t, `<map width="10" height="10" tilewidth="10" tileheight="10"><objectgroup><object template="spawn.tx"/></objectgroup></map>`)
	if want := `warning: the template "spawn.tx" cannot be read`; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}
