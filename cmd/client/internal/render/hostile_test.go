package render_test

import (
	"slices"
	"testing"

	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
)

// crowd returns an item of a kind for every id. The id of a player or a score fits one seat alone, which then owns it.
func crowd(world *game.World, kind uint8) (items []netcode.Item) {
	var scene game.Scene
	for id := schema.ID(1); id <= schema.MaxID; id++ {
		item := netcode.Item{ID: id, Kind: kind, Owner: schema.Seat(id % 64), Values: [schema.MaxFields]float64{5, 5}}
		for seat := range schema.MaxSeat + 1 {
			owned := item
			owned.Owner = seat
			scene.Read(world, 0, []netcode.Item{owned})
			if len(scene.Players)+len(scene.Scores) > 0 {
				item = owned
			}
		}
		items = append(items, item)
	}
	return items
}

func TestACrowdThatOnlyAFileCouldClaimDrawsLittle(t *testing.T) {
	l, err := level.Parse(match.Defaults().Rotation[0].Map.Setup())
	if err != nil {
		t.Fatal(err)
	}
	world := game.NewWorld(l)
	draw := func(items []netcode.Item, events []netcode.Event) (triangles, texts int) {
		f := &netcode.Frame{}
		f.Status = netcode.Status{Phase: netcode.Live, Seat: 1}
		f.Items = items
		f.Events = events
		var c paint.Canvas
		c.Reset(1280, 720, 1)
		arena := render.Arena{Audience: render.Audience{Keys: &controls.Keys{}}}
		arena.Show(world, overlay.History{f})
		arena.Screen(&c, c.Bounds())
		arena.Scoreboard(&c, c.Bounds())
		return c.Triangles(), len(c.Labels())
	}
	var events []netcode.Event
	for i := range 60_000 {
		events = append(events, netcode.Event{Kind: uint8(i % 15), Seat: 2})
	}
	bare, _ := draw(nil, nil)
	eventful, eventfulTexts := draw(nil, events)
	if bare == 0 || eventful <= bare {
		t.Errorf("the map draws %d triangles, and %d with the events; want some, and then more", bare, eventful)
	}
	var shown []string
	for kind, k := range game.New().Schema.Kinds {
		triangles, texts := draw(crowd(world, uint8(kind)), events)
		if triangles > 10_000 || texts > 400 {
			t.Errorf("a crowd of the kind %s draws %d triangles and %d texts, want at most 10000 and 400", k.Name, triangles, texts)
		}
		if triangles > eventful || texts > eventfulTexts {
			shown = append(shown, k.Name)
		}
	}
	for _, name := range []string{"player", "score", "crate", "ball", "cache", "grenade"} {
		if !slices.Contains(shown, name) {
			t.Errorf("crowds of the kinds %q add to the picture, want %s among them", shown, name)
		}
	}
}

func TestAPictureWithoutTheArenasWorldDrawsNothing(t *testing.T) {
	for _, model := range []netcode.Model{nil, (*game.World)(nil), struct{ netcode.Model }{}} {
		var c paint.Canvas
		c.Reset(1280, 720, 1)
		r := render.NewRenderer(&controls.Keys{})
		p := overlay.Picture{Canvas: &c, Area: c.Bounds(), Model: model, HUD: &overlay.HUD{Scores: true}}
		r.Draw(&p)
		o := overlay.New(r.OverlayConfig())
		o.Layers.Shapes = true
		o.DrawLayers(&c, p.Camera, nil)
		r.DrawScores(&p)
		if c.Triangles() != 0 || !(p.Camera.Zoom > 0) || r.Colour(1) != paint.Muted {
			t.Errorf("the model %T gives %d triangles and the camera %+v, want none and a zoom", model, c.Triangles(), p.Camera)
		}
	}
}
