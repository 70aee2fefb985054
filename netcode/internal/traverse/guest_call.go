//go:build !js

package traverse

import (
	"context"
	"encoding/hex"
	"errors"
	"net/netip"
	"time"

	"github.com/hindsight/hindsight/internal/signalling"
	"github.com/hindsight/hindsight/netcode/core"
)

const (
	// directHeadStart is how long a search has before the relay carries anything.
	directHeadStart = time.Second
	// While the relay carries a match, the pauses between searches double from the first to the longest.
	firstSearchPause   = searchTime + time.Second
	longestSearchPause = 2 * time.Minute
)

var errNoPath = errors.New("the host is at the relay, but no packet has come from them, either directly or through it")

// guestCall is a guest's end of one.
type guestCall struct {
	call
	guest      *Guest
	end        context.CancelFunc
	standIn    netip.AddrPort // by which the client knows the host through this call
	wasRelayed bool           // the client's seat was, so it would wait for a direct path in vain
	path       core.Path      // direct until the relay may carry packets; under the guest's lock
}

// run makes the call, and returns once that has ended.
func (c *guestCall) run() {
	err := c.connect()
	if err == nil {
		c.guest.setErr(errNoPath)
		err = c.converse()
	}
	if c.ctx.Err() == nil {
		c.guest.setErr(err)
	}
}

func (c *guestCall) connect() (err error) {
	route := signalling.GuestRoute + "?host=" + hex.EncodeToString([]byte(c.guest.invite.HostID))
	c.contact, err = c.guest.relay.connect(c.ctx, route, signalling.UsualPatience)
	if err != nil {
		return err
	}
	admitted, err := c.contact.expect(signalling.Admit)
	c.ticket = admitted.Ticket
	return err
}

// converse searches for a direct path, now and then again, and opens the relayed one. It returns why the line has ended.
func (c *guestCall) converse() error {
	notes := make(chan note, signalling.SignalBurst)
	ended := make(chan error, 1)
	go func() { ended <- c.listen(notes) }()
	hostsLeg := make(chan note, 1)
	go c.useRelay(hostsLeg)

	var current *search
	number, pause := 0, firstSearchPause
	next := time.NewTimer(0)
	defer next.Stop()
	for {
		select {
		case err := <-ended:
			return err
		case <-next.C:
			number++
			current = c.search(number)
			next.Reset(pause)
			pause = min(2*pause, longestSearchPause)
		case n := <-notes:
			if n.Relayed.IsValid() {
				offer(hostsLeg, n)
			}
			if current != nil {
				current.take(n)
			}
		}
	}
}

// listen passes on the host's notes, and returns why the line has ended.
func (c *guestCall) listen(notes chan<- note) error {
	for {
		m, err := c.contact.receive()
		if err != nil {
			return err
		}
		n, ok := parseNote(m.Data)
		if ok && m.Type == signalling.Signal {
			offer(notes, n)
		}
	}
}

// search starts one, or returns nil. The host needs none of the guest's private addresses: on one network, the guest's probes
// reach it, and it answers those.
func (c *guestCall) search(number int) *search {
	mayProbe := func(addr netip.Addr) bool { return c.contact.mayName(addr) || addr.IsPrivate() }
	s, err := c.startSearch(searchConfig{number: number, mayProbe: mayProbe, found: c.guest.foundDirect})
	if err != nil {
		return nil
	}
	if number > 1 { // a router that has restarted may forward the game's port again by now
		for _, addr := range c.guest.invite.Direct {
			s.try(addr)
		}
	}
	return s
}

// useRelay opens the relayed path once the host has its own leg, and a direct path has had its chance.
func (c *guestCall) useRelay(hostsLeg <-chan note) {
	start := time.Now()
	l, err := c.openLeg()
	if err != nil {
		return
	}
	var host note
	select {
	case host = <-hostsLeg:
	case <-c.ctx.Done():
		return
	}
	if !c.wasRelayed && !sleep(c.ctx, directHeadStart-time.Since(start)) {
		return
	}
	path := core.Relayed
	if l.tcp || host.TCP {
		path = core.RelayedTCP
	}
	c.mux.attach(c.ctx, c.standIn, relayedPeer{l, host.Relayed})
	c.guest.lock.Lock()
	c.path = path
	c.guest.lock.Unlock()
	l.read(func(_ netip.AddrPort, packet []byte) { c.mux.deliver(c.standIn, packet) })
}
