package level_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/hindsight/hindsight/assets"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/physics"
)

func fieldCase(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata/cases", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// tmx returns a map of 10 by 10 m, at 10 pixels to the metre, with a spawn in its bottom right corner.
func tmx(inner string) string {
	return `<map width="10" height="10" tilewidth="10" tileheight="10">` + inner + `<objectgroup><object type="spawn" x="94" y="94"/></objectgroup></map>`
}

// load writes a map, and files beside it as pairs of a name and a text, and reads it.
func load(t *testing.T, text string, files ...string) (*level.Level, level.Report, error) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "maps")
	for pair := range slices.Chunk(append(files, "map.tmx", text), 2) {
		path := filepath.Join(dir, pair[0])
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(pair[1]), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return level.Load(filepath.Join(dir, "map.tmx"))
}

func TestMapsFromTheField(t *testing.T) {
	for name, c := range map[string]struct {
		solid, pickups, warnings float64
	}{
		"named-not-classed.tmj": {12, 1, 0}, "duplicated-layer.tmj": {16, 0, 0}, "painted.tmx": {14, 0, 0}, "decor-tile.tmj": {6, 0, 1},
		"capsule.tmj": {52.3, 1, 0}, "tile-property.tmj": {0, 0, 0}, "old-properties.tmj": {6, 0, 0},
	} {
		l, report, err := level.Load("testdata/cases/" + name)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if math.Abs(l.SolidArea()-c.solid) > 0.1 || len(l.Pickups) != int(c.pickups) || len(report.Warnings) != int(c.warnings) {
			t.Errorf("%s: %g m² solid, %d pickups, %q; want %v", name, l.SolidArea(), len(l.Pickups), report.Warnings, c)
		}
	}
	if g := parse(t, string(fieldCase(t, "tile-property.tmj"))).Gates; len(g) != 2 || !g[0].Open || !g[1].Open {
		t.Errorf("the gates are %+v", g)
	}
	if name := parse(t, string(fieldCase(t, "old-properties.tmj"))).Name; name != "Yard" {
		t.Errorf("the name is %q", name)
	}
	tiles := `{"tilesets":[{"firstgid":1,"tiles":[` + times(2000, `{"id":1,"properties":[{"name":"note","type":"string","value":"`+strings.Repeat("x", 150)+`"}]}`) + `]}],`
	parse(t, tiles+with()[1:])
}

func packTiles(compression string, gids []uint32) string {
	var packed bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "zlib":
		w = zlib.NewWriter(&packed)
	case "gzip":
		w = gzip.NewWriter(&packed)
	case "zstd":
		w, _ = zstd.NewWriter(&packed)
	default:
		_ = binary.Write(&packed, binary.LittleEndian, gids)
	}
	if w != nil {
		_ = binary.Write(w, binary.LittleEndian, gids)
		_ = w.Close()
	}
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

func csv(gids []uint32) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(gids), "[]"), " ", ",")
}

func TestEveryEncodingGivesTheSameWalls(t *testing.T) {
	gids, elements := make([]uint32, 100), ""
	gids[12], gids[13], gids[23] = 1, 1|1<<31, 2
	for _, gid := range gids {
		elements += fmt.Sprintf(`<tile gid="%d"/>`, gid)
	}
	xml := func(data string) string {
		return tmx(`<layer name="walls" width="10" height="10">` + data + `</layer>`)
	}
	json := func(data string) string {
		return layered(`{"type":"tilelayer","name":"walls","width":10,"height":10,` + data + `},{"objects":[{"type":"spawn","x":94,"y":94}]}`)
	}
	texts := []string{xml(`<data>` + elements + `</data>`), xml(`<data encoding="csv">` + csv(gids) + `</data>`), json(`"data":[` + csv(gids) + `]`)}
	for _, c := range []string{"", "zlib", "gzip", "zstd"} {
		texts = append(texts, xml(`<data encoding="base64" compression="`+c+`">\n  `+packTiles(c, gids)+`\n</data>`),
			json(`"encoding":"base64","compression":"`+c+`","data":"`+packTiles(c, gids)+`"`))
	}
	for _, text := range texts {
		if l := parse(t, strings.ReplaceAll(text, `\n`, "\r\n")); math.Abs(l.SolidArea()-3) > 1e-6 || l.Clearance(physics.Vec{X: 3.5, Y: 2.5}) > 0 {
			t.Errorf("%g m² solid in %.200s", l.SolidArea(), text)
		}
	}
}

