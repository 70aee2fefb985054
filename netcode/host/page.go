//go:build !js

package host

import (
	"context"
	"errors"
	"fmt"

	"github.com/hindsight/hindsight/internal/httpd"
	"github.com/hindsight/hindsight/internal/web"
	"github.com/hindsight/hindsight/internal/web/bundle"
	"github.com/hindsight/hindsight/netcode/discovery"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/server"
)

// pageConfig returns what is needed to serve a game's files.
func pageConfig(game *Game) web.Config {
	load := func(ctx context.Context) (*bundle.Client, error) { return bundle.Load(ctx, game.Window) }
	return web.Config{Title: game.Title, Load: load}
}

// openPage takes the page's TCP port.
func openPage(game *Game, o *Options) (webServer, error) {
	config := pageConfig(game)
	config.Host = o.Page.Host
	config.Port = o.Page.Port
	config.URL = o.Page.URL
	config.Proxies = o.Page.Proxies
	config.Copy = game.SharedCopy
	if game.Outcome != nil {
		config.Outcome = func(r *replay.Recording) (mode, result string) {
			outcome := game.Outcome(r)
			return outcome.Mode, outcome.Text
		}
	}
	if !game.Sharing.Reveal && !o.NoSharing && o.recordDir() != "" {
		config.Withheld = errPlayersOnly.Error()
	}
	if o.Venue != LAN || o.Page.Host != "" || o.Page.Port != 0 {
		return web.Open(config)
	}
	var err error
	config.Host, _, err = server.SplitAddress(o.address())
	if err != nil {
		return nil, err
	}
	const first, last = server.DefaultPort, discovery.LastPort
	for config.Port = first; config.Port <= last; config.Port++ {
		page, err := web.Open(config)
		if !errors.Is(err, httpd.ErrPortInUse) {
			return page, err
		}
	}
	return nil, fmt.Errorf("the page cannot be served, because TCP ports %d to %d are all in use", first, last)
}
