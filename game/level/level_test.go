package level_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/hindsight/hindsight/assets"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/physics"
)

const spawn = `{"type":"spawn","x":20,"y":20}`

// layered returns a map of 20 by 20 m, at 10 pixels to the metre.
func layered(layers string) string {
	return `{"width":20,"height":20,"tilewidth":10,"tileheight":10,"layers":[` + layers + `]}`
}

// with returns a map with a spawn and more objects.
func with(objects ...string) string {
	return layered(`{"objects":[` + strings.Join(append(objects, spawn), ",") + `]}`)
}

func times(n int, object string) string { return strings.Repeat(object+",", n-1) + object }

func crates(n int) (objects []string) {
	for i := range n {
		objects = append(objects, fmt.Sprintf(`{"type":"crate","x":%d,"y":%d}`, 50+i%5*20, 50+i/5*20))
	}
	return objects
}

// polygon returns a wall whose corners, in pixels, count from the middle of the map.
func polygon(xy ...float64) string {
	var points []string
	for i := 0; i < len(xy); i += 2 {
		points = append(points, fmt.Sprintf(`{"x":%g,"y":%g}`, xy[i], xy[i+1]))
	}
	return `{"type":"wall","x":100,"y":100,"polygon":[` + strings.Join(points, ",") + `]}`
}

func parse(t *testing.T, text string) *level.Level {
	t.Helper()
	l, err := level.Parse([]byte(text))
	if err != nil {
		t.Fatalf("%v, in %.200s", err, text)
	}
	return l
}

func TestBuiltInMapsNeedNoMendingAndAreSmallOnTheWire(t *testing.T) {
	if _, ok := assets.Map(assets.DefaultMap); !ok {
		t.Error("the default map is missing")
	}
	for _, name := range assets.MapNames() {
		data, _ := assets.Map(name)
		l, report, err := level.Check(data)
		if err != nil {
			t.Fatal(name, err)
		}
		t.Logf("%s: %d bytes in the editor, %d compact", name, len(data), len(l.Compact()))
		if len(l.Spawns) < 16 || len(l.Pickups) == 0 || len(report.Warnings)+len(report.Ignored) > 0 || len(l.Compact()) > 2500 {
			t.Errorf("%s has %d spawns and %d pickups, in %d bytes: %v", name, len(l.Spawns), len(l.Pickups), len(l.Compact()), report)
		}
	}
}

func TestEveryWayThatTiledPlacesAnObjectIsRead(t *testing.T) {
	plain := layered(`{"objects":[{"type":"spawn","x":50,"y":70}]}`)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"point":           plain,
		"byte order mark": "\ufeff" + plain + "\r\n",
		"UTF-16":          utf16,
		"Tiled 1.9 class": layered(`{"objects":[{"class":" Spawn ","x":50,"y":70}]}`),
		"layer name":      layered(`{"name":"Spawns","objects":[{"x":50,"y":70}]},{"objects":[{"type":"note","x":9,"y":9}]}`),
		"rectangle":       layered(`{"objects":[{"type":"spawn","x":40,"y":50,"width":20,"height":40}]}`),
		"turned":          layered(`{"objects":[{"type":"spawn","x":70,"y":60,"width":20,"height":40,"rotation":90}]}`),
		"tile":            layered(`{"objects":[{"type":"spawn","gid":1,"x":45,"y":75,"width":10,"height":10}]}`),
		"offset groups":   layered(`{"class":"spawn","offsetx":10,"layers":[{"offsety":20,"objects":[{"x":40,"y":50}]}]}`),
	} {
		if got := parse(t, text).Spawns; len(got) != 1 || got[0].Dist(physics.Vec{X: 5, Y: 7}) > 1e-9 {
			t.Errorf("%s: the spawns are %v, want one at 5, 7", name, got)
		}
	}
}

