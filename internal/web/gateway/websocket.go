package gateway

import (
	"context"
	"net/http"

	"github.com/coder/websocket"
)

// ServeWebSocket carries a guest's packets, a binary message each, until they have gone. If it returns an error, it has
// not answered the request.
func (g *Gateway) ServeWebSocket(w http.ResponseWriter, r *http.Request, who Guest) error {
	guest, err := g.guests.enter(who)
	if err != nil {
		return err
	}
	defer g.guests.leave(guest)
	ping := func(ctx context.Context, _ []byte) bool { return guest.packets.Wait(ctx) == nil }
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{OnPingReceived: ping})
	if err == nil { // else it has said why, as to a page of another site
		conn.SetReadLimit(maxPacket)
		g.carry(guest, carrier{
			read: func() ([]byte, error) {
				_, data, err := conn.Read(g.ctx)
				return data, err
			},
			write: func(packet []byte) error { return conn.Write(g.ctx, websocket.MessageBinary, packet) },
			close: func() { _ = conn.CloseNow() },
		})
	}
	return nil
}
