package play

import (
	"cmp"

	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/screen"
)

func pathOf(carrier string) overlay.Path {
	if carrier == "WebSocket" {
		const caution = "UDP does not get through, so packets go over TCP, where one that is lost holds up all that follow."
		return overlay.Path{Name: carrier, Caution: caution}
	}
	return overlay.Path{Name: cmp.Or(carrier, "none is open")}
}

// noteCarrier logs each change in what carries a page's packets.
func (m *Match) noteCarrier(env *screen.Env) {
	if socket := m.Session.Socket; socket != nil && socket.Carrier() != m.carrier {
		m.carrier = socket.Carrier()
		env.Client.Log.Info("path", "carrier", m.carrier)
	}
}
