package viewer_test

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
	"github.com/hindsight/hindsight/physics"
)

// A frame of the window may cost no more than this, whatever a file holds.
const mostTriangles, mostTexts = 300_000, 600

// oddNumber returns a number that is ordinary, huge or tiny, and no larger than a limit.
func oddNumber(dice *rand.Rand, limit float64) float64 {
	sizes := [...]float64{0, 1e-12, 1, 20, 1e3, limit}
	return (2*dice.Float64() - 1) * min(sizes[dice.IntN(len(sizes))], limit)
}

func oddPoint(dice *rand.Rand, limit float64) core.Point {
	return core.Point{X: oddNumber(dice, limit), Y: oddNumber(dice, limit)}
}

func oddShape(dice *rand.Rand, corners int) core.Shape {
	shape := core.Shape{Radius: math.Abs(oddNumber(dice, 1e6)), Sensor: dice.IntN(2) == 0}
	for range corners {
		shape.Corners = append(shape.Corners, oddPoint(dice, 1e6))
	}
	return shape
}

// hostileGame returns a game of long names and odd scales, with as much geometry as a file may hold.
func hostileGame(dice *rand.Rand) (*core.Game, *core.Geometry) {
	long := strings.Repeat("ش%s\u202eW", 100)
	s := &schema.Schema{Events: []schema.Event{{Name: long, Fields: []schema.EventField{{Name: long, Type: schema.RestValue, Max: 500}}}}}
	geometry := &core.Geometry{}
	for i, role := range []schema.Role{schema.Abstract, schema.Scenery, schema.Prop, schema.Avatar} {
		kind := schema.Kind{Name: fmt.Sprint(i, long), Role: role}
		scale := [...]float64{1e-9, 1e-3, 1, 1e9}[dice.IntN(4)]
		for j := 0; j < schema.MaxFields && role != schema.Abstract; j++ {
			kind.Fields = append(kind.Fields, schema.Field{Name: fmt.Sprint(j, long), Min: -1e6, Max: 1e6, Scale: scale})
		}
		s.Kinds = append(s.Kinds, kind)
		geometry.Kinds = append(geometry.Kinds, oddShape(dice, [...]int{0, 16, 256}[dice.IntN(3)]))
	}
	for range 1 << 14 {
		geometry.Walls = append(geometry.Walls, core.Wall{Shape: oddShape(dice, 3*dice.IntN(2)), At: oddPoint(dice, 1e6)})
	}
	return &core.Game{Name: long, Schema: s, YUp: dice.IntN(2) == 0}, geometry
}

// hostileFrame returns a frame with an entity for every id, a player for every seat, and many events.
func hostileFrame(dice *rand.Rand, s *schema.Schema) *core.Frame {
	f := &core.Frame{Truth: &schema.State{Tick: 1}}
	f.Status = core.Status{Phase: core.Live, Seat: 1}
	for id := schema.ID(1); id <= schema.MaxID; id++ {
		e := schema.Entity{ID: id, Kind: uint8(dice.IntN(3)), Owner: schema.Seat(id % 64)}
		if id <= schema.ID(schema.MaxSeat) {
			e.Kind = 3
			f.Players = append(f.Players, core.Player{Seat: e.Owner, Name: strings.Repeat("W", 1000)})
		}
		for j := range s.Kinds[e.Kind].Fields {
			e.Fields[j] = int32(oddNumber(dice, 1e6))
		}
		f.Truth.Put(e)
		f.Events = append(f.Events, core.Event{Tick: 1, Kind: uint8(dice.IntN(2)), Seat: e.Owner, Data: strings.Repeat("\xff\n", 200)})
	}
	f.Items = netcode.AppendItems(nil, s, f.Truth, f.Truth, 0)
	for _, it := range f.Items {
		if it.Kind >= 2 {
			spot := core.Spot{At: it.At(), Known: true}
			ghost := core.Spot{At: oddPoint(dice, 1e3), Angle: 1, Known: true}
			f.Bodies = append(f.Bodies, core.Body{ID: it.ID, Kind: it.Kind, Owner: it.Owner, Predicted: spot, Authoritative: ghost})
		}
	}
	return f
}

