package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"

	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/cmd/client/internal/window"
	"github.com/hindsight/hindsight/internal/tab"
)

// main runs the client in a page, whose link takes the place of the flags.
func main() {
	o := window.Options{Stderr: os.Stderr}
	var unread, unknown error
	o.Page, unread = tab.Open()
	o.Lab = o.Page.Link.Lab
	o.Overlay = o.Page.Link.Overlay
	if network := o.Page.Link.Network; network != "" {
		if err := o.Link.Set(network); err != nil {
			unknown = fmt.Errorf("the link is damaged: %w", err)
		}
	}
	o.Settings, o.Trouble = prefs.Format().Parse(o.Page.ReadSettings())
	o.Settings.FullScreen = false // a browser allows it only on a key or a click
	o.Trouble = errors.Join(unread, unknown, o.Trouble)
	o.Client.Log = slog.New(slog.NewTextHandler(os.Stdout, nil)) // the browser's console
	tab.Started()
	if err := window.Run(context.Background(), o); err != nil {
		tab.Stopped(err)
	}
}
