package play

import (
	"cmp"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/screen"
)

// path says which way a guest's packets take.
func (m *Match) path() overlay.Path {
	const overTCP = "UDP does not get through, so packets go over TCP, where one that is lost holds up all that follow."
	route := m.Session.Client.Status().Path
	path := overlay.Path{Route: route, Name: "UDP"}
	switch route {
	case core.Relayed:
		path.Caution = "No direct path to the host was found, so a relay carries the packets, which takes longer."
	case core.RelayedTCP:
		path.Name = "TCP"
		path.Caution = overTCP
	}
	if m.Session.Socket != nil {
		path.Name = cmp.Or(m.Session.Socket.Carrier(), "none is open")
	}
	if path.Name == "WebSocket" {
		path.Caution = overTCP
	}
	return path
}

// noteCarrier logs each change in what carries a page's packets.
func (m *Match) noteCarrier(env *screen.Env) {
	if socket := m.Session.Socket; socket != nil && socket.Carrier() != m.carrier {
		m.carrier = socket.Carrier()
		env.Client.Log.Info("path", "carrier", m.carrier)
	}
}
