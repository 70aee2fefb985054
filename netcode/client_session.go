package netcode

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/internal/words"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Phase is a stage in the life of a client.
type Phase uint8

// The phases.
const (
	Connecting   Phase = iota // it has no seat yet
	Syncing                   // it has its seat, and waits for a fresh snapshot
	Live                      // it is playing
	Reconnecting              // it has lost the server, and tries to resume
	Closed                    // it has stopped for good
)

func (p Phase) String() string {
	return [...]string{"connecting", "syncing", "live", "reconnecting", "closed"}[min(p, Closed)]
}

// Status is the state of a client's connection.
type Status struct {
	Phase Phase
	// Stale says that the picture is out of date. In the Live phase it means that the connection is interrupted.
	Stale     bool
	Attempt   int           // counts the tries of this reconnection
	GraceLeft time.Duration // while reconnecting: until the server gives up the seat
	Err       error         // once closed: a Reason, perhaps wrapped with details

	Room      string
	Seat      schema.Seat
	MaxRewind time.Duration // the server's limit
}

const (
	staleAfter = 350 * time.Millisecond
	// A first connection gives up after answerTimeout without any answer, and after joinTimeout in any case.
	answerTimeout = 5 * time.Second
	joinTimeout   = 30 * time.Second
	// Pauses between attempts to resume double from firstBackoff to maxBackoff, and each is cut by up to half at random.
	firstBackoff = 125 * time.Millisecond
	maxBackoff   = 500 * time.Millisecond
)

// session is a client's hold on its seat.
type session struct {
	conn    *transport.Conn // nil while there is none
	attempt *attempt        // a new connection in the making, beside conn
	retryAt time.Time
	rand    *rand.Rand

	answered  bool      // some server has
	contact   time.Time // when both directions last worked
	rtt       time.Duration
	joining   bool // a join has gone out since conn was made, so conn may be retired by it
	serverKey transport.Key
	token     Token
	welcome   protocol.Welcome // the latest, less its setup
	welcomeAt time.Time
	setup     []byte
	setupHash uint64
}

type attempt struct {
	dialer   *transport.Dialer
	conn     *transport.Conn // once the handshake is done
	progress time.Time
}

func (c *Client) seated() bool { return c.welcome.Instance != 0 }

func (c *Client) currentStatus() Status {
	s := c.status
	s.Stale = s.Phase != Live || c.now.Sub(c.snapshotAt) > staleAfter
	if s.Phase == Reconnecting {
		s.GraceLeft = max(c.welcome.Grace-c.now.Sub(c.contact), 0)
	}
	return s
}

func (c *Client) setPhase(p Phase) {
	if c.status.Phase == p {
		return
	}
	c.status.Phase = p
	if p == Live {
		c.status.Attempt = 0
	}
	c.log.Info(p.String(), "input", c.inputs.committed)
}

// end closes the client for good.
func (c *Client) end(reason Reason, detail error) {
	if c.status.Phase == Closed {
		return
	}
	c.status.Phase, c.status.Err = Closed, cmp.Or(detail, error(reason))
	c.log.Info("closed", "reason", reason.Name(), "detail", c.status.Err.Error(), "input", c.inputs.committed)
	if c.predictor != nil {
		c.predictor.blame.close()
	}
	if reason != ErrMalformed {
		reason = ErrQuit
	}
	if c.conn != nil {
		c.conn.Close(c.now, byte(reason))
	}
	if c.attempt != nil && c.attempt.conn != nil {
		c.attempt.conn.Close(c.now, byte(reason))
	}
	c.dropConn()
	c.dropAttempt()
}

func (c *Client) dropConn() {
	c.traffic.collect(c.conn)
	c.conn = nil
}

func (c *Client) dropAttempt() {
	if c.attempt != nil {
		c.traffic.collect(c.attempt.conn)
	}
	c.attempt = nil
}

// superviseConn notices when the connection fails, or comes back by itself.
func (c *Client) superviseConn() {
	if c.conn != nil {
		path := c.conn.Stats()
		switch code, closed := c.conn.Closed(); {
		case !closed: // word that the connection has timed out is no contact: the grace period runs on
			c.contact, c.rtt = path.Contact(), path.RTT
		case Reason(code) == ErrTimeout || Reason(code) == ErrBacklog || Reason(code) == ErrReplaced && c.joining:
			c.log.Info("disconnected", "reason", Reason(code).Name())
			c.dropConn()
		default:
			c.end(Reason(code), nil)
		}
	}
	if !c.seated() || c.status.Phase == Closed {
		return
	}
	silence := c.now.Sub(c.contact)
	switch {
	case silence > c.welcome.Grace+c.rtt && (c.attempt == nil || c.status.Attempt > 1 && !c.attempt.dialer.Answered()) &&
		c.status.Attempt > 0:
		// A client that was itself asleep tries once before it gives up: the server may have slept too.
		c.end(ErrSeatExpired, nil)
	case c.conn == nil || silence >= awayAfter+c.rtt/2:
		c.setPhase(Reconnecting)
	case c.status.Phase == Reconnecting:
		c.setPhase(Syncing)
		if c.attempt != nil && c.attempt.conn == nil {
			c.dropAttempt()
		}
	}
}

