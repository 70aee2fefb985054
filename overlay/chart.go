package overlay

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

const (
	plotSpan    = 10 * time.Second
	plotColumns = 100
	columnSpan  = plotSpan / plotColumns
	// pickReach is how near in time to the mouse a spike must be to be picked.
	pickReach = 250 * time.Millisecond
)

// chartSet makes charts of the same ten seconds. They end now or, in a freeze, have the cursor in their middle.
type chartSet struct {
	overlay *Overlay
	ui      *widget.UI
	history History       // up to the end of the ten seconds
	frames  History       // within the ten seconds
	start   time.Duration // a whole number of columns, so that peaks do not shimmer as they scroll
	shown   *core.Frame
	charts  []*chart

	clicked   bool // on a spike
	clickedAt time.Duration
}

func (o *Overlay) newChartSet(ui *widget.UI, live History) *chartSet {
	all := o.Kept(live)
	s := &chartSet{overlay: o, ui: ui, shown: o.Shown(live).Last()}
	end := s.shown.At
	if o.Frozen() {
		end = clamp(s.shown.At+plotSpan/2, all[0].At+plotSpan, all.Last().At)
	}
	s.start = (end/columnSpan+1)*columnSpan - plotSpan
	s.history = all.Until(s.start + plotSpan - 1)
	s.frames = s.history.Recent(s.history.Last().At - s.start)
	return s
}

// add draws an empty chart in a cell, with a red band for each outage.
func (s *chartSet) add(cell paint.Rect) *chart {
	c := &chart{chartSet: s, title: cell.CutTop(18)}
	cell.CutLeft(28)
	c.graph = cell.Inset(0, 3)
	s.ui.Fill(c.face(), 3, paint.Night)
	for from, to := range s.frames.outages() {
		s.ui.Fill(c.band(from, c.x(to)-c.x(from)), 0, paint.Red.Fade(0.22))
	}
	s.charts = append(s.charts, c)
	return c
}

// finishCharts draws the cursor of a freeze, and freezes on a spike that was clicked.
func (o *Overlay) finishCharts(s *chartSet, live History) {
	if o.Frozen() {
		for _, c := range s.charts {
			s.ui.Fill(c.band(s.shown.At, 1), 0, paint.Bright)
		}
	}
	if s.clicked {
		o.Freeze(live)
		o.seek(s.clickedAt)
	}
}

// chart is a plot's place on the canvas, and its scale.
type chart struct {
	*chartSet
	title, graph paint.Rect
	low, high    float64
}

func (c *chart) x(at time.Duration) float64 {
	return c.graph.X + c.graph.W*float64(at-c.start)/float64(plotSpan)
}

func (c *chart) y(v float64) float64 {
	return c.graph.Y + c.graph.H*(c.high-clamp(v, c.low, c.high))/(c.high-c.low)
}

// face returns the chart's background, which is a little taller than its scale.
func (c *chart) face() paint.Rect { return c.graph.Inset(0, -2) }

// band returns an upright strip of the face that starts at a time.
func (c *chart) band(from time.Duration, width float64) paint.Rect {
	return paint.Rect{X: c.x(from), Y: c.face().Y, W: width, H: c.face().H}
}

// pointed returns the time under the mouse, and whether the mouse is over the chart.
func (c *chart) pointed() (time.Duration, bool) {
	across := (c.ui.Input.Mouse.X - c.graph.X) / c.graph.W
	return c.start + time.Duration(across*float64(plotSpan)), c.ui.Hovered(c.face())
}

// offerFreeze lets a click on the chart ask for a freeze at a time.
func (c *chart) offerFreeze(at time.Duration) {
	if c.ui.Clicked(c.face()) {
		c.clicked = true
		c.clickedAt = at
	}
}

// drawScale names the chart, and labels its axis.
func (c *chart) drawScale(title, unit, meaning string) {
	ui := c.ui
	if unit != "" {
		title += ", " + unit
	}
	ui.Tip(c.title, meaning+" The last 10 s, with outages in red; click a spike to freeze on it.")
	c.title.CutLeft(ui.TextIn(title, c.title, paint.Strong(11, paint.Bright)) + 6)
	style := paint.Plain(10, paint.Muted).Aligned(paint.Right)
	ui.Text(strconv.FormatFloat(c.high, 'f', -1, 64), c.graph.At(0, 0).Add(-3, 3), style)
	ui.Text(strconv.FormatFloat(c.low, 'f', -1, 64), c.graph.At(0, 1).Add(-3, -3), style)
	if c.low < 0 {
		belowZero := paint.Rect{X: c.graph.X, Y: c.y(0), W: c.graph.W, H: c.y(c.low) - c.y(0)}
		ui.Fill(belowZero, 0, paint.Red.Fade(0.16))
	}
}

// drawReading adds a figure to the title line, from the right.
func (c *chart) drawReading(text string, colour paint.Colour) {
	width := c.ui.TextIn(text, c.title, paint.Plain(11, colour).Aligned(paint.Right))
	c.title.CutRight(width + 7)
}

// column is the worst value of a series during one columnSpan. Between two slow frames it has neither flag.
type column struct {
	worst    float64
	measured bool
	gap      bool // an outage breaks the line here
}

