package relay

import (
	"cmp"
	"context"
	"encoding/hex"
	"net/http"
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/internal/signalling"
)

// This file is the relay's side of a guest's line.

var hungUp = &refusal{signalling.HungUp, "the host has ended the call"}

func (r *Relay) serveGuest(line *signalling.Line, from netip.Addr, request *http.Request) error {
	query := request.URL.Query()
	id, err := hex.DecodeString(query.Get("host"))
	if err != nil {
		return malformed
	}
	c, err := r.board.connect(string(id), from, line)
	if err != nil {
		return err
	}
	defer r.board.disconnect(c)
	defer c.cancel(nil)
	if !r.calls.Allow(from) {
		return busy
	}
	host := c.registration.line
	page := query.Get("page") == "1"
	line.Send(signalling.Message{Type: signalling.Admit, Ticket: r.ticket(c.guest)})
	if !host.Offer(signalling.Message{Type: signalling.Ring, Call: c.number, Addr: from, Page: page, Ticket: r.ticket(c.host)}) {
		return busy
	}
	r.counters.calls.Add(1)

	start := time.Now()
	go func() { c.cancel(r.passSignals(c)) }()
	<-c.ctx.Done()
	host.Send(signalling.Message{Type: signalling.HangUp, Call: c.number})
	r.note("call ended", "host", hex.EncodeToString(id), "addr", from, "page", page,
		"lasted", time.Since(start).Round(time.Millisecond), "bytes", c.carried.Load())
	return context.Cause(c.ctx)
}

// passSignals gives the host what a guest sends, and returns why it has stopped. A call ends only for its own limits. A limit
// that it shares with other guests costs it the signal, since they may be the ones to blame.
func (r *Relay) passSignals(c *call) error {
	host := c.registration
	bytes := rate.NewLimiter(guestSignalRate, guestSignalBurst)
	for {
		m, err := c.line.Receive()
		if err != nil {
			return err
		}
		now := time.Now()
		cost := signalCost + len(m.Data)
		if !c.guest.signals.AllowN(now, 1) || !bytes.AllowN(now, cost) {
			return busy
		}
		if m.Type == signalling.Signal && r.signals.AllowN(c.guest.addr, cost) && host.signals.AllowN(now, cost) {
			host.line.Offer(signalling.Message{Type: signalling.Signal, Call: c.number, Data: m.Data})
		}
	}
}

func (r *Relay) ticket(e *end) signalling.Ticket {
	return signalling.Ticket{
		User:     e.user,
		Password: e.password,
		Host:     r.config.TURNHost,
		Port:     cmp.Or(r.config.TURNPort, r.addr.Port()),
	}
}
