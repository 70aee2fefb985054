package overlay

import (
	"fmt"
	"math"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// plot describes a chart of one or two figures of each frame.
type plot struct {
	title, unit, meaning string
	least                float64 // the top of the scale, unless a value is higher
	margin               bool    // low values are the bad ones, and below zero is a failure
	series               []series
	inOutage             func(*core.Frame) float64 // the first series while nothing comes from the server; nil is a gap
}

type series struct {
	name  string
	value func(*core.Frame) float64
}

// The second series is thinner, so that colour is not all that tells the two apart.
var (
	seriesColours = [2]paint.Colour{paint.Cyan, paint.Amber}
	seriesWidths  = [2]float64{1.3, 0.9}
)

var linePlots = []plot{{
	title: "Round trip", unit: "ms", least: 20,
	meaning: "How long a packet takes to the server and back, and by how much that varies.",
	series: []series{
		{"", func(f *core.Frame) float64 { return millis(f.Stats.RTT) }},
		{"jitter", func(f *core.Frame) float64 { return millis(f.Stats.Jitter) }},
	},
}, {
	title: "Loss", unit: "%", least: 5,
	meaning: "The share of the last 120 packets that never came, in each direction.",
	series: []series{
		{"down", func(f *core.Frame) float64 { return 100 * f.Stats.LossDown }},
		{"up", func(f *core.Frame) float64 { return 100 * f.Stats.LossUp }},
	},
	inOutage: func(*core.Frame) float64 { return 100 },
}, {
	title: "Time", unit: "ms", least: 20,
	meaning: "The time from frame to frame here, and how long after it was due the server finished a tick.",
	series: []series{
		{"frame", func(f *core.Frame) float64 { return millis(f.Took) }},
		{"server tick", func(f *core.Frame) float64 { return millis(f.Stats.ServerWork + f.Stats.ServerLate) }},
	},
	inOutage: func(f *core.Frame) float64 { return millis(f.Took) },
}, {
	title: "Input margin", unit: "ms", least: 20, margin: true,
	meaning: "How early your keys reached the server. Below zero they were late, and the server guessed.",
	series:  []series{{"", func(f *core.Frame) float64 { return millis(f.Stats.InputMargin) }}},
}, {
	title: "Interpolation margin", unit: "ms", least: 20, margin: true,
	meaning: "How much news of the others your game has in hand. Below zero it had run out, and they stutter.",
	series:  []series{{"", func(f *core.Frame) float64 { return millis(f.Stats.DelayMargin) }}},
}, {
	title: "Ticks resimulated", least: 5,
	meaning: "How many steps your game had to play again after the server's last message. Zero: it had guessed everything right.",
	series:  []series{{"", func(f *core.Frame) float64 { return float64(f.Stats.Resimulated) }}},
}}

// plots lays the charts out in two rows of four cells. The corrections take the first two cells.
func (o *Overlay) plots(ui *widget.UI, area paint.Rect, live History) {
	const columns, gap = 4, 10
	top := area.CutTop(plotRowHeight)
	bottom := area.CutTop(plotRowHeight)
	cell := func(i int) paint.Rect {
		if i < columns {
			return top.Column(i, columns, gap)
		}
		return bottom.Column(i-columns, columns, gap)
	}
	wide := cell(0)
	wide.W = 2*wide.W + gap

	set := o.newChartSet(ui, live)
	set.add(wide).drawCorrections()
	for i := range linePlots {
		set.add(cell(i + 2)).drawLines(&linePlots[i])
	}
	o.finishCharts(set, live)
}

// value returns a frame's figure in a series, or NaN if it has none. An outage does not repeat the last healthy figure.
func (p *plot) value(k int, f *core.Frame) float64 {
	switch {
	case !f.Status.Stale:
		return p.series[k].value(f)
	case k == 0 && p.inOutage != nil:
		return p.inOutage(f)
	}
	return math.NaN()
}

// worse reports whether a is a worse figure than b.
func (p *plot) worse(a, b float64) bool {
	if p.margin {
		return a < b
	}
	return a > b
}

// highest returns a frame's higher figure.
func (p *plot) highest(f *core.Frame) float64 {
	v := p.value(0, f)
	if len(p.series) > 1 && p.value(1, f) > v {
		return p.value(1, f)
	}
	return v
}

// readOut gives a frame's figures in words, and its time from the frame on show.
func (p *plot) readOut(f, shown *core.Frame) string {
	text := p.title + ","
	for k, s := range p.series {
		if s.name != "" {
			text += " " + s.name
		}
		text += " " + figure(p.value(k, f))
		if p.unit != "" {
			text += " " + p.unit
		}
		text += ","
	}
	return text + " " + when(f.At, shown)
}

func when(at time.Duration, shown *core.Frame) string {
	if (at - shown.At).Abs() < 50*time.Millisecond {
		return "now"
	}
	if at > shown.At {
		return fmt.Sprintf("%.1f s later", (at - shown.At).Seconds())
	}
	return fmt.Sprintf("%.1f s ago", (shown.At - at).Seconds())
}