// cell returns a layer with one tile, at 2, 3.
func cell(name string, gid uint32) string {
	gids := make([]uint32, 100)
	gids[32] = gid
	return `<layer name="` + name + `" width="10" height="10"><data encoding="csv">` + csv(gids) + `</data></layer>`
}

const halfTile = `tilewidth="10" tileheight="10"><tile id="0"><objectgroup><object width="5" height="10"/></objectgroup></tile></tileset>`

func TestWhateverMovesOrReshapesAWallIsHonoured(t *testing.T) {
	set, wall := `<tileset firstgid="1" `, `<objectgroup name="walls">%s</objectgroup>`
	for name, c := range map[string]struct {
		inner      string
		x, y, area float64 // a point that is solid, and the whole
		warning    string
	}{
		"a collision shape":        {set + halfTile + cell("walls", 1), 2.25, 3.5, 0.5, ""},
		"on any layer":             {set + halfTile + cell("furniture", 1), 2.25, 3.5, 0.5, ""},
		"flipped":                  {set + halfTile + cell("walls", 1|1<<31), 2.75, 3.5, 0.5, ""},
		"turned":                   {set + halfTile + cell("walls", 1|1<<29|1<<30), 2.75, 3.75, 0.5, ""},
		"a drawing offset":         {set + strings.Replace(halfTile, "<tile ", `<tileoffset x="20" y="10"/><tile `, 1) + cell("walls", 1), 4.25, 4.5, 0.5, ""},
		"a tall tile":              {set + strings.Replace(halfTile, `tileheight="10"`, `tileheight="30"`, 1) + cell("walls", 1), 2.25, 1.5, 0.5, "widen those at tile 2, 0"},
		"drawn at the grid's size": {set + `tilerendersize="grid" ` + strings.Replace(halfTile, `tilewidth="10"`, `tilewidth="5"`, 1) + cell("walls", 1), 2.9, 3.5, 1, ""},
		"a property of the tile":   {set + `><tile id="0"><properties><property name="collides" value="true"/></properties></tile></tileset>` + cell("world", 1), 2.5, 3.5, 1, ""},
		"a group's offset":         {`<group name="Collisions" offsetx="30">` + cell("Tile Layer 1", 1) + `</group>`, 5.5, 3.5, 1, ""},
		"a stretched tile object":  {set + halfTile + fmt.Sprintf(wall, `<object gid="1" x="20" y="40" width="40" height="20"/>`), 3.9, 2.1, 4, ""},
		"a centred one":            {set + `objectalignment="center" ` + halfTile + fmt.Sprintf(wall, `<object gid="1" x="20" y="40"/>`), 1.6, 3.6, 0.5, ""},
		"an outside tileset":       {set + `source="../sets/half.tsx"/>` + cell("walls", 1), 2.25, 3.5, 0.5, ""},
		"a template":               {`<objectgroup><object template="things/block.tx" x="20" y="20" height="30"/></objectgroup>`, 3.9, 4.9, 6, ""},
		"one of a tile, in JSON":   {`<objectgroup><object template="things/tile.tj" x="20" y="40"/></objectgroup>`, 2.25, 3.5, 0.5, ""},
		"a thin rectangle":         {fmt.Sprintf(wall, `<object x="20" y="20" width="1" height="40"/>`), 2.25, 3, 2, "0.10 m thick"},
		"a thin polygon":           {fmt.Sprintf(wall, `<object x="20" y="20"><polygon points="0,0 40,0 40,2 0,2"/></object>`), 3, 2.3, 2, "0.20 m thick"},
		"a polyline":               {fmt.Sprintf(wall, `<object x="20" y="20"><polyline points="0,0 35,0"/></object>`), 3, 2.2, 2, "is a line"},
		"far over the edge":        {fmt.Sprintf(wall, `<object x="-9000" y="20" width="9030" height="10"/>`), 1, 2.5, 3, "hangs over"},
		"an unknown class":         {fmt.Sprintf(wall, `<object type="wal" width="10" height="10"/><object x="20" y="20" width="10" height="10"/>`), 0.5, 0.5, 2, `there is no class "wal"`},
		"a missing tileset":        {set + `source="gone.tsx"/>` + cell("walls", 1), 2.5, 3.5, 1, `"gone.tsx" cannot be read`},
		"a name that hints":        {cell("walls", 1) + cell("wall tops", 1), 2.5, 3.5, 1, `"wall tops" is left out`},
		"parallax":                 {`<group parallaxx="0.5">` + cell("walls", 1) + `</group>`, 2.5, 3.5, 1, "parallax"},
		"a pickup walled off":      {fmt.Sprintf(wall, `<object x="20" width="10" height="100"/><object type="ammo" x="10" y="50"/>`), 2.5, 5, 10, "pickup at tile 1, 5 cannot be reached"},
	} {
		l, report, err := load(t, tmx(c.inner), "../sets/half.tsx", "<tileset "+halfTile,
			"things/block.tx", `<template><object type="wall" width="20" height="10"/></template>`,
			"things/tile.tj", `{"tileset":{"firstgid":5,"source":"../../sets/half.tsx"},"object":{"gid":5}}`)
		if warned := strings.Join(report.Warnings, "\n"); err != nil || !strings.Contains(warned, c.warning) || c.warning == "" && warned != "" {
			t.Errorf("%s: error %v, warnings %q, want %q", name, err, warned, c.warning)
		} else if l.Clearance(physics.Vec{X: c.x, Y: c.y}) > 0 || math.Abs(l.SolidArea()-c.area) > 0.01 {
			t.Errorf("%s: %g m² solid, in %v", name, l.SolidArea(), l.Walls)
		}
	}
}

