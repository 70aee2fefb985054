package netcode

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// ClientConfig configures a Client. Only Game is required.
type ClientConfig struct {
	Game     *Game
	Name     string // see CleanName; the server makes it unique
	Room     string // the default is any room with a free seat
	Password string

	// Tokens keeps the seat's resume token where a relaunched client can find it. Without it, only this Client can
	// resume the seat. Receive calls it without holding up the other methods, so it may be slow.
	Tokens TokenStore
	// ReplayWindow is how many ticks prediction may run past the newest snapshot, at most 120. The default is 60.
	ReplayWindow int
	// Thin skips prediction, to put load on a server cheaply.
	Thin     bool
	Settings Settings

	Seed  uint64       // for the jitter of retries; zero picks one at random
	Clock *Clock       // the time that Dial runs by; the default is real time
	Log   *slog.Logger // the default discards
	Hooks ClientHooks
}

// Settings are the choices that a player may change during play. The zero value is the usual one. None of them
// gains an advantage or reveals anything.
type Settings struct {
	NoPrediction    bool // draw the player's own avatar where the server had it, like everything else
	NoSmoothing     bool // snap on every correction
	NoInterpolation bool // draw the newest snapshot as it is
	NoRewind        bool // have the player's shots judged against the server's present
	Timeline        Timeline
	Delay           time.Duration // fixes the interpolation delay, at most 500 ms; zero adapts it to the link
	Reliable        bool          // send and receive everything over KCP
}

const maxDelay = 500 * time.Millisecond

// ClientHooks let a program watch a client. Each is optional, and must neither block, call the client, nor keep or
// change what it is given.
type ClientHooks struct {
	// Snapshot gets each view that the client decodes.
	Snapshot func(room string, seat schema.Seat, view *schema.State)
	// Event and Verdict get each that the server sends, as it comes, repeats included.
	Event   func(room string, seat schema.Seat, e *Event)
	Verdict func(room string, seat schema.Seat, v *Verdict)
	// Corrected gets each correction once it has stopped growing.
	Corrected func(Correction)
	// Judged gets each shot by the player, or that hit the player, when its verdict comes.
	Judged func(Shot)
}

// Client is one player's connection to a server, and their view of the game. Its methods are safe for concurrent
// use, so the network can be served while the frame loop is stalled.
type Client struct {
	config    ClientConfig
	game      *Game
	addrs     []netip.AddrPort
	send      Send
	start     time.Time
	leastBits [schema.MaxKinds]int // that an entity of each kind takes in a full snapshot

	mu       sync.Mutex
	now      time.Time // the latest that it has been given
	log      *slog.Logger
	settings Settings
	status   Status
	session

	model      Model
	players    roster
	snapshots  interpolator
	header     protocol.Snapshot // of the newest snapshot
	snapshotAt time.Time         // when that came
	predictor  *predictor        // nil before the first welcome
	smoother   smoother
	inputs     inputSender
	tickets    tickets
	effects    effects
	shots      []Shot
	parcels    [ParcelKinds]transfer
	stats      Stats
	traffic    traffic
	painter    painter
	message    []byte // scratch
}

// NewClient returns a client that starts to join at now, at whichever of addrs answers first, and sends through send.
// Feed it with Receive and Advance, or use [Dial] instead.
func NewClient(config ClientConfig, addrs []netip.AddrPort, now time.Time, send Send) (*Client, error) {
	config.ReplayWindow = cmp.Or(config.ReplayWindow, 60)
	config.Name, config.Room = CleanName(config.Name), CleanName(config.Room)
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	switch err := config.Game.validate(); {
	case err != nil:
		return nil, err
	case len(addrs) == 0:
		return nil, errors.New("a client needs the server's address")
	case len(config.Password) > protocol.MaxPassword:
		return nil, errPasswordLength
	case config.ReplayWindow < 1 || config.ReplayWindow > 120:
		return nil, fmt.Errorf("the replay window must be from 1 to 120 ticks, not %d", config.ReplayWindow)
	}
	c := &Client{config: config, game: config.Game, addrs: addrs, start: now, now: now, log: config.Log}
	c.send = func(to netip.AddrPort, packet []byte) {
		c.traffic.packet(up, to, packet)
		send(to, packet)
	}
	for i, kind := range c.game.Schema.Kinds {
		c.leastBits[i] = leastBits(kind)
	}
	c.rand = rand.New(rand.NewPCG(cmp.Or(config.Seed, rand.Uint64()), 0))
	c.tickets.limiter = rate.NewLimiter(requestRate/2, maxPendingRequests)
	c.Configure(config.Settings)
	return c, nil
}

