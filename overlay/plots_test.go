package overlay_test

import (
	"slices"
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

func TestThePlotsComeWithTheFirstSnapshot(t *testing.T) {
	o := overlay.New(overlay.Config{Game: &core.Game{Schema: &schema.Schema{}}})
	o.Open = true
	plotted := func(snapshots int64) bool {
		f := &core.Frame{}
		f.Stats.Snapshots = snapshots
		var ui widget.UI
		for range 2 { // the panels are laid out for what the frame before had
			ui.Begin(widget.Input{}, 1280, 720, 1)
			o.Update(&ui, ui.Bounds(), camera(o.PlayArea(ui.Bounds())), overlay.History{f})
		}
		return slices.ContainsFunc(ui.Labels(), func(l paint.Label) bool { return l.Text == "Round trip, ms" })
	}
	before := plotted(0)
	after := plotted(1)
	if before || !after {
		t.Errorf("plots are shown before the first snapshot: %t, and after it: %t; want only after", before, after)
	}
}
