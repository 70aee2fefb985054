package server_test

import (
	"errors"
	"net"
	"net/netip"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
)

// dawdling is a socket on a machine that can be made busy.
type dawdling struct {
	netcode.Socket
	busy atomic.Bool
}

func (d *dawdling) WriteToUDPAddrPort(b []byte, to netip.AddrPort) (int, error) {
	if d.busy.Load() {
		time.Sleep(50 * time.Millisecond)
	}
	return d.Socket.WriteToUDPAddrPort(b, to)
}

func TestServerThatClosesAsItsLastRoomEndsLetsThatSayGoodbye(t *testing.T) {
	t.Parallel()
	until := func(what string, done func() bool) {
		t.Helper()
		for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("waited in vain for %s", what)
			}
		}
	}
	options := match.Defaults()
	options.WarmUp = true // which a drain ends at once
	config, err := match.Host(netcode.ServerConfig{Grace: 3 * time.Second, Timeout: 2 * time.Second}, options)
	udp, unbound := netcode.Bind("127.0.0.1:0", nil)
	err = errors.Join(err, unbound)
	if err != nil {
		t.Fatal(err)
	}
	socket := &dawdling{Socket: udp}
	server, err := netcode.Serve(socket, config)
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	client, err := netcode.Dial(t.Context(), udp.(interface{ LocalAddr() net.Addr }).LocalAddr().String(), netcode.ClientConfig{Game: game.New()}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	until("a seat", func() bool { return client.Status().Phase == netcode.Live })
	socket.busy.Store(true)
	server.Drain()
	until("the room to end", func() bool { return len(server.Status().Rooms) == 0 })
	_ = server.Close()
	until("the client to end", func() bool { return client.Status().Err != nil })
	if !errors.Is(client.Status().Err, netcode.ErrShutdown) {
		t.Errorf("the client has ended with %v", client.Status().Err)
	}
}
