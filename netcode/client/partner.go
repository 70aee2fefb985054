package client

import (
	"errors"
	"fmt"
	"time"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/words"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file is how a client gets, keeps and gives up a second seat.

// ErrNoPartner is the error of a request for a partner who has no seat.
var ErrNoPartner = errors.New("there is no second player")

// partner is what a client has for its second seat alone.
type partner struct {
	seat    schema.Seat
	inputs  inputSender // it has no clock of its own, and follows the first player's
	tickets tickets
	header  protocol.Snapshot // their part of the newest
}

// partnerWish is what the client has last asked for.
type partnerWish struct {
	protocol.PartnerWish
	open  bool          // the server has not answered it
	limit *rate.Limiter // nil before the first
}

// AddPartner asks for a second seat, for another player at the same screen. The game must have AllowPartner set. The
// name and the credential are as in [Config], and the credential may be empty.
//
// The answer comes a round trip later: Status.Partner is then their seat, or Status.PartnerErr says why there is none. The
// seat is kept through outages and relaunches, just as the first one is. Play it through [Client.Partner].
func (c *Client) AddPartner(name, credential string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	s := c.session
	switch {
	case c.config.Spectate:
		return errors.New("a spectator cannot add a player")
	case len(credential) > protocol.MaxCredential:
		return fmt.Errorf("the credential is %d bytes long, and the limit is %d", len(credential), protocol.MaxCredential)
	case s.conn == nil || s.status.Phase != core.Live && s.status.Phase != core.Syncing:
		return ErrNotLive
	case c.partner != nil || s.status.PartnerJoining:
		return errors.New("there is a second player already")
	case credential != "" && !s.proven(s.conn):
		return core.ErrUntrusted
	}
	if c.wish.limit == nil {
		// A wish to leave may follow each, and the two together keep to half of what a server takes.
		c.wish.limit = rate.NewLimiter(protocol.WishRate/4, protocol.WishBurst/4)
	}
	if !c.wish.limit.AllowN(c.now, 1) {
		return ErrBusy
	}
	c.wish.send(c.now, c.session, protocol.PartnerWish{Wanted: true, Name: words.CutName(name, core.MaxNameLength), Credential: credential})
	return nil
}

// Partner returns the client of the other player at this screen, whether or not there is one just now. It shares
// this one's connection and picture, and these of its methods differ:
//
//   - SetInput and Request are for the second seat, and Status has the two seats exchanged.
//   - Render draws nothing new. It returns the first player's last view, by way of [core.View.AsPartner], and so does Capture.
//   - Close gives up the second seat alone.
func (c *Client) Partner() *Client { return &Client{connection: c.connection, second: !c.second} }

func (c *Client) removePartner() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.partner != nil || c.session.status.PartnerJoining {
		c.wish.send(c.now, c.session, protocol.PartnerWish{})
		c.setPartner(0)
	}
}

// send sends a new wish, or keeps it for the next connection.
func (w *partnerWish) send(now time.Time, s *session, m protocol.PartnerWish) {
	m.Serial = w.Serial + 1
	w.PartnerWish = m
	w.open = true
	s.status.PartnerJoining = m.Wanted
	s.status.PartnerErr = nil
	if s.conn != nil {
		s.write(now, protocol.TypePartnerWish, m.Code)
	}
}

// resumePartner takes what a welcome says of the partner, and asks again for whatever the last connection may have lost.
func (c *Client) resumePartner(m protocol.Partner) {
	forgotten := c.wish.Serial != 0 && !c.wish.Wanted && m.Seat != 0 // the server has been restored to before they left
	if c.wish.open || forgotten {
		c.wish.send(c.now, c.session, c.wish.PartnerWish)
		return
	}
	if c.partner != nil && m.Seat == 0 && m.Reason == 0 {
		m.Reason = byte(core.ErrRestarted) // the server has been restored to before they came
	}
	c.takePartner(&m)
	if c.partner == nil {
		return
	}
	c.partner.inputs.reconnect()
	for _, request := range c.partner.tickets.resume(m.NextRequest) {
		c.partner.writeRequest(c.now, c.session, request)
	}
}

// takePartner takes the server's word on the second seat, unless a newer wish is on its way.
func (c *Client) takePartner(m *protocol.Partner) {
	if c.wish.open && m.Serial != c.wish.Serial {
		return
	}
	c.wish.open = false
	c.wish.Credential = ""
	status := &c.session.status
	isNews := status.PartnerJoining || c.partner != nil
	status.PartnerJoining = false
	if isNews && m.Reason != 0 {
		status.PartnerErr = withWords(core.Reason(m.Reason), m.Words)
		c.session.log.Info("no partner", "reason", core.Reason(m.Reason).Name())
	}
	c.setPartner(m.Seat)
	if c.partner != nil {
		c.partner.tickets.next = max(c.partner.tickets.next, m.NextRequest)
	}
}

// setPartner has every part of the client start or stop playing a second seat.
func (c *Client) setPartner(seat schema.Seat) {
	if seat == c.session.status.Partner {
		return
	}
	c.session.log.Info("partner", "partner", seat)
	if c.predictor != nil {
		c.predictor.setPartner(seat)
		c.passOnPredictions()
	}
	c.session.status.Partner = seat
	c.presenter.partner = seat
	c.presenter.beside = core.Point{}
	c.inbox.shots.dropPartners()
	c.inputs.shared = seat != 0
	c.partner = nil
	if seat != 0 {
		c.partner = &partner{seat: seat, inputs: inputSender{game: c.game, shared: true, committed: c.inputs.committed}}
	}
}

// request sends a request of the partner's, after the input of a tick.
func (p *partner) request(now time.Time, s *session, r core.Request, after schema.Tick) (id uint64, err error) {
	request, err := p.tickets.open(now, r, after)
	if err == nil {
		p.writeRequest(now, s, request)
	}
	return request.ID, err
}

func (p *partner) writeRequest(now time.Time, s *session, request protocol.Request) {
	m := protocol.PartnerRequest{Seat: p.seat, Request: request}
	s.write(now, protocol.TypePartnerRequest, m.Code)
}

// takeHeader takes the partner's part of a snapshot that is the newest.
func (p *partner) takeHeader(h *protocol.Snapshot) {
	if p.header.Tick == 0 && p.inputs.filled == 0 { // any inputs that the server has are from before a relaunch
		p.inputs.preempted = max(p.inputs.preempted, h.Input)
	}
	p.header = *h
	p.inputs.acknowledge(h)
}
