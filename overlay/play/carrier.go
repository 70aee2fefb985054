package play

import (
	"cmp"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/screen"
)

// carrier is what takes a guest's packets to the server.
type carrier struct {
	session *screen.Session
	logged  string // the name that the log has last given it
}

// path says which way a guest's packets take.
func (c *carrier) path() overlay.Path {
	const overTCP = "UDP does not get through, so packets go over TCP, where one that is lost holds up all that follow."
	route := c.session.Client.Status().Path
	path := overlay.Path{Route: route, Name: "UDP"}
	switch route {
	case core.Relayed:
		path.Caution = "No direct path to the host was found, so a relay carries the packets, which takes longer."
	case core.RelayedTCP:
		path.Name = "TCP"
		path.Caution = overTCP
	}
	if c.session.Socket != nil {
		path.Name = cmp.Or(c.session.Socket.Carrier(), "none is open")
	}
	if path.Name == "WebSocket" {
		path.Caution = overTCP
	}
	return path
}

// logChange logs each change in what carries a page's packets.
func (c *carrier) logChange(env *screen.Env) {
	if socket := c.session.Socket; socket != nil && socket.Carrier() != c.logged {
		c.logged = socket.Carrier()
		env.Client.Log.Info("path", "carrier", c.logged)
	}
}
