// Package discovery finds the servers of any game on the local network, and tells a host its own addresses.
//
// Every netcode.Server answers queries from its own subnets on its game port, and never announces itself. It is found
// if it listens on every interface, at one of the ports 7420 to 7427, and shares an IPv4 subnet with the [Browser].
package discovery

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/driver"
)

// LastPort is the highest port at which a Browser asks. It starts at netcode.DefaultPort.
const LastPort = firstPort + 7

const (
	firstPort     = driver.DefaultPort
	queryInterval = time.Second
)

// Browser asks the local network for servers once a second, until it is closed. Its methods are safe for concurrent
// use, and quick enough to call every frame.
type Browser struct {
	socket  *net.UDPConn
	stop    chan struct{}
	once    sync.Once
	workers sync.WaitGroup

	mu   sync.Mutex
	list list
}

// Browse starts to look for servers. Those of other games and versions are listed too, as not compatible.
func Browse(game *core.Game) (*Browser, error) {
	if game == nil || game.Schema == nil {
		return nil, errors.New("looking for servers needs a game with a Schema")
	}
	socket, err := net.ListenUDP("udp4", nil)
	if err != nil {
		return nil, fmt.Errorf("cannot open a UDP socket to look for servers: %w", err)
	}
	b := &Browser{socket: socket, stop: make(chan struct{}), list: list{game: game.Fingerprint()}}
	b.workers.Go(b.ask)
	b.workers.Go(b.listen)
	return b, nil
}

// Servers returns those that have answered in the last few seconds, at most 256, in the order in which they were
// found. A server with several addresses is listed once, at the one that answered first.
func (b *Browser) Servers() []Server {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.list.servers(time.Now())
}

// Close stops the search. Nothing is sent once it has returned, and calling it again does no harm.
func (b *Browser) Close() {
	b.once.Do(func() {
		close(b.stop)
		_ = b.socket.Close() // it holds nothing that could be lost
		b.workers.Wait()
	})
}

func (b *Browser) ask() {
	ticker := time.NewTicker(queryInterval)
	defer ticker.Stop()
	for {
		addrs := targets(networks()) // afresh, since a cable may have been plugged in
		b.mu.Lock()
		packet := b.list.query(time.Now())
		b.mu.Unlock()
		for _, addr := range addrs {
			for port := uint16(firstPort); port <= LastPort; port++ {
				_, _ = b.socket.WriteToUDPAddrPort(packet, netip.AddrPortFrom(addr, port)) // the other networks may work
			}
		}
		select {
		case <-b.stop:
			return
		case <-ticker.C:
		}
	}
}

func (b *Browser) listen() {
	buf := make([]byte, 2048)
	for {
		n, from, err := b.socket.ReadFromUDPAddrPort(buf)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err == nil { // Windows reports here that a query met a closed port
			b.mu.Lock()
			b.list.receive(time.Now(), netip.AddrPortFrom(from.Addr().Unmap(), from.Port()), buf[:n])
			b.mu.Unlock()
		}
	}
}
