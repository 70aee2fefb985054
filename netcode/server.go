package netcode

import (
	"crypto/sha256"
	"crypto/subtle"
	"math/rand/v2"
	"net/netip"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/netcode/internal/beacon"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
)

// sweepInterval is how often the server forgets dead connections.
const sweepInterval = 250 * time.Millisecond

// Send hands a packet to the network. It must not block or keep the slice. A packet that cannot be sent is lost.
type Send func(to netip.AddrPort, packet []byte)

// Server admits clients and gives each a seat in a room. A room opens with its first player and closes after its
// last. The methods are safe for concurrent use.
type Server struct {
	config      ServerConfig
	start       time.Time
	instance    uint64
	fingerprint uint64
	setupHash   uint64
	drive       func(*Room) // gives a room its own goroutine; if nil, Advance runs the rooms
	send        Send
	totals      totals

	mu       sync.Mutex
	listener *transport.Listener
	rooms    []*Room
	tokens   map[Token]*Room // every person's seat, taken or on its way
	sweep    time.Time
	refusals *rate.Limiter // of log lines
	answers  beacon.Quota
	closed   bool
}

// arrival is a connection on its way from the door to a room.
type arrival struct {
	conn *transport.Conn
	join protocol.Join
}

// NewServer returns a server that started at now and sends through send. Feed it with Receive and Advance, or use
// [Listen] instead.
func NewServer(config ServerConfig, now time.Time, send Send) (*Server, error) {
	config, err := config.withDefaults()
	if err != nil {
		return nil, err
	}
	if _, err := config.Game.NewModel(config.Setup); err != nil {
		return nil, err
	}
	s := &Server{
		config: config, start: now, instance: rand.Uint64() | 1,
		fingerprint: config.Game.Fingerprint(), setupHash: protocol.SetupHash(config.Setup),
		tokens: map[Token]*Room{}, refusals: rate.NewLimiter(5, 20),
	}
	s.send = s.totals.countSent(send)
	s.listener = transport.NewListener(transport.Key(config.Key), protocol.MaxUp, transport.Send(s.send))
	return s, nil
}

// Receive takes a packet that arrived at now. It does not keep the slice.
func (s *Server) Receive(now time.Time, from netip.AddrPort, packet []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.totals.bytesIn.Add(int64(len(packet)))
	if s.answerQuery(now, from, packet) {
		return
	}
	conn := s.listener.Receive(now, from, packet)
	if conn == nil {
		return
	}
	message, ok := conn.Read()
	if !ok {
		return
	}
	a := arrival{conn: conn}
	room, reason := s.judge(now, message, &a.join)
	if room == nil {
		conn.Close(now, byte(reason))
		s.logRefusal(now, conn, reason)
		return
	}
	s.listener.Admit(conn)
	// A seat has one connection, so a stalled room need only hear of the newest.
	i := slices.IndexFunc(room.arrivals, func(b arrival) bool { return b.join.Token == a.join.Token })
	if i < 0 {
		room.arrivals = append(room.arrivals, a)
		return
	}
	if room.arrivals[i].conn.Serial() < conn.Serial() {
		room.arrivals[i], a = a, room.arrivals[i]
	}
	a.conn.Close(now, byte(ErrReplaced))
}

// logRefusal notes a connection that was turned away, unless there are too many to be worth reading.
func (s *Server) logRefusal(now time.Time, conn *transport.Conn, reason Reason) {
	if s.refusals.AllowN(now, 1) {
		s.config.Log.Info("join refused", "conn", conn.Serial(), "addr", conn.Addr(), "reason", reason.Name())
	}
}

// judge reads a connection's first message, and returns the room that it has a place in, or why it has none.
func (s *Server) judge(now time.Time, message transport.Message, join *protocol.Join) (*Room, Reason) {
	kind, c := protocol.Open(message.Data)
	join.Code(c)
	given, wanted := sha256.Sum256([]byte(join.Password)), sha256.Sum256([]byte(s.config.Password))
	room := s.tokens[join.Token]
	switch {
	case kind != protocol.TypeJoin || c.Finish() != nil:
		return nil, ErrMalformed
	case s.closed:
		return nil, ErrShutdown
	case join.Game != s.fingerprint:
		return nil, ErrWrongVersion
	case join.Instance != 0 && join.Instance != s.instance:
		return nil, ErrRestarted
	case s.config.Password != "" && subtle.ConstantTimeCompare(given[:], wanted[:]) != 1:
		return nil, ErrWrongPassword
	case room != nil:
		return room, 0
	case join.Instance != 0:
		return nil, ErrSeatExpired
	}
	room = s.roomFor(now, CleanName(join.Room))
	if room == nil {
		return nil, ErrFull
	}
	s.tokens[join.Token] = room
	room.people++
	return room, 0
}

// roomFor finds or opens a room with a free seat: the named one, or else the first. It returns nil if there is none.
func (s *Server) roomFor(now time.Time, name string) *Room {
	for _, r := range s.rooms {
		free := r.people < s.config.MaxPlayers
		if name == "" && free {
			return r
		}
		if name != "" && sameName(r.name, name) {
			if !free {
				return nil
			}
			return r
		}
	}
	if len(s.rooms) >= s.config.MaxRooms {
		return nil
	}
	for n := 1; name == ""; n++ {
		if !slices.ContainsFunc(s.rooms, func(r *Room) bool { return r.name == strconv.Itoa(n) }) {
			name = strconv.Itoa(n)
		}
	}
	r := newRoom(s, name, now)
	s.rooms = append(s.rooms, r)
	if s.drive != nil {
		s.drive(r)
	}
	return r
}

// Advance does what is due at now, and returns when to call it next. Call it after Receive too.
func (s *Server) Advance(now time.Time) time.Time {
	s.mu.Lock()
	if !now.Before(s.sweep) {
		s.listener.Sweep(now)
		s.sweep = now.Add(sweepInterval)
	}
	next := s.sweep
	var rooms []*Room
	if s.drive == nil {
		rooms = slices.Clone(s.rooms)
	}
	s.mu.Unlock()
	for _, r := range rooms {
		if at, open := r.advance(now); open && at.Before(next) {
			next = at
		}
	}
	return next
}

// Close tells every player that the server is stopping, and ends the rooms.
func (s *Server) Close(now time.Time) {
	s.mu.Lock()
	s.closed = true
	rooms := slices.Clone(s.rooms)
	s.mu.Unlock()
	for _, r := range rooms {
		r.mu.Lock()
		r.close(now, ErrShutdown, nil)
		r.mu.Unlock()
	}
}

// Connections returns how many connections the server holds, counting those that have not joined yet.
func (s *Server) Connections() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.listener.Len()
}

// takeArrivals returns the connections that wait for a room.
func (s *Server) takeArrivals(r *Room) []arrival {
	s.mu.Lock()
	defer s.mu.Unlock()
	arrivals := r.arrivals
	r.arrivals = nil
	return arrivals
}

// release gives up a person's place, unless they are at the door again. It reports whether it did.
func (s *Server) release(r *Room, token Token) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if slices.ContainsFunc(r.arrivals, func(a arrival) bool { return a.join.Token == token }) {
		return false
	}
	delete(s.tokens, token)
	r.people--
	return true
}

// retire takes a room off the server if it is empty, or in any case if forced, and reports whether it did.
func (s *Server) retire(r *Room, force bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r.people > 0 && !force {
		return false
	}
	s.rooms = slices.DeleteFunc(s.rooms, func(other *Room) bool { return other == r })
	for token, room := range s.tokens {
		if room == r {
			delete(s.tokens, token)
		}
	}
	return true
}