func TestPiecesOfAWallCoverItsOutlineExactly(t *testing.T) {
	for name, c := range map[string]struct {
		wall string
		area float64
	}{
		"rectangle":       {`{"type":"wall","x":100,"y":100,"width":40,"height":5,"rotation":30}`, 2},
		"ellipse":         {`{"type":"wall","x":100,"y":100,"width":40,"height":20,"ellipse":true}`, 16 * math.Sin(math.Pi/8)},
		"U":               {polygon(0, 0, 10, 0, 10, 20, 30, 20, 30, 0, 40, 0, 40, 30, 0, 30), 8},
		"L, other way":    {polygon(0, 0, 0, 30, 30, 30, 30, 20, 10, 20, 10, 0), 5},
		"chipped wedge":   {polygon(0, 0, 3, 0, 40, -5, 40, 40), 8.925},
		"useless corners": {polygon(0, 0, 10, 0, 20, 0, 20, 0, 20, 10, 0, 10, 0, 0), 2},
	} {
		area := 0.0
		for _, piece := range parse(t, with(c.wall)).Walls[0].Pieces {
			corners := piece.Corners()
			for i, p := range corners {
				area += p.Cross(corners[(i+1)%len(corners)]) / 2
			}
		}
		if math.Abs(area-c.area) > 1e-6 {
			t.Errorf("%s: the pieces cover %g m², want %g", name, area, c.area)
		}
	}
}

const gate = `{"id":7,"name":"North","type":"gate","x":100,"y":100,"width":6,"height":30}`

func switchFor(value string) string {
	return `{"type":"switch","x":50,"y":50,"properties":[{"name":"gate","value":` + value + `}]}`
}

func TestSwitchFindsItsGateByIDOrName(t *testing.T) {
	open := `{"id":3,"type":"gate","x":150,"y":100,"width":6,"height":30,"properties":[{"name":"open","value":true}]}`
	l := parse(t, with(switchFor(`7`), switchFor(`"north"`), switchFor(`3`), open, gate))
	if s := l.Switches; s[0].Gate != 1 || s[1].Gate != 1 || s[2].Gate != 0 || !l.Gates[0].Open || l.Gates[1].Open {
		t.Errorf("switches %v, gates %v", s, l.Gates)
	}
}

func TestNameIsCutToOnePrintableLine(t *testing.T) {
	l := parse(t, `{"properties":[{"name":"name","value":"a\n\u001bb`+strings.Repeat("é", 99)+`"}],`+with()[1:])
	if want := "a b" + strings.Repeat("é", 37); l.Name != want {
		t.Errorf("got %q, want %q", l.Name, want)
	}
}

const block = `{"type":"wall","x":100,"y":100,"width":20,"height":20}`

var refusals = []struct{ want, text string }{
	{"is empty", " \n"},
	{"larger than 256 KiB", with() + strings.Repeat(" ", level.MaxBytes)},
	{"is XML", `<?xml version="1.0"?><map/>`},
	{"not JSON, at line 2", "{\n,}"},
	{"not JSON", with()[:40]},
	{"the whole cannot be array", `[]`},
	{"cannot be string", `{"width":"wide"}`},
	{"no tile size", `{}`},
	{"must be orthogonal", `{"orientation":"isometric",` + with()[1:]},
	{"from 8 to 120", strings.Replace(with(), `"width":20`, `"width":7`, 1)},
	{"from 8 to 120", strings.Replace(with(), `"height":20`, `"height":121`, 1)},
	{"no spawn", layered("")},
	{`crate "box" (id 4): it is outside the map`, with(`{"id":4,"name":"box","type":"crate","x":-1,"y":50}`)},
	{"the spawn with id 9: it is inside a wall", with(`{"id":9,"type":"spawn","x":110,"y":110}`, block)},
	{"less than 0.95 m", with(`{"type":"ball","x":9,"y":50}`)},
	{"at most 64 spawns", with(times(level.MaxSpawns, spawn))},
	{"at most 20 crates and balls", with(crates(level.MaxProps + 1)...)},
	{"on top of another", with(times(2, `{"type":"ball","x":50,"y":50}`))},
	{`in the way of gate "North"`, with(gate, `{"type":"spawn","x":103,"y":110}`)},
	{`in the way of gate "North"`, with(gate, `{"type":"crate","x":98,"y":110}`)},
	{`more than one gate is named "north"`, with(gate, gate, switchFor(`"north"`))},
	{"tiles are square", strings.Replace(with(`{"rotation":45,`+gate[1:]), `"tileheight":10`, `"tileheight":12`, 1)},
	{`there is no class "wal"`, layered(`{"name":"walls","objects":[{"type":"wal"}]}`)},
	{"is infinite", `{"infinite":true,` + with()[1:]},
	{`layer "Walls": painted tiles are not solid`, layered(`{"type":"tilelayer","name":"Walls"},{"objects":[` + spawn + `]}`)},
	{`the object with id 10: it is made from the template file "crate.tx"`, with(`{"id":10,"template":"crate.tx","x":240,"y":240}`)},
	{`the tileset file "things.tsx"`, `{"tilesets":[{"firstgid":1,"source":"things.tsx"}],` + with(`{"gid":2,"x":90,"y":90}`)[1:]},
	{"near tile 10, 9 it is 0.10 m thick", with(polygon(-80, -5, 5, 0, 80, -5, 80, 6, 5, 1, -80, 6))},
	{"m thick", with(polygon(0, 0, 80, 0, 80, 4))},
	{"at most 16 pickups", with(times(level.MaxPickups+1, `{"type":"ammo","x":50,"y":50}`))},
	{"at most 8 gates", with(times(level.MaxGates+1, gate))},
	{"at most 8 switches", with(gate, times(level.MaxSwitches+1, switchFor("7")))},
	{"at most 256 convex pieces", with(times(level.MaxPieces+1, block))},
	{"0.20 m thick", with(`{"type":"wall","x":100,"y":100,"width":2,"height":50}`)},
	{"0.00 m thick", with(polygon(0, 0, 10, 0, 20, 0))},
	{"0.30 m thick", with(`{"type":"gate","x":100,"y":100,"width":3,"height":50}`)},
	{"crosses itself", with(polygon(0, 0, 30, 30, 30, 0, 0, 30))},
	{"more than 64 corners", with(polygon(make([]float64, 130)...))},
	{"m outside the map", with(polygon(0, 0, 1e9, 0, 0, 30))},
	{"closed polygon", with(`{"type":"wall","polyline":[{"x":0,"y":0},{"x":50,"y":0}]}`)},
	{"detach it", with(`{"type":"wall","template":"wall.tj"}`)},
	{"gate must be a rectangle", with(`{"type":"gate","x":50,"y":50,"width":20,"height":20,"ellipse":true}`)},
	{"outside the map", with(`{"type":"gate","x":500,"y":50,"width":20,"height":20}`)},
	{"works no gate", with(gate, switchFor("0"))},
	{`no gate "South"`, with(gate, switchFor(`"South"`))},
}

