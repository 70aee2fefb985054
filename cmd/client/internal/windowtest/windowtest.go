// Package windowtest runs the arena's real window without a display, for the tests of its screens.
package windowtest

import (
	"testing"

	"github.com/hindsight/hindsight/cmd/client/internal/arena"
	"github.com/hindsight/hindsight/cmd/client/internal/screen/play"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/shell"
	"github.com/hindsight/hindsight/overlay/shell/shelltest"
)

// Window is the arena's.
type Window struct{ *shelltest.Window }

// Open is [shelltest.Open] for the arena.
func Open(t *testing.T, change func(*shell.Options)) *Window {
	return &Window{shelltest.Open(t, arena.Game(), change)}
}

// Playing waits until the player is alive in a match.
func (w *Window) Playing() *play.Screen {
	var p *play.Screen
	w.Until("a match", func() bool {
		p, _ = w.Screen().(*play.Screen)
		return p != nil && p.Live().Me() != nil
	})
	return p
}

// Serve starts a server without bots on loopback, until the test ends.
func Serve(t *testing.T, config netcode.ServerConfig) *netcode.Listener {
	options := match.Defaults()
	options.Bots = 0
	config, err := match.Host(config, options)
	if err != nil {
		t.Fatal(err)
	}
	server, err := netcode.Listen("127.0.0.1:0", config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Close() })
	return server
}
