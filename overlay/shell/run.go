package shell

import (
	"context"
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"
)

// show shows the window until the player quits or ctx is done.
func show(ctx context.Context, game Game, o Options) error {
	w, err := NewWindow(ctx, game, o)
	if err != nil {
		return err
	}
	if game.Opened != nil {
		closed := game.Opened()
		defer closed()
	}
	ebiten.SetWindowTitle(w.env.Game.Server.Title)
	ebiten.SetWindowSize(designWidth, designHeight)
	ebiten.SetWindowSizeLimits(designWidth/2, designHeight/2, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetFullscreen(o.Settings.FullScreen)
	// Update is no clock: it runs once for each frame, and the netcode keeps its own time.
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false) // every frame covers it
	err = ebiten.RunGame(w)
	w.Close()
	if err != nil {
		return fmt.Errorf("the window failed: %w", err)
	}
	return nil
}