func checkCost(t *testing.T, what string, c *paint.Canvas) {
	t.Helper()
	if c.Triangles() > mostTriangles || len(c.Labels()) > mostTexts {
		t.Errorf("%s takes %d triangles and %d texts, want at most %d and %d", what, c.Triangles(), len(c.Labels()), mostTriangles, mostTexts)
	}
}

func TestAHostileFileDrawsWithinLimits(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			dice := rand.New(rand.NewPCG(seed, 0))
			game, geometry := hostileGame(dice)
			frames := []*core.Frame{hostileFrame(dice, game.Schema), hostileFrame(dice, game.Schema)}
			frames[1].At = time.Second / 10
			meta := replay.Meta{Game: game, Geometry: geometry, Title: game.Name}
			path, err := replay.Save(t.TempDir(), "hostile", func(w io.Writer) error { return replay.SaveFrames(w, meta, frames) })
			if err != nil {
				t.Fatal(err)
			}
			w, v := watch(t, climbGame(nil), path)
			if main := v.State().Main; len(main.Frame().Items) != int(schema.MaxID) || w.Env().UI.Triangles() < 5000 {
				t.Fatalf("the picture has %d items in %d triangles, want all of the crowd", len(main.Frame().Items), w.Env().UI.Triangles())
			}
			w.Press(ebiten.KeyEnd, ebiten.KeyF3)
			w.Click("Collision shapes", "State")
			w.Pad.Down[controls.PadBack] = true
			for _, wheel := range []float64{0, 20, 1e9, -1e9} {
				w.Frame(w.Env().Now, widget.Input{Mouse: paint.Pt(20, 300), Wheel: wheel}, w.Pad)
				w.Press(ebiten.KeyF)
				checkCost(t, fmt.Sprint("a frame after the wheel has turned by ", wheel), &w.Env().UI.Canvas)
			}
		})
	}
}

// shaped is a model that has only its geometry.
type shaped struct {
	core.Model
	geometry *core.Geometry
}

func (m shaped) Geometry() *core.Geometry { return m.geometry }

func TestNumbersThatAreNotFiniteDrawWithinLimits(t *testing.T) {
	for seed, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e300, 1e-300, 0} {
		dice := rand.New(rand.NewPCG(uint64(seed), 1))
		game, geometry := hostileGame(dice)
		geometry.Walls[0].At.X = bad
		f := hostileFrame(dice, game.Schema)
		for i := 0; i < len(f.Items); i += 3 {
			f.Items[i].Values[i%2] = bad
		}
		f.Shots = []core.Shot{{Own: true, Expected: true, Seen: core.Trace{From: core.Point{X: 1}, To: core.Point{X: bad}}}}
		for _, focus := range []*overlay.Focus{nil, {Zoom: bad}, {Zoom: 1, Centre: physics.Vec{X: bad}}} {
			var c paint.Canvas
			c.Reset(1280, 720, 1)
			renderer := overlay.Look{}.NewRenderer(game, nil)
			p := overlay.Picture{Canvas: &c, Area: c.Bounds(), History: overlay.History{{}, f}, Focus: focus}
			p.Model = shaped{geometry: geometry}
			p.HUD = &overlay.HUD{Scores: true}
			renderer.Draw(&p)
			o := overlay.New(renderer.OverlayConfig())
			o.Layers.Shapes = true
			o.DrawLayers(&c, p.Camera, p.History)
			o.DrawShot(&c, p.Camera, f, &f.Shots[0], overlay.AllSides)
			renderer.DrawScores(&p)
			checkCost(t, fmt.Sprintf("a picture with %g and the focus %+v", bad, focus), &c)
			for _, label := range c.Labels() {
				if sum := label.Box.X + label.Box.Y; math.IsNaN(sum) || math.IsInf(sum, 0) {
					t.Errorf("with %g, a text is at %v, want a finite place", bad, label.Box)
				}
			}
		}
	}
}
