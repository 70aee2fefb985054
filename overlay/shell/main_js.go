package shell

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"

	"github.com/hindsight/hindsight/internal/tab"
)

// Main is the whole of a game's program. In a page, the link takes the place of the flags.
func Main(game Game) {
	o := Options{Stderr: os.Stderr}
	var unread, unknown error
	o.Page, unread = tab.Open()
	o.Overlay = o.Page.Link.Overlay
	if network := o.Page.Link.Network; network != "" {
		if err := o.Link.Set(network); err != nil {
			unknown = fmt.Errorf("the link is damaged: %w", err)
		}
	}
	o.Settings, o.Trouble = game.SettingsFormat().Parse(o.Page.ReadSettings())
	o.Settings.FullScreen = false // a browser allows it only on a key or a click
	o.Trouble = errors.Join(unread, unknown, o.Trouble)
	o.Client.Log = slog.New(slog.NewTextHandler(os.Stdout, nil)) // the browser's console
	tab.Started()
	if err := show(context.Background(), game, o); err != nil {
		tab.Stopped(err)
	}
}
