package window

import (
	"context"
	"errors"
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/sound"
)

// CheckDisplay returns an error if no window can be opened.
func CheckDisplay() error {
	if ebiten.Monitor() == nil {
		return errors.New("there is no display to open a window on: " +
			"run the client in a desktop session (on Linux, DISPLAY must name one)")
	}
	return nil
}

// Run shows the window until the player quits or ctx is done.
func Run(ctx context.Context, o Options) error {
	w := New(ctx, o)
	sound.Open()
	defer sound.Speaker.Close()
	ebiten.SetWindowTitle("Hindsight")
	ebiten.SetWindowSize(designWidth, designHeight)
	ebiten.SetWindowSizeLimits(designWidth/2, designHeight/2, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetFullscreen(o.Settings.FullScreen)
	// Update is no clock: it runs once for each frame, and the netcode keeps its own time.
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false) // Draw fills it
	err := ebiten.RunGame(w)
	w.Close()
	if err != nil {
		return fmt.Errorf("the window failed: %w", err)
	}
	return nil
}
