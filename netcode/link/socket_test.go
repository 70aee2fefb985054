package link_test

import (
	"errors"
	"net"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode/link"
)

func loopback(t *testing.T) *net.UDPConn {
	t.Helper()
	socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { socket.Close() })
	return socket
}

func TestWrappedSocketCarriesBothWaysAndSendsItsLastPacketOnClose(t *testing.T) {
	peer, l := loopback(t), link.New(link.Config{RTT: 20 * ms}, 1, time.Now())
	wrapped := l.Wrap(loopback(t))
	watchdog := time.AfterFunc(30*time.Second, func() {
		peer.Close()
		wrapped.Close()
	})
	defer watchdog.Stop()
	to, buf := peer.LocalAddr().(*net.UDPAddr).AddrPort(), make([]byte, 16)
	send := func(text string) {
		if _, err := wrapped.WriteToUDPAddrPort([]byte(text), to); err != nil {
			t.Fatal(err)
		}
	}

	l.SetUnplugged(true)
	send("lost")
	l.SetUnplugged(false)
	send("ping")
	n, from, err := peer.ReadFromUDPAddrPort(buf)
	if err != nil || string(buf[:n]) != "ping" {
		t.Fatalf("the peer read %q, %v", buf[:n], err)
	}
	if _, err := peer.WriteToUDPAddrPort([]byte("pong"), from); err != nil {
		t.Fatal(err)
	}
	n, from, err = wrapped.ReadFromUDPAddrPort(buf)
	if err != nil || string(buf[:n]) != "pong" || from != to {
		t.Fatalf("read %q from %v, %v", buf[:n], from, err)
	}

	send("goodbye")
	if err := wrapped.Close(); err != nil {
		t.Fatal(err)
	}
	n, _, err = peer.ReadFromUDPAddrPort(buf)
	if err != nil || string(buf[:n]) != "goodbye" {
		t.Errorf("the peer read %q, %v", buf[:n], err)
	}
	if _, _, err := wrapped.ReadFromUDPAddrPort(buf); !errors.Is(err, net.ErrClosed) {
		t.Errorf("a read after Close gave %v", err)
	}
}
