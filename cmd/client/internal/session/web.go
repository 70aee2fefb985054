//go:build !js

package session

import (
	"errors"
	"fmt"

	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/httpd"
	"github.com/hindsight/hindsight/internal/web"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/discovery"
	"github.com/hindsight/hindsight/overlay/screen"
)

// openWeb starts the web server on a TCP port with a number like the game's, and returns what starts the game's server.
func openWeb(s *screen.Session, c screen.Config, options *match.Options) (listenFunc, error) {
	const first, last = netcode.DefaultPort, discovery.LastPort
	for port := uint16(first); port <= last; port++ {
		server, err := web.Open(web.Config{Host: c.HostAt, Port: port})
		if errors.Is(err, httpd.ErrPortInUse) {
			continue
		}
		if err != nil {
			return nil, err
		}
		s.Web = server
		options.Publish = server.Publish
		return server.Listen, nil
	}
	return nil, fmt.Errorf("the page cannot be served, because TCP ports %d to %d are all in use", first, last)
}
