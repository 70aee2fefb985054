package overlay

import (
	"fmt"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// This file shows what the link from the server carries, and how that is spent.

var budgetPlots = []plot{{
	title: "Budget", unit: "kbit/s", least: 100,
	meaning: "What the server lets itself send to you. It falls when packets begin to queue, and grows while they do not.",
	series:  []series{{"", func(f *core.Frame) float64 { return float64(f.Stats.Budget) / 1000 }}},
}, {
	title: "Snapshots a second", least: 50,
	meaning:  "How many have come in the last second. On a short budget the server sends fewer.",
	series:   []series{{"", func(f *core.Frame) float64 { return f.Stats.SnapshotRate }}},
	inOutage: func(*core.Frame) float64 { return 0 },
}, {
	title: "Queueing delay", unit: "ms", least: 20,
	meaning: "How long the server's packets wait on their way to you, because the link is full.",
	series:  []series{{"", func(f *core.Frame) float64 { return millis(f.Stats.Queue) }}},
}}

// budgeted reports whether a frame has these figures. A recording of version 1 lacks them.
func budgeted(f *core.Frame) bool { return f.Stats.Budget > 0 }

func (o *Overlay) budgetPlots(ui *widget.UI, r *paint.Rect, live History) {
	const height = 54
	s := o.newChartSet(ui, live)
	if !budgeted(s.shown) {
		return
	}
	r.CutTop(6)
	for i := range budgetPlots {
		s.add(r.CutTop(height)).drawLines(&budgetPlots[i])
	}
	o.finishCharts(s, live)
}

// linkFigures writes the present figures at the right of a line, and cuts them off it.
func linkFigures(ui *widget.UI, line *paint.Rect, f *core.Frame) {
	const width = 280
	if !budgeted(f) || f.Status.Stale || line.W < 3*width {
		return
	}
	s := &f.Stats
	area := line.CutRight(width)
	budget := fmt.Sprintf("%d kbit/s", s.Budget/1000)
	if s.Budget >= 10e6 {
		budget = fmt.Sprintf("%d Mbit/s", s.Budget/1e6)
	}
	text := fmt.Sprintf("budget %s · %.0f snapshots/s · queue %s", budget, s.SnapshotRate, millisText(s.Queue))
	ui.TextIn(text, area, tinyText.Aligned(paint.Right))
	ui.Tip(area, "What the server may send you, how many snapshots that leaves room for, "+
		"and how long they wait on the way. The Traffic tab plots them.")
}
