package viewer

import (
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/widget"
)

// This file is the viewer on a phone.

// phoneControls is what the viewer remembers there.
type phoneControls struct {
	page          int // of the further buttons, from 1; zero shows none
	pageCount     int
	scores        bool
	listing       bool // the shots are on show, though one is chosen
	filtering     bool
	detailsScroll float64
}

// pages deals buttons out over pages of one row each.
type pages struct {
	whole          paint.Rect
	filling, shown int // each from 1
}

// forFinger widens a button that was measured for a mouse.
func forFinger(width float64) float64 { return max(1.1*width+2, widget.FingerSize) }

// take returns the room for the next button, and whether that is on show.
func (r *buttonRow) take(width float64) (box paint.Rect, shown bool) {
	if r.pages == nil {
		return r.CutLeft(width), true
	}
	r.group(width)
	return r.CutLeft(forFinger(width)), r.pages.filling == r.pages.shown
}

// group starts buttons of some widths that belong together: after a gap, or on a page that has room for them all.
func (r *buttonRow) group(widths ...float64) {
	if r.pages == nil {
		r.CutLeft(6)
		return
	}
	needed := 0.0
	for _, width := range widths {
		needed += forFinger(width)
	}
	if needed > r.W+0.01 && r.W < r.pages.whole.W {
		r.pages.filling++
		r.Rect = r.pages.whole
	}
}

// showOnPhone lays the viewer out on a small screen, and reports whether the player wants to leave.
func (v *Inspector) showOnPhone(env *screen.Env) (leave bool) {
	p := v.playback
	ui, area := &env.UI, env.UI.Bounds()
	upright := area.H > area.W
	var list paint.Rect
	if p.list.open && !upright {
		list = area.CutRight(min(listWidth, 0.45*area.W))
	}
	rows := 1.0
	if area.W < oneRowOnPhone {
		rows++
	}
	if v.phone.page > 0 {
		rows++
	}
	bar := area.CutBottom(rows*widget.FingerSize + 4)
	if p.list.open && upright {
		list = area.CutBottom(area.H / 2)
	}
	v.showPicture(env, area)
	if p.list.open {
		shotPanel{ui, p}.showOnPhone(list, &v.phone)
	}
	return v.showPhoneBar(env, bar)
}

// showOnPhone is show for a screen that has room for the shots or for the details of one, but not both.
func (s shotPanel) showOnPhone(area paint.Rect, phone *phoneControls) {
	ui, l := s.ui, &s.playback.list
	ui.Panel(area, 0)
	area = area.Inset(8, 2)
	top := area.CutTop(widget.FingerSize).Inset(0, 2)
	if l.chosen >= 0 && !phone.listing {
		phone.listing = ui.Button(top.Column(0, 3, 4), "All shots", false)
		on(ui.Button(top.Column(1, 3, 4), "‹ Before", false), func() { s.playback.chooseNext(-1) })
		on(ui.Button(top.Column(2, 3, 4), "Next ›", false), func() { s.playback.chooseNext(1) })
		ui.Scroll(area.Inset(-6, 0), &phone.detailsScroll, func(rest *paint.Rect) {
			s.showDetails(rest.CutTop(detailsHeight).Inset(8, 2), &l.shots[l.chosen])
		})
		return
	}
	if ui.Button(top.CutRight(80), "Filter", phone.filtering) {
		phone.filtering = !phone.filtering
	}
	count := "Reading the recording…"
	if l.filled {
		count = l.count()
	}
	ui.TextIn(count, top.Inset(4, 0), paint.Strong(14, paint.Cyan))
	if phone.filtering && l.filter.show(ui, &area, s.playback.info.Seats, s.playback.config) {
		l.applyFilter()
	}
	s.showRows(area)
	if l.reveal { // a row has just been chosen
		phone.listing = false
	}
}

// oneRowOnPhone is the width at which the timeline has room beside the main buttons.
const oneRowOnPhone = 600

// showPhoneBar is showBar for fingers. Most of the buttons are on pages that More turns.
func (v *Inspector) showPhoneBar(env *screen.Env, bar paint.Rect) (leave bool) {
	const buttonWidth = 60
	p := v.playback
	ui, t := &env.UI, &p.transport
	ui.Panel(bar, 0)
	oneRow := bar.W >= oneRowOnPhone
	bar = bar.Inset(4, 2)
	if v.phone.page > 0 {
		v.showFurtherButtons(env, bar.CutTop(widget.FingerSize).Inset(0, 2))
	}
	var track paint.Rect
	if !oneRow {
		track = bar.CutTop(widget.FingerSize)
	}
	row := &buttonRow{ui: ui, Rect: bar.Inset(0, 2)}
	t.playButton(row)
	ui.TextIn(paint.Clock(t.at)+" / "+paint.Clock(t.length), row.CutLeft(96), paint.Plain(13, paint.Bright).Aligned(paint.Middle))
	between := row.CutLeft(row.W - 3*buttonWidth)
	if oneRow {
		track = between
	}
	t.timeline(ui, track.Inset(10, 6), v.verifier.First)
	row.button(buttonWidth, "Shots", p.list.open, func() { p.openList(!p.list.open) })
	row.button(buttonWidth, "More", v.phone.page > 0, func() { v.phone.page = (v.phone.page + 1) % (max(v.phone.pageCount, 1) + 1) })
	row.button(buttonWidth, "Back", p.frozen, func() { leave = true })
	return leave
}

func (v *Inspector) showFurtherButtons(env *screen.Env, area paint.Rect) {
	p := v.playback
	row := &buttonRow{ui: &env.UI, Rect: area, pages: &pages{whole: area, filling: 1, shown: v.phone.page}}
	p.transport.buttons(row)
	cameraButtons(env, p, row)
	row.button(56, "Overlay", p.overlay().Open, p.toggleOverlay)
	row.button(52, "Scores", v.phone.scores, func() { v.phone.scores = !v.phone.scores })
	next := "Next " + p.config.HighlightName
	row.button(paint.Plain(12, 0).Width(next)+12, next, false, func() { p.jumpToHighlight(env, 1) })
	v.clipButtons(env, row)
	v.phone.pageCount = row.pages.filling
	v.phone.page = min(v.phone.page, v.phone.pageCount) // turning the phone may have left fewer
}
