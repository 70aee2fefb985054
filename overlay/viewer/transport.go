package viewer

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/overlay/widget"
)

const normalSpeed = 3 // index into playSpeeds

var playSpeeds = []float64{0.1, 0.25, 0.5, 1, 2, 4, 8}

// transport is where a recording is being played, and how.
type transport struct {
	at, length, tick time.Duration
	playing, reverse bool
	speed            int
	from, to         time.Duration // of the clip; to is zero until it is marked
	marks            []replay.Mark
}

func (t *transport) seek(at time.Duration) { t.at = min(max(at, 0), t.length) }

func (t *transport) stopAt(at time.Duration) {
	t.seek(at)
	t.playing = false
}

func (t *transport) finished() bool { return t.reverse && t.at == 0 || !t.reverse && t.at == t.length }

func (t *transport) advance(elapsed time.Duration) {
	if !t.playing {
		return
	}
	step := time.Duration(playSpeeds[t.speed] * float64(min(elapsed, 250*time.Millisecond)))
	if t.reverse {
		step = -step
	}
	t.seek(t.at + step)
	t.playing = !t.finished()
}

// play starts in a direction, from the far end if there is no more that way.
func (t *transport) play(reverse bool) {
	t.playing = true
	t.reverse = reverse
	if t.finished() {
		t.at = t.length - t.at
	}
}

// togglePause stops, or else plays forwards.
func (t *transport) togglePause() {
	if t.playing {
		t.playing = false
	} else {
		t.play(false)
	}
}

// toggleBackwards plays backwards, or stops doing so.
func (t *transport) toggleBackwards() {
	if t.playing && t.reverse {
		t.playing = false
	} else {
		t.play(true)
	}
}

func (t *transport) step(ticks int) {
	t.stopAt((t.at + t.tick/2).Truncate(t.tick) + time.Duration(ticks)*t.tick)
}

func (t *transport) changeSpeed(by int) { t.speed = min(max(t.speed+by, 0), len(playSpeeds)-1) }

func (t *transport) markStart() {
	t.from = t.at
	if t.to <= t.from {
		t.to = 0
	}
}

func (t *transport) markEnd() {
	t.to = t.at
	if t.from >= t.to {
		t.from = 0
	}
}

// clip returns the marked part. Without marks that is the whole.
func (t *transport) clip() (from, to time.Duration) {
	if t.to == 0 {
		return t.from, t.length
	}
	return t.from, t.to
}

func (t *transport) readKeys(ui *widget.UI) {
	skip := func(key ebiten.Key, by time.Duration) {
		if ui.Key(key) {
			t.seek(t.at + by)
		}
	}
	skip(ebiten.KeyArrowLeft, -5*time.Second)
	skip(ebiten.KeyArrowRight, 5*time.Second)
	skip(ebiten.KeyJ, -10*time.Second)
	skip(ebiten.KeyL, 10*time.Second)
	skip(ebiten.KeyHome, -t.length)
	skip(ebiten.KeyEnd, t.length)
	for digit := range ebiten.Key(10) {
		if ui.Key(ebiten.KeyDigit0 + digit) {
			t.seek(t.length * time.Duration(digit) / 10)
		}
	}
	on(ui.Key(ebiten.KeyArrowDown) || ui.Input.Shift && ui.Key(ebiten.KeyComma), func() { t.changeSpeed(-1) })
	on(ui.Key(ebiten.KeyArrowUp) || ui.Input.Shift && ui.Key(ebiten.KeyPeriod), func() { t.changeSpeed(1) })
	on(ui.Key(ebiten.KeyComma), func() { t.step(-1) })
	on(ui.Key(ebiten.KeyPeriod), func() { t.step(1) })
	on(ui.Key(ebiten.KeyBracketLeft), t.markStart)
	on(ui.Key(ebiten.KeyBracketRight), t.markEnd)
	on(ui.Key(ebiten.KeySpace, ebiten.KeyK, ebiten.KeyEnter), t.togglePause)
	on(ui.Key(ebiten.KeyR), t.toggleBackwards)
}