// mended are the refusals of the first release that are refusals no longer, or are worded otherwise.
var mended = []string{
	"256 KiB", "is XML", "there is no class", "is infinite", "painted tiles", "template file", "tileset file", "m thick",
	"256 convex", "64 corners", "m outside the map", "closed polygon", "detach it",
}

func stillRefused(want string) bool {
	return !slices.ContainsFunc(mended, func(part string) bool { return strings.Contains(want, part) })
}

func TestRefusalNamesTheFault(t *testing.T) {
	for _, r := range refusals {
		if _, err := level.ParseVersion1([]byte(r.text)); err == nil || !strings.Contains(err.Error(), r.want) {
			t.Errorf("version 1: got %v, want an error with %q", err, r.want)
		}
		if _, err := level.Parse([]byte(r.text)); stillRefused(r.want) && (err == nil || !strings.Contains(err.Error(), r.want)) {
			t.Errorf("got %v, want an error with %q", err, r.want)
		}
	}
}

// A client parses whatever its server sends, and builds a world from whatever passes.
func FuzzAcceptedMapCanBeSimulated(f *testing.F) {
	for _, r := range refusals {
		if len(r.text) < 1000 {
			f.Add([]byte(r.text))
		}
	}
	f.Add([]byte(with(gate, switchFor("7"), polygon(0, 0, 0, 30, 30, 30, 30, 20, 10, 20, 10, 0), `{"type":"crate","x":50,"y":50,"rotation":30}`)))
	for _, name := range []string{"painted.tmx", "capsule.tmj", "tile-property.tmj"} {
		f.Add(fieldCase(f, name))
	}
	for _, name := range assets.MapNames() {
		data, _ := assets.Map(name)
		l, _ := level.Parse(data)
		f.Add(l.Compact())
	}
	disc := &physics.Def{Shape: physics.Circle(level.PlayerRadius), Mass: 1}
	f.Fuzz(func(t *testing.T, data []byte) {
		l, err := level.Parse(data)
		if err != nil {
			return
		}
		world := physics.NewWorld(60, l.Solids())
		for _, at := range l.Spawns {
			bodies := []physics.Body{{ID: 1, Def: disc, Motion: physics.Place(physics.Pose{At: at})}}
			world.Step(bodies)
			if !(bodies[0].Motion.Pose().At.Dist(at) < 0.1) {
				t.Errorf("a player at the spawn %v was thrown to %v", at, bodies[0].Motion.Pose().At)
			}
		}
	})
}