func TestInfiniteMapIsCroppedToItsContent(t *testing.T) {
	gids := make([]uint32, 256)
	gids[3], gids[16*11+14] = 1, 1
	for _, text := range []string{
		`<map infinite="1" width="3" height="3" tilewidth="10" tileheight="10"><layer name="walls"><data encoding="csv"><chunk x="-16" y="32" width="16" height="16">` +
			csv(gids) + `</chunk></data></layer><objectgroup name="spawns"><object x="-100" y="360"/></objectgroup></map>`,
		`{"infinite":true,"tilewidth":10,"tileheight":10,"layers":[{"type":"tilelayer","name":"walls","encoding":"base64","compression":"zlib",` +
			`"chunks":[{"x":-16,"y":32,"width":16,"height":16,"data":"` + packTiles("zlib", gids) + `"}]},{"name":"spawns","objects":[{"x":-100,"y":360}]}]}`,
	} {
		if l := parse(t, text); l.Size != (physics.Vec{X: 12, Y: 12}) || l.Spawns[0] != (physics.Vec{X: 3, Y: 4}) || l.Clearance(physics.Vec{X: 11.5, Y: 11.5}) > 0 {
			t.Errorf("it is %+v", l)
		}
	}
}

func TestAllFaultsAreListedInOneRun(t *testing.T) {
	_, err := level.Parse([]byte(with(block, `{"id":1,"type":"spawn","x":110,"y":110}`, `{"id":2,"type":"crate","x":-5}`, `{"id":3,"type":"switch","x":50,"y":50}`)))
	if err == nil || len(strings.Split(err.Error(), "\n")) != 3 {
		t.Errorf("got %v", err)
	}
}

func TestFilesThatNeverEndAreRefused(t *testing.T) {
	bomb := func(c string) string {
		return tmx(`<layer width="10" height="10"><data encoding="base64" compression="` + c + `">` + packTiles(c, make([]uint32, 1<<20)) + `</data></layer>`)
	}
	for text, want := range map[string]string{
		bomb("zlib"): "more than the layer holds", bomb("zstd"): "more than the layer holds",
		tmx(`<layer width="1e9" height="1e9"/>`):                            "more than 2097152 tiles",
		tmx(`<objectgroup><object template="a.tx"/></objectgroup>`):         "made from itself",
		tmx(strings.Repeat("<group>", 99) + strings.Repeat("</group>", 99)): "32 deep",
		tmx("") + strings.Repeat(" ", 32<<20):                               "over 32 MiB",
	} {
		_, _, err := load(t, text, "a.tx", `<template><object template="b.tx"/></template>`, "b.tx", `<template><object template="./a.tx"/></template>`)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestParseOpensNoFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "half.tsx")
	if err := os.WriteFile(path, []byte("<tileset "+halfTile), 0o600); err != nil {
		t.Fatal(err)
	}
	if area := parse(t, tmx(`<tileset firstgid="1" source="`+path+`"/>`+cell("walls", 1))).SolidArea(); math.Abs(area-1) > 0.01 {
		t.Errorf("%g m² is solid, so the tileset was read", area)
	}
}

