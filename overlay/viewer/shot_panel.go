package viewer

import (
	"fmt"
	"slices"

	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/widget"
)

const (
	listWidth     = 330
	shotRowHeight = 22
)

// shotPanel shows a playback's list of shots for one frame, and explains the chosen one.
type shotPanel struct {
	ui       *widget.UI
	playback *playback
}

func (s shotPanel) show(area paint.Rect) {
	ui, l := s.ui, &s.playback.list
	ui.Panel(area, 0)
	area = area.Inset(12, 8)
	ui.TextIn("Shot inspector", area.CutTop(26), paint.Strong(16, paint.Bright))
	details := area.CutTop(detailsHeight)
	switch {
	case !l.filled:
		ui.Paragraph("Reading the recording…", &details, screen.NoteStyle)
	case len(l.shots) == 0:
		ui.Paragraph("Nobody took a shot in this recording.", &details, screen.NoteStyle)
	case l.chosen < 0:
		const invitation = "Choose a shot below to see where the shooter saw the target, " +
			"where the server judged it, and where it really was."
		ui.Paragraph(invitation, &details, screen.NoteStyle)
	default:
		s.showDetails(details, &l.shots[l.chosen])
	}
	if l.filter.show(ui, &area, s.playback.info.Seats, s.playback.config) {
		l.applyFilter()
	}
	ui.TextIn(l.count(), area.CutTop(24), paint.Strong(12, paint.Cyan))
	s.showRows(area)
}

// showRows declares only the rows that are in sight, since a long recording has thousands.
func (s shotPanel) showRows(area paint.Rect) {
	ui, l := s.ui, &s.playback.list
	height := ui.RowHeight(shotRowHeight)
	if l.reveal { // the chosen row comes into sight, with a neighbour on each side
		row, _ := slices.BinarySearch(l.rows, l.chosen)
		top := float64(row) * height
		l.scroll = max(l.scroll, top+2*height-area.H)
		l.scroll = min(l.scroll, max(top-height, 0))
		l.reveal = false
	}
	ui.Scroll(area.Inset(-6, 0), &l.scroll, func(list *paint.Rect) {
		first := min(int(max(l.scroll, 0)/height), len(l.rows))
		last := min(first+int(area.H/height)+2, len(l.rows))
		list.CutTop(float64(first) * height)
		for _, i := range l.rows[first:max(last, first)] {
			s.showRow(list.CutTop(height), i)
		}
		list.CutTop(float64(len(l.rows)-last) * height)
	})
}

func (s shotPanel) showRow(row paint.Rect, i int) {
	ui, shot := s.ui, &s.playback.list.shots[i]
	row.W -= 6
	if i == s.playback.list.chosen || ui.Hovered(row) {
		ui.Fill(row, 4, paint.Raised)
	}
	if ui.Clicked(row) {
		s.playback.choose(i)
	}
	text, colour := s.playback.config.outcome(shot)
	row = row.Inset(6, 0)
	tenths := shot.At.Milliseconds() % 1000 / 100
	ui.TextIn(fmt.Sprintf("%s.%d", paint.Clock(shot.At), tenths), row.CutLeft(48), paint.Plain(12, paint.Muted))
	if resultOf(shot) == ruling { // it is nobody's shot
		ui.TextIn(text, row, paint.Plain(12, colour))
		return
	}
	row.CutRight(ui.TextIn(text, row, paint.Plain(12, colour).Aligned(paint.Right)) + 6)
	who := paint.Isolate(shot.Name(shooterOf(shot, s.playback.list.own)))
	if victims := victimNames(shot); victims != "" {
		who += " → " + victims
	}
	ui.TextIn(who, row, paint.Plain(12, paint.Bright))
}
