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
func (v *Inspector) oneRowWidth() float64 {
	if v.linkable() {
		return 1340
	}
	return 1270
}

func (v *Inspector) barHeight(width float64) float64 {
	if width < v.oneRowWidth() {
		return 100
	}
	return 72
}

// showBar declares the timeline and the buttons under the picture, and reports whether the player wants to leave.
func (v *Inspector) showBar(env *screen.Env, bar paint.Rect) (leave bool) {
	ui, t := &env.UI, &v.transport
	twoRows := bar.W < v.oneRowWidth()
	ui.Panel(bar, 0)
	bar = bar.Inset(10, 6)
	top := bar.CutTop(32).Inset(0, 3)
	ui.TextIn(fineClock(t.at)+" / "+fineClock(t.length), top.CutLeft(128), paint.Plain(13, paint.Bright))
	markLegend(ui, top.CutRight(118), v.config.HighlightLegend)
	v.showBadge(env, &top)
	t.timeline(ui, top.Inset(10, 1), v.verification.First)

	row := &buttonRow{ui: ui, Rect: bar.CutTop(28).Inset(0, 1.5)}
	t.playButton(row)
	t.buttons(row)
	v.cameraButtons(env, row)
	row.CutLeft(8)
	if twoRows {
		row.Rect = bar.CutTop(28).Inset(0, 1.5)
	}
	v.clipButtons(env, row)

	row.CutLeft(row.W - 296)
	row.button(100, "Shot inspector", v.list.open, func() { v.openList(!v.list.open) })
	row.button(60, "Overlay", v.overlay().Open, v.toggleOverlay)
	row.button(48, "Keys", false, func() { v.help = true })
	back := "Back (Esc)"
	if v.frozen && !v.Over || v.dispute != nil {
		back = "Back to play"
	}
	row.button(88, back, v.frozen, func() { leave = true })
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

func (v *Inspector) cameraButtons(env *screen.Env, row *buttonRow) {
	row.group(24, 118, 24)
	row.button(24, "‹", false, func() { v.followNext(-1) })
	if v.view.follow == 0 {
		row.reading(118, "Free camera")
	} else {
		row.reading(118, "Following "+v.picture.name(v.shown, v.view.follow))
	}
	row.button(24, "›", false, func() { v.followNext(1) })
	if !v.info.Client {
		row.button(94, "As they saw it", v.view.asSeen, v.toggleAsSeen)
	}
	if !v.frozen || len(v.view.others) > 0 {
		row.button(76, "Both sides", v.view.sides, func() { v.toggleSides(env) })
	}
}

func (v *Inspector) clipButtons(env *screen.Env, row *buttonRow) {
	row.button(70, "Mark start", false, v.transport.markStart)
	row.button(66, "Mark end", false, v.transport.markEnd)
	row.button(66, "Save clip", false, func() { v.saveClip(env) })
	row.button(76, "Export GIF", false, func() { v.exportGIF(env) })
	if v.linkable() {
		row.button(70, "Copy link", false, func() { v.copyLink(env) })
	}
}

func (v *Inspector) saveClip(env *screen.Env) {
	from, to := v.transport.clip()
	store := env.Store()
	v.readers.Add(1)
	env.Toasts.Background(func() (string, error) {
		defer v.readers.Done()
		what := fmt.Sprintf("clip of %.1f s", (to - from).Seconds())
		return store.Save(what, screen.Stem("clip", v.info.Owner()), func(w io.Writer) error { return v.recording.Clip(w, from, to) })
	})
}

// fineClock is [paint.Clock] with hundredths of a second.
func fineClock(d time.Duration) string {
	return fmt.Sprintf("%s.%02d", paint.Clock(d), d.Milliseconds()%1000/10)
}
