package inspect

import (
	"fmt"
	"io"

	"github.com/hindsight/hindsight/cmd/client/internal/screen"
	"github.com/hindsight/hindsight/cmd/client/internal/words"
	"github.com/hindsight/hindsight/overlay/paint"
)

// oneRowWidth is what the buttons need. In a narrower window they take two rows.
func (v *Inspector) oneRowWidth() float64 { return words.Either(v.linkable(), 1340.0, 1270) }

func (v *Inspector) barHeight(width float64) float64 {
	if width < v.oneRowWidth() {
		return 100
	}
	return 72
}

// showBar declares the timeline and the buttons under the picture, and reports whether the player wants to leave.
func (v *Inspector) showBar(env *screen.Env, bar paint.Rect) (leave bool) {
	ui, t, twoRows := &env.UI, &v.transport, bar.W < v.oneRowWidth()
	ui.Panel(bar, 0)
	bar = bar.Inset(10, 6)
	top := bar.CutTop(32).Inset(0, 3)
	ui.TextIn(fmt.Sprintf("%s.%02d / %s", words.Clock(t.at), t.at.Milliseconds()%1000/10, words.Clock(t.length)), top.CutLeft(112), paint.Plain(13, paint.Bright))
	markLegend(ui, top.CutRight(118))
	t.timeline(ui, top.Inset(10, 1))

	row := bar.CutTop(28).Inset(0, 1.5)
	button := func(width float64, label string, lit bool, do func()) {
		if ui.Button(row.CutLeft(width).Inset(1.5, 0), label, lit) {
			do()
		}
	}
	reading := func(width float64, text string) {
		ui.TextIn(text, row.CutLeft(width), paint.Plain(12, paint.Bright).Aligned(paint.Middle))
	}
	button(52, words.Either(t.playing, "Pause", "Play"), t.playing && !t.reverse, t.pause)
	button(74, "Backwards", t.playing && t.reverse, func() { t.play(true) })
	button(46, "‹ Tick", false, func() { t.step(-1) })
	button(46, "Tick ›", false, func() { t.step(1) })
	row.CutLeft(6)
	button(24, "−", false, func() { t.changeSpeed(-1) })
	reading(38, fmt.Sprintf("%g×", playSpeeds[t.speed]))
	button(24, "+", false, func() { t.changeSpeed(1) })
	row.CutLeft(6)
	button(24, "‹", false, func() { v.followNext(-1) })
	reading(118, words.Either(v.view.follow == 0, "Free camera", "Following "+v.picture.name(v.shown, v.view.follow)))
	button(24, "›", false, func() { v.followNext(1) })
	if !v.info.Client {
		button(94, "As they saw it", v.view.asSeen, v.toggleAsSeen)
	}
	if !v.frozen || len(v.view.others) > 0 {
		button(76, "Both sides", v.view.sides, func() { v.toggleSides(env) })
	}
	if row.CutLeft(8); twoRows {
		row = bar.CutTop(28).Inset(0, 1.5)
	}
	button(70, "Mark start", false, t.markStart)
	button(66, "Mark end", false, t.markEnd)
	button(66, "Save clip", false, func() { v.saveClip(env) })
	button(76, "Export GIF", false, func() { v.exportGIF(env) })
	if v.linkable() {
		button(70, "Copy link", false, func() { v.copyLink(env) })
	}

	row.CutLeft(row.W - 296)
	button(100, "Shot inspector", v.list.open, func() { v.openList(!v.list.open) })
	button(60, "Overlay", v.overlay().Open, v.toggleOverlay)
	button(48, "Keys", false, func() { v.help = true })
	button(88, words.Either(v.frozen && !v.Over, "Back to play", "Back (Esc)"), v.frozen, func() { leave = true })
	return leave
}

func (v *Inspector) saveClip(env *screen.Env) {
	from, to := v.transport.clip()
	store := env.Store()
	v.readers.Add(1)
	env.Toasts.Background(func() (string, error) {
		defer v.readers.Done()
		return store.Save(fmt.Sprintf("clip of %.1f s", (to-from).Seconds()), "clip", func(w io.Writer) error { return v.recording.Clip(w, from, to) })
	})
}