// superviseAttempt starts, repeats and gives up attempts to connect.
func (c *Client) superviseAttempt() {
	phase, patience := c.status.Phase, time.Second+c.rtt
	if phase == Connecting {
		patience = answerTimeout / 2
		if age := c.now.Sub(c.start); age >= joinTimeout || age >= answerTimeout && !c.answered {
			c.end(ErrUnreachable, fmt.Errorf("%w at %v: check the address, that the server is running, and that a firewall lets UDP through",
				ErrUnreachable, c.addrs[0]))
			return
		}
	}
	if c.attempt != nil && c.now.Sub(c.attempt.progress) >= patience {
		c.dropAttempt()
		// The count is zero if the old connection has come back while this attempt was under way.
		pause := min(firstBackoff<<min(max(c.status.Attempt-1, 0), 8), maxBackoff)
		c.retryAt = c.now.Add(pause - time.Duration(c.rand.Int64N(int64(pause/2))))
	}
	if c.attempt == nil && (phase == Connecting || phase == Reconnecting) && !c.now.Before(c.retryAt) {
		c.attempt = &attempt{dialer: transport.NewDialer(c.addrs, protocol.MaxDown, c.transportSend()), progress: c.now}
		c.status.Attempt++
	}
	switch a := c.attempt; {
	case a == nil:
	case a.conn == nil:
		a.dialer.Advance(c.now)
	default:
		a.conn.Flush(c.now, nil)
	}
}

func (c *Client) receiveAttempt(packet []byte) (tokenless *transport.Conn) {
	a := c.attempt
	switch {
	case a == nil:
	case a.conn == nil:
		answered := a.dialer.Answered()
		conn, err := a.dialer.Receive(c.now, packet)
		switch {
		case err != nil:
			c.end(ErrWrongVersion, fmt.Errorf("%w: %w", ErrWrongVersion, err))
		case conn != nil && conn.ServerKey() != c.serverKey && c.seated():
			c.end(ErrServerChanged, nil) // a token goes only to the server key that it was made for
		case conn != nil:
			a.conn, a.progress = conn, c.now
			if conn.ServerKey() != c.serverKey {
				return conn
			}
			c.join(conn)
		case a.dialer.Answered() && !answered:
			a.progress, c.answered = c.now, true
		}
	case a.conn.Receive(c.now, packet):
		a.progress = c.now
		c.awaitWelcome(a.conn)
	}
	return nil
}

// fetchToken may wait for a disk, so it runs without the lock.
func (c *Client) fetchToken(key transport.Key) Token {
	if store := c.config.Tokens; store != nil {
		token, err := store.Token(key, c.config.Name)
		if err == nil {
			return token
		}
		c.config.Log.Warn("the seat will not survive a relaunch", "error", err.Error())
	}
	return NewToken()
}

// joinFirst takes the token for a connection's server, and joins with it. If the attempt has been given up meanwhile,
// the next one finds the token ready.
func (c *Client) joinFirst(conn *transport.Conn, token Token) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.seated() {
		return
	}
	c.serverKey, c.token = conn.ServerKey(), token
	if c.attempt != nil && c.attempt.conn == conn {
		c.join(conn)
	}
}

// join asks for a seat over a new connection.
func (c *Client) join(conn *transport.Conn) {
	join := protocol.Join{
		Game: c.game.Fingerprint(), Token: c.token, Instance: c.welcome.Instance, Setup: c.setupHash,
		Name: c.config.Name, Room: c.config.Room, Password: c.config.Password, Reliable: c.settings.Reliable,
	}
	c.joining = true
	c.write(conn, protocol.TypeJoin, join.Code)
	conn.Flush(c.now, nil)
}

func (c *Client) awaitWelcome(conn *transport.Conn) {
	if code, closed := conn.Closed(); closed {
		if reason := Reason(code); reason == ErrTimeout || reason == ErrReplaced {
			c.attempt.progress = time.Time{}
		} else {
			c.end(reason, nil)
		}
		return
	}
	for m, ok := conn.Read(); ok; m, ok = conn.Read() {
		if !m.Reliable {
			c.traffic.message(down, protocol.TypeSnapshot, m)
			continue // a snapshot has overtaken the welcome
		}
		kind, r := protocol.Open(m.Data)
		c.traffic.message(down, kind, m)
		var w protocol.Welcome
		w.Code(r)
		if kind != protocol.TypeWelcome || r.Finish() != nil || w.Instance == 0 ||
			c.seated() && w.Seat != c.welcome.Seat || !c.seated() && !w.HasSetup {
			c.end(ErrMalformed, nil)
		} else {
			c.takeSeat(conn, &w)
		}
		return
	}
}

func (c *Client) takeSeat(conn *transport.Conn, w *protocol.Welcome) {
	w.Room = CleanName(w.Room)
	if !c.seated() {
		model, err := c.game.NewModel(w.Setup)
		if err != nil {
			c.end(ErrBadSetup, fmt.Errorf("%w: %s", ErrBadSetup, words.Printable(err.Error(), 300)))
			return
		}
		c.model, c.setup, c.setupHash = model, w.Setup, protocol.SetupHash(w.Setup)
		c.startPredictor(w.Seat)
	}
	if w.Resumed {
		c.stats.Resumes++
	}
	c.dropConn()
	c.conn, c.attempt, c.joining, c.contact = conn, nil, false, c.now
	c.welcome, c.welcomeAt, c.welcome.Setup = *w, c.now, nil
	c.status.Room, c.status.Seat, c.status.MaxRewind = w.Room, w.Seat, w.MaxRewind
	c.inputs.written = 0
	c.log = c.config.Log.With("room", w.Room, "seat", w.Seat, "conn", w.Conn)
	c.log.Info("seated", "addr", conn.Addr(), "resumed", w.Resumed, "tick", w.Tick)
	c.setPhase(Syncing)
	c.resumeRequests(w)
}

// write queues a reliable message.
func (c *Client) write(conn *transport.Conn, t protocol.Type, code func(*wire.Coder)) {
	c.message = protocol.Encode(c.message, t, code)
	c.traffic.message(up, t, transport.Message{Data: c.message, Reliable: true})
	conn.Write(c.now, c.message)
}
