package viewer

import (
	"fmt"
	"io"
	"time"

	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/widget"
)

// oneRowWidth is what the buttons need. In a narrower window they take two rows.
func oneRowWidth(p *playback) float64 {
	if p.linkable() {
		return 1340
	}
	return 1270
}

func barHeight(p *playback, width float64) float64 {
	if width < oneRowWidth(p) {
		return 100
	}
	return 72
}

// showBar declares the timeline and the buttons under the picture, and reports whether the player wants to leave.
func (v *Inspector) showBar(env *screen.Env, bar paint.Rect) (leave bool) {
	p := v.playback
	ui, t := &env.UI, &p.transport
	twoRows := bar.W < oneRowWidth(p)
	ui.Panel(bar, 0)
	bar = bar.Inset(10, 6)
	top := bar.CutTop(32).Inset(0, 3)
	ui.TextIn(fineClock(t.at)+" / "+fineClock(t.length), top.CutLeft(128), paint.Plain(13, paint.Bright))
	markLegend(ui, top.CutRight(118), p.config.HighlightLegend)
	v.verifier.showBadge(env, p, &top)
	t.timeline(ui, top.Inset(10, 1), v.verifier.First)

	row := &buttonRow{ui: ui, Rect: bar.CutTop(28).Inset(0, 1.5)}
	t.playButton(row)
	t.buttons(row)
	cameraButtons(env, p, row)
	row.CutLeft(8)
	if twoRows {
		row.Rect = bar.CutTop(28).Inset(0, 1.5)
	}
	v.clipButtons(env, row)

	row.CutLeft(row.W - 296)
	row.button(100, "Shot inspector", p.list.open, func() { p.openList(!p.list.open) })
	row.button(60, "Overlay", p.overlay().Open, p.toggleOverlay)
	row.button(48, "Keys", false, func() { v.help = true })
	back := "Back (Esc)"
	if p.frozen && !v.Over || p.dispute != nil {
		back = "Back to play"
	}
	row.button(88, back, p.frozen, func() { leave = true })
	return leave
}

// buttonRow is what is left of a row of buttons, which is filled from the left.
type buttonRow struct {
	ui *widget.UI
	paint.Rect
	pages *pages // nil unless the row shows one of several pages of buttons
}

func (r *buttonRow) button(width float64, label string, lit bool, do func()) {
	box, shown := r.take(width)
	if shown && r.ui.Button(box.Inset(1.5, 0), label, lit) {
		do()
	}
}

func (r *buttonRow) reading(width float64, text string) {
	box, shown := r.take(width)
	if shown {
		r.ui.TextIn(text, box, paint.Plain(12, paint.Bright).Aligned(paint.Middle))
	}
}

func (t *transport) playButton(row *buttonRow) {
	label := "Play"
	if t.playing {
		label = "Pause"
	}
	row.button(52, label, t.playing && !t.reverse, t.togglePause)
}

func (t *transport) buttons(row *buttonRow) {
	row.button(74, "Backwards", t.playing && t.reverse, t.toggleBackwards)
	row.button(46, "‹ Tick", false, func() { t.step(-1) })
	row.button(46, "Tick ›", false, func() { t.step(1) })
	row.group(24, 38, 24)
	row.button(24, "−", false, func() { t.changeSpeed(-1) })
	row.reading(38, fmt.Sprintf("%g×", playSpeeds[t.speed]))
	row.button(24, "+", false, func() { t.changeSpeed(1) })
}

func cameraButtons(env *screen.Env, p *playback, row *buttonRow) {
	row.group(24, 118, 24)
	row.button(24, "‹", false, func() { p.followNext(-1) })
	if p.view.follow == 0 {
		row.reading(118, "Free camera")
	} else {
		row.reading(118, "Following "+p.picture.name(p.shown, p.view.follow))
	}
	row.button(24, "›", false, func() { p.followNext(1) })
	if !p.info.Client {
		row.button(94, "As they saw it", p.view.asSeen, p.toggleAsSeen)
	}
	if !p.frozen || len(p.view.others) > 0 {
		row.button(76, "Both sides", p.view.sides, func() { p.toggleSides(env) })
	}
}

func (v *Inspector) clipButtons(env *screen.Env, row *buttonRow) {
	p := v.playback
	row.button(70, "Mark start", false, p.transport.markStart)
	row.button(66, "Mark end", false, p.transport.markEnd)
	row.button(66, "Save clip", false, func() { p.saveClip(env) })
	row.button(76, "Export GIF", false, func() { v.export = startExport(env, p) })
	if p.linkable() {
		row.button(70, "Copy link", false, func() { p.copyLink(env) })
	}
}

func (p *playback) saveClip(env *screen.Env) {
	from, to := p.transport.clip()
	store := env.Store()
	p.readers.Add(1)
	env.Toasts.Background(func() (string, error) {
		defer p.readers.Done()
		what := fmt.Sprintf("clip of %.1f s", (to - from).Seconds())
		return store.Save(what, screen.Stem("clip", p.info.Owner()), func(w io.Writer) error { return p.recording.Clip(w, from, to) })
	})
}

// fineClock is [paint.Clock] with hundredths of a second.
func fineClock(d time.Duration) string {
	return fmt.Sprintf("%s.%02d", paint.Clock(d), d.Milliseconds()%1000/10)
}
