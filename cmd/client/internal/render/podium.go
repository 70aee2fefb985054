package render

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
)

// medals are the colours of the places on the podium, from the first.
var medals = [game.PodiumPlaces]paint.Colour{paint.Amber, 0xc9d3e6ff, 0xd9955bff}

// MomentButton is where the podium has one of the evening's best moments.
type MomentButton struct {
	game.Moment
	Box paint.Rect
}

// MomentChoice is what the podium needs to know to offer the moments.
type MomentChoice struct {
	Watchable func(id uint64) bool // reports whether its clip has come
	Selected  int                  // the place of the one that a gamepad is on, from 1, or zero
}

// podium is the card that ends an evening.
type podium struct {
	*view
	game.Podium
	choice   MomentChoice
	lineSize float64 // of a name
}

// Podium draws the evening's end over an area, and returns its moments.
func (a *Arena) Podium(c *paint.Canvas, area paint.Rect, choice MomentChoice) []MomentButton {
	const (
		repeatedWithin = 5 * time.Second
		apart          = 20
	)
	p := podium{view: a.on(c), choice: choice, lineSize: 15}
	for e := range p.history.Events(repeatedWithin) {
		p.Hear(e)
	}
	if len(p.Finishers) == 0 {
		return nil // someone who has just come is told in a moment
	}
	momentHeight, height := 66.0, 380.0
	if isSmall(p.Bounds()) {
		momentHeight, p.lineSize = 56, 13
		area.CutTop(barHeight)
	}
	room := form.CardRoom(area)
	width, upright := min(820, room.X), room.X < 480
	momentsHeight := float64(len(p.Moments))*momentHeight + 24
	switch {
	case len(p.Moments) == 0:
		width = min(width, 520)
	case upright:
		height += momentsHeight - 60
	}
	title, colour := p.title()
	free := form.Card(c, area, width, min(height, room.Y), title, colour)

	var aside paint.Rect
	switch {
	case len(p.Moments) == 0:
	case upright:
		aside = free.CutBottom(momentsHeight)
	default:
		aside = free.CutRight(0.38 * free.W)
		free.CutRight(apart)
	}
	p.drawStandings(free)
	return p.drawMoments(aside, momentHeight)
}

// steps returns those who stand on the podium, by the places that they share, and everyone else. Nobody does without a point.
func (p *podium) steps() (steps [][]game.Finisher, others []game.Finisher) {
	for _, f := range p.Finishers {
		last := len(steps) - 1
		switch {
		case f.Place < 1 || f.Place > game.PodiumPlaces || f.Points <= 0:
			others = append(others, f)
		case last >= 0 && steps[last][0].Place == f.Place:
			steps[last] = append(steps[last], f)
		default:
			steps = append(steps, []game.Finisher{f})
		}
	}
	return steps, others
}

func (p *podium) title() (string, paint.Colour) {
	steps, _ := p.steps()
	if len(steps) == 0 {
		return "The evening has no winner", paint.Bright
	}
	best := steps[0]
	switch len(best) {
	case 1:
		return paint.Isolate(best[0].Name) + " wins the evening", medals[0]
	case 2:
		return paint.Isolate(best[0].Name) + " and " + paint.Isolate(best[1].Name) + " share the evening", medals[0]
	}
	return fmt.Sprintf("%d players share the evening", len(best)), medals[0]
}

func (p *podium) drawStandings(area paint.Rect) {
	const leastColumn, leastForSteps = 190, 120
	steps, others := p.steps()
	rowHeight := p.lineSize + 5
	columns := max(int(area.W/leastColumn), 1)
	rows := min(math.Ceil(float64(len(others))/float64(columns)), math.Floor((area.H-leastForSteps)/rowHeight))
	if len(steps) > 0 {
		p.drawSteps(steps, area.CutTop(area.H-max(rows, 0)*rowHeight-8))
		area.CutTop(8)
	}
	for i, f := range bestAndOwn(others, int(rows)*columns, p.isOwn) {
		cell := area.Column(i/int(rows), columns, 24)
		cell.CutTop(float64(i%int(rows)) * rowHeight)
		row := cell.CutTop(rowHeight)
		if p.isOwn(f) {
			p.Fill(row, 4, paint.Raised)
		}
		row = row.Inset(4, 0)
		muted := paint.Plain(p.lineSize-2, paint.Muted)
		p.TextIn(ordinal(f.Place), row.CutLeft(34), muted)
		row.CutRight(p.TextIn(plural(f.Points, "point"), row, muted.Aligned(paint.Right)) + 6)
		p.TextIn(paint.Isolate(f.Name), row, paint.Plain(p.lineSize-2, paint.Bright))
	}
}

