// Package scene is the client's screens, and the window that shows one at a time.
package scene

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// Options are what the command line asks for.
type Options struct {
	// At most one of these skips the menu.
	Play, Lab bool
	Connect   string

	Client  netcode.ClientConfig
	Link    link.Config
	Overlay bool
	Data    string
	Stderr  io.Writer
}

// Screens are laid out for a canvas of at least this size, which is scaled to fit the window.
const designWidth, designHeight = 1280, 720

// screen is one thing that the window can show.
type screen interface {
	// update handles a frame's input and fills the canvas. It returns the screen for the next frame, or nil to quit.
	update(a *app) screen
	close()
}

// app is the window.
type app struct {
	Options
	ctx    context.Context
	screen screen
	ui     widget.UI
	poller widget.Poller
	now    time.Time
	size   paint.Point // in pixels
	aiming bool        // the screen draws a crosshair in place of the pointer
}

// CheckDisplay returns an error if no window can be opened.
func CheckDisplay() error {
	if ebiten.Monitor() == nil {
		return errors.New("there is no display to open a window on: run the client in a desktop session (on Linux, DISPLAY must name one)")
	}
	return nil
}

// Run shows the window until the player quits or ctx is done.
func Run(ctx context.Context, o Options) error {
	a := &app{Options: o, ctx: ctx}
	switch {
	case o.Lab:
		a.screen = newLab(a)
	case o.Play || o.Connect != "":
		a.screen = newJoining(a, o.Connect)
	default:
		a.screen = newMenu()
	}
	ebiten.SetWindowTitle("Hindsight")
	ebiten.SetWindowSize(designWidth, designHeight)
	ebiten.SetWindowSizeLimits(designWidth/2, designHeight/2, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	// Update is no clock: it runs once for each frame, and the netcode keeps its own time.
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false) // Draw fills it
	err := ebiten.RunGame(a)
	if a.screen != nil {
		a.screen.close()
	}
	if err != nil {
		return fmt.Errorf("the window failed: %w", err)
	}
	return nil
}

func (a *app) Update() error {
	if a.ctx.Err() != nil {
		return ebiten.Termination
	}
	scale := min(a.size.X/designWidth, a.size.Y/designHeight)
	a.now, a.aiming = time.Now(), false
	a.ui.Begin(a.poller.Poll(a.now, scale), a.size.X, a.size.Y, scale)
	next := a.screen.update(a)
	if input.FullScreen.Pressed(&a.ui) {
		toggleFullScreen()
	}
	a.ui.End()
	if a.aiming {
		ebiten.SetCursorMode(ebiten.CursorModeHidden)
	} else {
		ebiten.SetCursorMode(ebiten.CursorModeVisible)
	}
	if next != a.screen {
		a.screen.close()
	}
	if a.screen = next; next == nil {
		return ebiten.Termination
	}
	return nil
}

func toggleFullScreen() { ebiten.SetFullscreen(!ebiten.IsFullscreen()) }

func (a *app) Draw(screen *ebiten.Image) {
	screen.Fill(paint.Night)
	a.ui.Present(screen)
}

// LayoutF asks for one pixel for each of the monitor's, so that nothing is stretched.
func (a *app) LayoutF(width, height float64) (float64, float64) {
	density := 1.0
	if m := ebiten.Monitor(); m != nil {
		density = m.DeviceScaleFactor()
	}
	a.size = paint.Pt(max(math.Ceil(width*density), 1), max(math.Ceil(height*density), 1))
	return a.size.X, a.size.Y
}

// Layout is never called, since there is LayoutF.
func (a *app) Layout(width, height int) (int, int) { return width, height }