// drawLines draws a plot, and reads out the frame on show or the spike under the mouse.
func (c *chart) drawLines(p *plot) {
	var lines [len(seriesColours)][plotColumns]column
	c.high = p.least
	for k := range p.series {
		c.high = max(c.high, c.fillColumns(&lines[k], p, k))
	}
	c.high = roundUp(c.high)
	if p.margin {
		c.low = -c.high / 2
	}
	c.drawScale(p.title, p.unit, p.meaning)
	for k := range slices.Backward(p.series) {
		c.drawLine(&lines[k], seriesWidths[k], seriesColours[k])
	}

	read := c.shown
	if spike := c.pointedSpike(p); spike != nil {
		read = spike
		c.ui.Ring(paint.Pt(c.x(spike.At), c.y(p.highest(spike))), 4, 1.5, paint.Bright)
		c.ui.Tip(c.face(), p.readOut(spike, c.shown))
		c.offerFreeze(spike.At)
	}
	for k, s := range slices.Backward(p.series) {
		c.drawReading(s.name+" "+figure(p.value(k, read)), seriesColours[k])
	}
}

// fillColumns finds the worst value of a plot's k-th series in each column, and returns the highest value of all.
func (c *chart) fillColumns(columns *[plotColumns]column, p *plot, k int) (highest float64) {
	for _, f := range c.frames {
		col := &columns[(f.At-c.start)/columnSpan]
		v := p.value(k, f)
		if math.IsNaN(v) {
			*col = column{gap: true}
			continue
		}
		if !col.measured || p.worse(v, col.worst) {
			*col = column{worst: v, measured: true}
		}
		highest = max(highest, v)
	}
	return highest
}

func (c *chart) drawLine(columns *[plotColumns]column, width float64, colour paint.Colour) {
	var last paint.Point
	joined := false
	for i, col := range columns {
		if col.gap {
			joined = false
		}
		if !col.measured {
			continue
		}
		middle := c.start + time.Duration(i)*columnSpan + columnSpan/2
		at := paint.Pt(c.x(middle), c.y(col.worst))
		if !joined {
			last = at
		}
		c.ui.Line(last, at, width, colour)
		last = at
		joined = true
	}
}

// pointedSpike returns the worst frame near the mouse, or nil.
func (c *chart) pointedSpike(p *plot) (spike *core.Frame) {
	at, hovered := c.pointed()
	if !hovered {
		return nil
	}
	for _, f := range c.frames {
		if (f.At-at).Abs() > pickReach || math.IsNaN(p.highest(f)) {
			continue
		}
		if spike == nil || p.worse(p.highest(f), p.highest(spike)) {
			spike = f
		}
	}
	return spike
}

// drawCorrections draws a stem for each correction, and reads out the largest near the mouse.
func (c *chart) drawCorrections() {
	ui := c.ui
	marks := finished(ownCorrections.marks(c.history, c.overlay.after(c.history), c.history.Last().At-c.start))
	var counts [len(causes)]int
	c.high = 10
	for _, m := range marks {
		c.high = max(c.high, 100*m.Size())
		counts[knownCause(m.Cause)]++
	}
	c.high = roundUp(c.high)
	c.drawScale("Corrections", "cm", "How far out of place you were shown, and why. A ring marks one at which the picture jumped.")
	for cause := core.CauseUnexplained; cause >= core.CauseInput; cause-- {
		c.drawReading(causes[cause].name+" "+strconv.Itoa(counts[cause]), causeColour(cause))
		c.title.W += 3
		causeGlyph(&ui.Canvas, cause, c.title.CutRight(14).At(0.75, 0.5), 3, 1)
	}
	for _, m := range marks {
		top := paint.Pt(c.x(m.At), c.y(100*m.Size()))
		ui.Line(paint.Pt(top.X, c.y(0)), top, 1.5, causeColour(m.Cause))
		causeGlyph(&ui.Canvas, m.Cause, top, 2.6, 1)
		if m.Snapped {
			ui.Ring(top, 6, 1.2, paint.Bright)
		}
	}
	if m := c.pointedCorrection(marks); m != nil {
		sentence := c.overlay.explainCorrection(c.history.Last(), m)
		ui.Tip(c.face(), fmt.Sprintf("%s. That was tick %d, %s.", sentence, m.Tick, when(m.At, c.shown)))
		c.offerFreeze(c.momentOf(m))
	}
}

// pointedCorrection returns the largest correction near the mouse, or nil.
func (c *chart) pointedCorrection(marks []CorrectionMark) (largest *CorrectionMark) {
	at, hovered := c.pointed()
	if !hovered {
		return nil
	}
	for i := range marks {
		m := &marks[i]
		if (m.At-at).Abs() <= pickReach && (largest == nil || m.Size() > largest.Size()) {
			largest = m
		}
	}
	return largest
}

// momentOf returns the time of the last frame whose snapshot is of a corrected tick. A slow screen skips ticks, so the
// frame that reported the correction may be past them all.
func (c *chart) momentOf(m *CorrectionMark) time.Duration {
	for _, f := range slices.Backward(c.frames) {
		if f.Truth != nil && f.Truth.Tick >= m.First && f.Truth.Tick <= m.Tick {
			return f.At
		}
	}
	return m.At
}