// Configure changes the settings, from the next frame on.
func (c *Client) Configure(s Settings) {
	c.mu.Lock()
	defer c.mu.Unlock()
	s.Delay, s.Timeline = min(max(s.Delay, 0), maxDelay), min(s.Timeline, Predicted)
	c.settings = s
}

// setTime keeps the client's time from running backward when two goroutines have read the clock.
func (c *Client) setTime(now time.Time) {
	if now.After(c.now) {
		c.now = now
	}
}

// local returns the client's own time in ticks.
func (c *Client) local() float64 { return c.game.Ticks(c.now.Sub(c.start)) }

// Receive takes a packet that arrived at now. It does not keep the slice.
func (c *Client) Receive(now time.Time, packet []byte) {
	if conn := c.receive(now, packet); conn != nil {
		c.joinFirst(conn, c.fetchToken(conn.ServerKey()))
	}
}

// receive returns the connection, if the packet has completed one to a server for which there is no token yet.
func (c *Client) receive(now time.Time, packet []byte) (tokenless *transport.Conn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.status.Phase == Closed {
		return nil
	}
	c.setTime(now)
	c.traffic.packet(down, c.addr(), packet)
	if c.conn == nil || !c.conn.Receive(c.now, packet) {
		tokenless = c.receiveAttempt(packet)
	}
	for c.conn != nil {
		m, ok := c.conn.Read()
		if !ok {
			break
		}
		c.handle(m)
		if c.overfull(c.snapshots.newest()) {
			c.end(ErrMalformed, nil)
		}
	}
	c.superviseConn()
	return tokenless
}

// overfull reports whether a view holds more than a full snapshot could. A server that piled up bodies, delta upon
// delta, could otherwise make one step of prediction take as long as it liked.
func (c *Client) overfull(view *schema.State) bool {
	bits := 0
	for i := 0; view != nil && i < len(view.Entities); i++ {
		bits += c.leastBits[view.Entities[i].Kind]
	}
	return bits > 8*transport.MaxDatagram
}

// leastBits counts what names an entity, its kind aside, and its public fields.
func leastBits(kind schema.Kind) int {
	bits := wire.Width(1, schema.MaxID) + wire.Width(0, schema.MaxSeat) + 8
	for _, f := range kind.Fields {
		if !f.OwnerOnly {
			bits += wire.Width(f.Min, f.Max)
		}
	}
	return bits
}

// Advance does what is due at now: it retries, takes the player's input for each new tick and sends it. It returns
// when to call it next.
func (c *Client) Advance(now time.Time) time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.setTime(now)
	c.advance()
	wait := 1.0
	if in := &c.inputs; in.running() && c.status.Phase != Closed {
		wait = min(in.clock.until(float64(in.committed+1))+1e-3, 2)
	}
	return c.now.Add(c.game.Duration(wait))
}

func (c *Client) advance() {
	if c.status.Phase == Closed {
		return
	}
	c.superviseConn()
	c.superviseAttempt()
	if c.status.Phase == Closed {
		return
	}
	if !c.inputs.running() {
		if c.conn != nil {
			c.conn.Flush(c.now, nil)
		}
		return
	}
	committed := c.commitInputs()
	c.updatePrediction()
	if committed && c.conn != nil {
		c.sendInputs()
	}
}

// Close quits the game and tells the server.
func (c *Client) Close(now time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.setTime(now)
	c.end(ErrQuit, nil)
}

// Status returns the state of the connection.
func (c *Client) Status() Status {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.currentStatus()
}

// Model returns what Game.NewModel made of the server's setup, or nil before that has come. The client goes on using
// it, so read only what its Move never changes.
func (c *Client) Model() Model {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.model
}

// Setup returns what the server sent for Game.NewModel, or nil before that has come. It must not be changed.
func (c *Client) Setup() []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.setup
}

func (c *Client) addr() netip.AddrPort {
	if c.conn != nil {
		return c.conn.Addr()
	}
	return c.addrs[0]
}

func (c *Client) transportSend() transport.Send { return transport.Send(c.send) }