func TestCompactFormHoldsAllOfAMap(t *testing.T) {
	for _, name := range assets.MapNames() {
		data, _ := assets.Map(name)
		l := parse(t, string(data))
		again := parse(t, string(l.Compact()))
		brief := func(l *level.Level) string {
			return fmt.Sprintf("%s %s %.2f %.1f %.2f %.2f %.2v %.3v %.3v %.3v %d", l.Name, l.Theme, l.Size, l.SolidArea(), l.Spawns, l.TeamSpawns, l.Props, l.Pickups, l.Switches, l.Goals, len(l.Gates))
		}
		if brief(l) != brief(again) || !bytes.Equal(l.Compact(), again.Compact()) {
			t.Errorf("%s:\n%s\n%s", name, brief(l), brief(again))
		}
		for n := range len(l.Compact()) {
			if _, err := level.Parse(l.Compact()[:n]); err == nil {
				t.Fatalf("%s passes with %d bytes", name, n)
			}
		}
	}
}

func painted(t *testing.T, solid func(x, y int) bool) (l *level.Level, tiles float64) {
	gids := make([]uint32, 400)
	for i := range gids {
		if i < 380 && solid(i%20, i/20) {
			gids[i], tiles = 1, tiles+1
		}
	}
	return parse(t, layered(`{"type":"tilelayer","name":"walls","width":20,"height":20,"data":[`+csv(gids)+`]},{"objects":[{"type":"spawn","x":195,"y":195}]}`)), tiles
}

func TestPaintedWallsCoverJustTheirTiles(t *testing.T) {
	for seed := range uint64(20) {
		dice, solid := rand.New(rand.NewPCG(seed, 0)), map[[2]int]bool{}
		l, tiles := painted(t, func(x, y int) bool { solid[[2]int{x, y}] = dice.Uint64N(22) <= seed; return solid[[2]int{x, y}] })
		for at, want := range solid {
			if got := l.Clearance(physics.Vec{X: float64(at[0]) + 0.98, Y: float64(at[1]) + 0.02}) <= 0; got != want {
				t.Fatalf("seed %d: tile %v is solid: %t", seed, at, got)
			}
		}
		if math.Abs(l.SolidArea()-tiles) > 0.01 {
			t.Errorf("seed %d: %g m² for %g tiles", seed, l.SolidArea(), tiles)
		}
	}
}

func TestCrateSlidesAlongPaintedWallsWithoutCatching(t *testing.T) {
	l, _ := painted(t, func(x, y int) bool { return y == 10 || y > 10 && x%3 == 0 }) // a comb, with its back up
	if len(l.Walls) > 8 {
		t.Errorf("a comb of seven teeth takes %d walls", len(l.Walls))
	}
	world := physics.NewWorld(60, l.Solids())
	crate := []physics.Body{{ID: 1, Def: &physics.Def{Shape: physics.Box(1.1, 1.1), Mass: 1, Damping: 3, Upright: true}, Motion: physics.Place(physics.Pose{At: physics.Vec{X: 1, Y: 9.45}})}}
	for tick, speed := 0, 0.0; crate[0].Motion.Pose().At.X < 18; tick++ {
		crate[0].Force = physics.Vec{X: 10, Y: 40}
		world.Step(crate)
		if crate[0].Motion.Velocity().X < speed-0.01 || tick > 600 {
			t.Fatalf("it caught at %v", crate[0].Motion.Pose().At)
		}
		speed = crate[0].Motion.Velocity().X
	}
}
