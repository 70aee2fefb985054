package relay

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/internal/packets"
	"github.com/hindsight/hindsight/internal/signalling"
)

// This file is all that carries packets. A call is a network of its own, with one IP address and a port for each allocation.

const (
	// allocationsPerEnd leaves room for a browser, which makes one for each of its networks, over UDP and over TCP.
	allocationsPerEnd = 8
	// The ports of a call's allocations. None is given twice, and browsers refuse none of them.
	firstPort, lastPort = 50000, 50063

	// packetCost is what a packet counts for beyond its bytes, so that the rate bounds tiny ones too.
	packetCost = 64
)

var errNoAllocation = errors.New("there is no room for an allocation")

// call is one guest with one host.
type call struct {
	number       uint64
	registration *registration
	line         *signalling.Line // the guest's
	ctx          context.Context  // done once it has ended
	cancel       context.CancelCauseFunc
	guest, host  *end
	carried      atomic.Int64 // bytes

	mu    sync.RWMutex // guards the allocations of both ends too
	ports uint16       // how many have been given
}

// end is the guest's or the host's side of a call.
type end struct {
	call           *call
	other          *end
	addr           netip.Addr // from which its line comes
	user, password string

	signals, bytes     *rate.Limiter
	requests, channels *rate.Limiter // of TURN; it keeps each channel for ten minutes

	allocations map[uint16]*allocation
}

func newEnd(c *call, addr netip.Addr, bitRate int) *end {
	return &end{
		call:        c,
		addr:        addr,
		user:        rand.Text(),
		password:    rand.Text(),
		signals:     rate.NewLimiter(signalling.SignalRate, signalling.SignalBurst),
		bytes:       rate.NewLimiter(rate.Limit(bitRate/8), bitRate/8/2),
		requests:    rate.NewLimiter(4, 256),
		channels:    rate.NewLimiter(rate.Every(10*time.Second), 64),
		allocations: map[uint16]*allocation{},
	}
}

// allocation is a net.PacketConn for the TURN server, in the place of a socket.
type allocation struct {
	packets.NoDeadlines
	end      *end
	addr     *net.UDPAddr
	counters *counters
	queue    chan carried
	ctx      context.Context // done once it is closed, or its call has ended
	close    func()
}

type carried struct {
	data []byte
	from *net.UDPAddr
	at   time.Time
}

// allocate returns a new allocation, unless the end has its share or the relay has so many.
func (e *end) allocate(counters *counters, limit int) (*allocation, error) {
	c := e.call
	c.mu.Lock()
	defer c.mu.Unlock()
	port := firstPort + c.ports
	if len(e.allocations) >= allocationsPerEnd || port > lastPort {
		return nil, errNoAllocation
	}
	if counters.allocations.Add(1) > int64(limit) {
		counters.allocations.Add(-1)
		return nil, errNoAllocation
	}
	c.ports++
	ctx, cancel := context.WithCancel(c.ctx)
	a := &allocation{
		end:      e,
		addr:     net.UDPAddrFromAddrPort(netip.AddrPortFrom(signalling.RelayedIP, port)),
		counters: counters,
		queue:    make(chan carried, packets.QueueLength),
		ctx:      ctx,
	}
	a.close = sync.OnceFunc(func() {
		cancel()
		counters.allocations.Add(-1)
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(e.allocations, port)
	})
	e.allocations[port] = a
	return a, nil
}

// peer returns the allocation of the call's other end that has an address, or nil.
func (a *allocation) peer(addr net.Addr) *allocation {
	to := packets.AddrPort(addr)
	if to.Addr() != signalling.RelayedIP {
		return nil
	}
	c := a.end.call
	c.mu.RLock()
	defer c.mu.RUnlock()
	return a.end.other.allocations[to.Port()]
}

// WriteTo never waits. What cannot be passed on is lost, as on any network.
func (a *allocation) WriteTo(packet []byte, addr net.Addr) (int, error) {
	now := time.Now()
	peer := a.peer(addr)
	switch {
	case peer == nil:
		a.counters.strayed.Add(1)
	case !a.end.bytes.AllowN(now, len(packet)+packetCost):
		a.counters.overRate.Add(1)
	default:
		select {
		case peer.queue <- carried{bytes.Clone(packet), a.addr, now}:
		default:
			a.counters.blocked.Add(1)
		}
	}
	return len(packet), nil
}

// ReadFrom fails once the call has ended, and the TURN server then deletes the allocation.
func (a *allocation) ReadFrom(buf []byte) (int, net.Addr, error) {
	for {
		select {
		case <-a.ctx.Done():
			return 0, nil, net.ErrClosed
		case p := <-a.queue:
			if time.Since(p.at) > packets.StaleAfter {
				a.counters.blocked.Add(1)
				continue
			}
			a.counters.packets.Add(1)
			a.counters.bytes.Add(int64(len(p.data)))
			a.end.call.carried.Add(int64(len(p.data)))
			return copy(buf, p.data), p.from, nil
		}
	}
}

func (a *allocation) LocalAddr() net.Addr { return a.addr }

func (a *allocation) Close() error {
	a.close()
	return nil
}
