package viewer

import (
	"fmt"
	"image"
	"slices"
	"sync/atomic"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/viewer/internal/clip"
	"github.com/hindsight/hindsight/overlay/widget"
)

// A GIF is held in memory until it is written, at a byte for each pixel.
const (
	gifWidth, gifHeight = 800, 450
	gifScale            = 0.8
	maxGIF              = 20 * time.Second
	shotHold            = 1500 * time.Millisecond // on the moment of the chosen shot
	// exportSlice is how long each frame of the window spends on pictures, so that it goes on answering.
	exportSlice = 30 * time.Millisecond
)

// export draws a clip picture by picture, and has them made into a GIF in the background.
type export struct {
	view    view
	moments []time.Duration // one for each picture
	done    int

	picture   *picture
	canvas    paint.Canvas
	image     *ebiten.Image
	pictures  chan *image.RGBA // nil once the last has been sent
	cancelled atomic.Bool
	finished  chan struct{}
}

// startExport starts on the marked part, or else on the chosen shot, from the present angle and at the present speed.
// It returns nil, and says why, if that is too long for a GIF.
func startExport(env *screen.Env, p *playback) *export {
	from, to := p.transport.clip()
	shot := p.list.shot()
	if shot != nil && to-from == p.transport.length {
		from = max(shot.At-2*shotLinger, 0)
		to = min(shot.At+shotLinger, to)
	}
	speed := playSpeeds[p.transport.speed]
	if length := time.Duration(float64(to-from) / speed); length > maxGIF {
		err := fmt.Errorf("a GIF can last %.0f s, and this one would last %.0f s: mark a start and an end first",
			maxGIF.Seconds(), length.Seconds())
		env.Toasts.Tell("", err)
		return nil
	}
	pictures := make(chan *image.RGBA, 4)
	e := &export{view: p.view, pictures: pictures, finished: make(chan struct{})}
	step := time.Duration(speed * float64(clip.Interval))
	for at := from; at <= to; at += step {
		e.moments = append(e.moments, at)
		if shot != nil && at <= shot.At && shot.At < at+step {
			e.moments = append(e.moments, slices.Repeat([]time.Duration{shot.At}, int(shotHold/clip.Interval))...)
		}
	}
	e.picture = newPicture(env, &Recording{lead: p.recording, config: p.config, foreign: p.foreign}, p.frozen)
	e.view.alert = overlay.Alert{}
	if o := p.overlay(); o.Open {
		e.view.layers = new(o.Layers)
	}
	p.transport.playing = false
	store := env.Store()
	env.Toasts.Background(func() (string, error) {
		defer close(e.finished)
		var gif clip.GIF
		for picture := range pictures {
			gif.Add(picture)
		}
		if e.cancelled.Load() {
			return "", nil
		}
		return store.SaveGIF(gif.Encode)
	})
	return e
}

// cancel gives up a GIF that is still being drawn. It may be called on nil.
func (e *export) cancel() {
	if e != nil && e.pictures != nil {
		e.cancelled.Store(true)
		e.stop()
	}
}

func (e *export) stop() {
	close(e.pictures)
	e.pictures = nil
	if e.image != nil {
		e.image.Deallocate()
	}
}

// update draws a few more pictures, shows the progress, and reports whether the export is over.
func (e *export) update(ui *widget.UI) bool {
	start := time.Now()
	for e.pictures != nil && len(e.pictures) < cap(e.pictures) && time.Since(start) < exportSlice {
		picture := e.draw(e.moments[e.done])
		if paint.FontsLoading() { // a name in it is still boxes
			break
		}
		e.pictures <- picture
		e.done++
		if e.done == len(e.moments) {
			e.stop()
		}
	}
	card := form.Card(&ui.Canvas, ui.Bounds(), 380, 96, "Exporting a GIF", paint.Bright)
	progress := fmt.Sprintf("Picture %d of %d", e.done, len(e.moments))
	if e.pictures == nil {
		progress = "Writing the file…"
	}
	ui.TextIn(progress, card.CutTop(24), screen.NoteStyle.Aligned(paint.Middle))
	bar := card.CutTop(24).Inset(0, 7)
	ui.Fill(bar, 5, paint.Raised)
	ui.Fill(bar.CutLeft(bar.W*float64(e.done)/float64(len(e.moments))), 5, paint.Cyan)
	if ui.Button(card.CutBottom(36), "Cancel", false) {
		e.cancel()
	}
	select {
	case <-e.finished:
		return true
	default:
		return false
	}
}

// draw draws a moment of the recording.
func (e *export) draw(at time.Duration) *image.RGBA {
	c := &e.canvas
	c.Reset(gifWidth, gifHeight, gifScale)
	e.picture.draw(c, c.Bounds(), &e.view, at)
	if e.image == nil {
		e.image = ebiten.NewImage(gifWidth, gifHeight)
	}
	c.PresentOver(e.image, paint.Night)
	picture := image.NewRGBA(e.image.Bounds())
	e.image.ReadPixels(picture.Pix)
	return picture
}