func (p *podium) isOwn(f game.Finisher) bool { return f.Seat != 0 && f.Seat == p.Frame.Status.Seat }

// drawSteps puts the first place between the second and the third. A step is wider if many share it.
func (p *podium) drawSteps(steps [][]game.Finisher, area paint.Rect) {
	const gap, widest = 6, 170
	steps = slices.Clone(steps)
	if len(steps) > 1 {
		steps[0], steps[1] = steps[1], steps[0]
	}
	shares := func(step []game.Finisher) float64 { return min(math.Ceil(float64(len(step))/3), 3) }
	total := 0.0
	for _, step := range steps {
		total += shares(step)
	}
	unit := min(area.W/total, widest)
	area = area.Inset((area.W-unit*total)/2, 0)
	for _, step := range steps {
		p.drawStep(step, area.CutLeft(unit*shares(step)).Inset(gap/2, 0))
	}
}

func (p *podium) drawStep(step []game.Finisher, area paint.Rect) {
	const leastName, leastBlock = 105, 46
	place := step[0].Place
	colour := medals[place-1]
	block := area.CutBottom(leastBlock + max(0.55*area.H-leastBlock, 0)*float64(game.PodiumPlaces-place)/2)
	p.Glow(block.At(0.5, 0), min(block.W, area.H)*0.6, colour.Fade(0.16))
	p.Fill(block, 6, colour.Mix(paint.Panel, 0.72))
	p.Fill(block.CutTop(4), 2, colour)
	label := paint.Around(block.Centre(), block.W, 38)
	p.TextIn(ordinal(place), label.CutTop(22), paint.Strong(p.lineSize+6, colour).Aligned(paint.Middle))
	p.TextIn(plural(step[0].Points, "point"), label, paint.Plain(p.lineSize-2, paint.Bright).Aligned(paint.Middle))

	size := p.lineSize
	if len(step) == 1 {
		size += 3
	}
	area.CutBottom(4)
	rowHeight := size + 5
	most := max(int(area.H/rowHeight), 1)
	columns := min(int(math.Ceil(float64(len(step))/float64(min(most, 3)))), max(int(area.W/leastName), 1))
	shown := step
	if len(step) > most*columns {
		shown = bestAndOwn(step, most*columns-1, p.isOwn)
		shown = append(slices.Clip(shown), game.Finisher{Name: fmt.Sprintf("and %d more", len(step)-len(shown))})
	}
	names := area.CutBottom(math.Ceil(float64(len(shown))/float64(columns)) * rowHeight)
	for row := range slices.Chunk(shown, columns) {
		line := names.CutTop(rowHeight)
		for i, f := range row {
			cell := line.Column(i, len(row), 4)
			if p.isOwn(f) {
				p.Fill(cell, 4, paint.Raised)
			}
			p.TextIn(paint.Isolate(f.Name), cell, paint.Strong(size, paint.Bright).Aligned(paint.Middle))
		}
	}
}

func (p *podium) drawMoments(area paint.Rect, height float64) (buttons []MomentButton) {
	if len(p.Moments) == 0 {
		return nil
	}
	p.TextIn("BEST MOMENTS", area.CutTop(24), paint.Strong(11, paint.Muted))
	for i, m := range p.Moments {
		box := area.CutTop(height).Inset(0, 2)
		buttons = append(buttons, MomentButton{m, box})
		p.Fill(box, 6, paint.Raised)
		if p.choice.Selected == i+1 {
			p.Canvas.Frame(box, 6, 2, paint.Cyan)
		}
		box = box.Inset(10, 3)
		if p.choice.Watchable(m.ID) {
			p.drawPlayMark(box.CutRight(30), i+1)
		}
		line := box.H / 3
		heading := box.CutTop(line)
		heading.CutLeft(p.TextIn(m.Title, heading, paint.Strong(p.lineSize, paint.Amber)) + 8)
		p.TextIn(fmt.Sprint("round ", m.Round), heading, paint.Plain(p.lineSize-3, paint.Muted))
		p.TextIn(paint.Isolate(m.Name), box.CutTop(line), paint.Strong(p.lineSize-1, paint.Bright))
		p.TextIn(m.Detail, box, paint.Plain(p.lineSize-2, paint.Muted))
	}
	return buttons
}

// drawPlayMark shows that a moment can be watched, and by which key.
func (p *podium) drawPlayMark(area paint.Rect, number int) {
	if !p.byTouch() && !p.ByPad {
		form.KeyCap(p.Canvas, strconv.Itoa(number), area.CutBottom(area.H/2).Centre(), paint.Middle)
	}
	at := area.Centre()
	p.Polygon([]paint.Point{at.Add(-6, -8), at.Add(8, 0), at.Add(-6, 8)}, paint.Cyan)
}
