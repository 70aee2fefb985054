package overlay_test

import (
	"slices"
	"testing"

	"github.com/hindsight/hindsight/internal/brawltest"
	"github.com/hindsight/hindsight/internal/expect"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
)

func TestCollisionLayerDrawsEachJointWhoseBodiesAreShown(t *testing.T) {
	t.Parallel()
	brawltest.Play(t, brawltest.Setting{Players: 1}, func(t *testing.T, b *brawltest.Bout) {
		whole, seesaw := b.Players[0].Client.Capture(), brawltest.Seesaws.IDAt(0)
		drawn := func(missing, hidden schema.ID) int {
			f := *whole
			f.Items = slices.DeleteFunc(slices.Clone(f.Items), func(it core.Item) bool { return it.ID == missing })
			o := overlay.New(overlay.Config{Game: brawltest.NewGame(), Hidden: func(_ *core.Frame, id schema.ID) bool { return id == hidden }})
			o.Layers = overlay.Layers{Shapes: true}
			var c paint.Canvas
			c.Reset(1280, 720, 1)
			o.DrawLayers(&c, paint.Camera{Area: c.Bounds(), Zoom: 30}, overlay.History{}.Add(&f))
			return c.Triangles()
		}
		const nothing = schema.MaxID
		pivot := brawltest.Hinges.IDAt(0)
		expect.Above(t, "triangles with the see-saw's hinge, against those without", drawn(nothing, nothing), drawn(pivot, nothing))
		expect.Equal(t, "triangles of the hinge of a hidden see-saw", drawn(nothing, seesaw)-drawn(pivot, seesaw), 0)
		expect.Equal(t, "triangles of the hinge of a missing see-saw", drawn(seesaw, nothing)-drawn(pivot, seesaw), 0)
	})
}
