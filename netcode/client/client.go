// Package client is the player's half of the netcode: a [Client] predicts, interpolates, names the cause of each
// correction, and resumes its seat after an outage.
//
// Programs import package netcode, which has each of these under the same or a longer name.
package client

import (
	"errors"
	"fmt"
	"net/netip"
	"sync"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/driver"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

// maxDelay is the longest interpolation delay that a player may fix.
const maxDelay = 500 * time.Millisecond

// Client is one player's connection to a server, and their view of the game. One from [Dial] or [DialSocket] receives,
// sends and resumes by itself, in real time. One from [New] owns no socket or goroutine, and its owner calls Receive and
// Advance. Its methods are safe for concurrent use, so the network can be served while the frame loop is stalled.
type Client struct {
	*connection
	second bool // it stands for the partner: see [Client.Partner]
}

// connection is all that a Client has, and shares with its partner's.
type connection struct {
	config Config
	game   *core.Game
	start  time.Time
	driver *driver.Driver // nil unless it has a socket

	mu       sync.Mutex
	now      time.Time // the latest that it has been given
	settings core.Settings
	stats    core.Stats
	arrivals rateMeter // of snapshots
	away     bool      // the player has left the controls
	fullDown bool      // the server has found its path full

	session      *session
	inputs       inputSender
	delay        inputDelay
	snapshots    snapshotBuffer
	interpolator interpolator
	levels       levels
	predictor    *predictor // nil before the first snapshot
	checker      stepChecker
	presenter    presenter
	inbox        inbox
	uploads      uploads
	capturer     capturer
	partner      *partner // nil unless the connection has a second seat
	wish         partnerWish
	windUps      windUpFilter
}

// New returns a client that starts to join at now, at whichever of addrs answers first, and sends through send.
// Feed it with Receive and Advance, or use [Dial] instead.
func New(config Config, addrs []netip.AddrPort, now time.Time, send core.Send) (*Client, error) {
	config, err := config.withDefaults()
	if err != nil {
		return nil, err
	}
	if len(addrs) == 0 && config.invited == nil {
		return nil, errors.New("a client needs the server's address")
	}
	c := &Client{connection: &connection{
		config:    config,
		game:      config.Game,
		start:     now,
		now:       now,
		session:   newSession(&config, addrs, now, send),
		inputs:    inputSender{game: config.Game},
		snapshots: newSnapshotBuffer(config.Game),
		presenter: presenter{game: config.Game},
	}}
	c.Configure(config.Settings)
	return c, nil
}

// lockAt takes the lock, and keeps the client's time from running backward when two goroutines have read the clock.
func (c *Client) lockAt(now time.Time) {
	c.mu.Lock()
	if now.After(c.now) {
		c.now = now
	}
}

// local returns the client's own time in ticks.
func (c *Client) local() float64 { return c.game.Ticks(c.now.Sub(c.start)) }

// Configure changes the settings, from the next frame on.
func (c *Client) Configure(s core.Settings) {
	c.mu.Lock()
	defer c.mu.Unlock()
	s.Delay = min(max(s.Delay, 0), maxDelay)
	s.Timeline = min(s.Timeline, core.Predicted)
	c.settings = s
	c.session.askReliable(s.Reliable)
}

// Request sends a request, and again after each resume until it has an outcome. It returns the id that it has given it, by
// which View.Tickets follows it. Each kind may go ten times a second, and one that is too chatty holds up no other.
func (c *Client) Request(r core.Request) (id uint64, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case len(r.Data) > core.MaxData:
		return 0, fmt.Errorf("the data of a request is %d bytes long, and the limit is %d", len(r.Data), core.MaxData)
	case c.config.Spectate:
		return 0, errors.New("a spectator cannot make requests")
	case c.session.status.Phase != core.Live && c.session.status.Phase != core.Syncing:
		return 0, ErrNotLive
	case c.second && c.partner == nil:
		return 0, ErrNoPartner
	case c.second:
		return c.partner.request(c.now, c.session, r, c.inputs.committed)
	}
	request, err := c.inbox.tickets.open(c.now, r, c.inputs.committed)
	if err == nil {
		c.session.write(c.now, protocol.TypeRequest, request.Code)
	}
	return request.ID, err
}

// Collect returns the newest transfer of a kind as far as it has come, and its full size, which is zero if there is
// none. Once Data is that long the transfer is whole, and the client forgets it. It also forgets a part whose connection
// has been lost, since the rest will never come.
func (c *Client) Collect(kind uint8) (p core.Transfer, size int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.inbox.transfers.Collect(kind)
}

// Close quits the game and tells the server. A client with a socket then closes that, and returns why if it had failed.
func (c *Client) Close() error {
	if c.second {
		c.removePartner()
		return nil
	}
	quit := func(now time.Time) { c.end(now, core.ErrQuit, nil) }
	if c.driver != nil {
		return c.driver.Close(quit)
	}
	quit(time.Time{}) // as of the latest time that it was given
	return nil
}

func (c *Client) end(now time.Time, reason core.Reason, detail error) {
	c.lockAt(now)
	defer c.mu.Unlock()
	c.session.end(c.now, reason, detail)
	c.followSession()
}

// Status returns the state of the connection.
func (c *Client) Status() core.Status {
	c.mu.Lock()
	defer c.mu.Unlock()
	status := c.session.currentStatus(c.now, c.snapshots.receivedAt)
	if c.second {
		return status.AsPartner()
	}
	return status
}

// Stats returns the client's figures.
func (c *Client) Stats() core.Stats {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.currentStats()
}

func (c *Client) currentStats() core.Stats {
	if conn := c.session.conn; conn != nil {
		path := conn.Stats()
		c.stats.RTT = path.RTT
		c.stats.Jitter = path.Jitter
		c.stats.LossUp = path.LossOut
		c.stats.LossDown = path.LossIn
		c.stats.LinkFull = c.fullDown || path.Full
	}
	overdue := c.inbox.shots.overdue(c.now)
	c.stats.SnapshotRate = c.arrivals.rate(c.now)
	c.stats.Unanswered = overdue.all
	c.stats.UnansweredInOutage = overdue.inOutage
	return c.stats
}

// Profile returns the client's use of the network by message type, entity kind and field.
func (c *Client) Profile() core.Profile {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.session.profile(c.game.Schema, &c.snapshots.tally)
}

// Watch has a spectator follow one player's view, or see everything if the seat is zero. Status.Watching changes
// once the server has agreed.
func (c *Client) Watch(seat schema.Seat) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	s := c.session
	switch {
	case !c.config.Spectate:
		return errors.New("only a spectator can choose a view")
	case seat > schema.MaxSeat:
		return fmt.Errorf("there is no seat %d", seat)
	case seat == s.join.Watch:
	case !c.inbox.tickets.allow(c.now, 0):
		return ErrBusy
	default:
		s.join.Watch = seat
		if s.conn != nil {
			s.write(c.now, protocol.TypeWatch, new(protocol.Watch(seat)).Code)
		}
	}
	return nil
}
