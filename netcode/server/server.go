// Package server is the authoritative half of the netcode: a [Server] of [Room]s, each of which runs a game's [Rules].
//
// Programs import package netcode, which has each of these under the same or a longer name.
package server

import (
	"math/rand/v2"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/beacon"
	"github.com/hindsight/hindsight/netcode/internal/checkpoint"
	"github.com/hindsight/hindsight/netcode/internal/proof"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/internal/wire"
)

// sweepInterval is how often the server forgets dead connections.
const sweepInterval = 250 * time.Millisecond

// Server admits clients and gives each a seat in a room. A room opens with its first player and closes after its
// last. It takes the time as an argument, and owns no socket, nor any goroutine but those of Config.Admit, Config.Obey,
// passwords and checkpoints. The methods are safe for concurrent use.
type Server struct {
	*shared
	listener   *transport.Listener
	handshaker handshaker
	directory  *directory
	orders     savedOrders
	now        func() time.Time // set if it runs by itself
	drive      func(*Room)      // gives a room its own goroutine; if nil, Advance runs the rooms
	stopped    atomic.Bool      // it has let go of the folder of checkpoints
	sweepAt    atomic.Int64     // a time.Duration since the start
}

// shared is what the rooms of a server have in common. Once it runs, only its counters, its flags and its lobby change.
type shared struct {
	config      Config
	started     time.Time
	epoch       epoch
	instance    uint64             // tells this run of the server from others
	restored    bool               // the epoch and the instance are those of a checkpoint
	fingerprint uint64             // of the game
	checkpoints *checkpoint.Folder // nil if none are kept
	draining    atomic.Bool
	// dismissing is held for reading by a room that has left the directory, and has yet to say goodbye. The socket must
	// not close before that.
	dismissing sync.RWMutex
	setup      *setup // that rooms open with
	totals     totals
	lobby      lobby
	refusals   *rate.Limiter // of log lines
}

// New returns a server that started at now and sends through send. Feed it with Receive and Advance, or use [Listen]
// instead.
func New(config Config, now time.Time, send core.Send) (*Server, error) {
	return newAt(netip.AddrPort{}, config, now, send)
}

func newAt(addr netip.AddrPort, config Config, now time.Time, send core.Send) (*Server, error) {
	config, err := config.withDefaults()
	if err != nil {
		return nil, err
	}
	if _, err := config.Game.NewModel(config.Setup); err != nil && config.Route == nil {
		return nil, err
	}
	shared := &shared{
		config: config, started: now, fingerprint: config.Game.Fingerprint(), epoch: epoch{config.Game, now}, instance: rand.Uint64() | 1,
		setup: newSetup(config.Setup), refusals: rate.NewLimiter(5, 20),
	}
	checker, err := proof.NewChecker(map[proof.Role]string{proof.Player: config.Password, proof.Admin: config.AdminPassword})
	if err != nil {
		return nil, err
	}
	send = shared.totals.countSent(send)
	s := &Server{
		shared: shared, directory: newDirectory(shared),
		listener:   transport.NewListener(transport.Key(config.Key), protocol.MaxUp, transport.Send(send)),
		handshaker: handshaker{shared: shared, send: send, proofs: proofs{checker: checker}},
	}
	if config.Checkpoints != "" && config.Route == nil {
		if err := s.checkRules(now); err != nil {
			return nil, err
		}
		s.restore(now, addr)
	}
	return s, nil
}

// Receive takes a packet that arrived at now. It does not keep the slice. A packet for a seat is left with its
// connection, for the room's next turn, and waits for no other connection or room.
func (s *Server) Receive(now time.Time, from netip.AddrPort, packet []byte) {
	if !s.deliver(now, from, packet) {
		s.answerStranger(now, from, packet)
	}
}

// deliver reports false for a packet from someone who has no place yet.
func (s *Server) deliver(now time.Time, from netip.AddrPort, packet []byte) bool {
	s.totals.bytesIn.Add(int64(len(packet)))
	return s.listener.Deliver(now, from, packet)
}

// answerStranger takes such a packet. That may be slow: it shakes hands, and logs.
func (s *Server) answerStranger(now time.Time, from netip.AddrPort, packet []byte) {
	if nonce, ok := beacon.ReadQuery(packet); ok {
		if people, open := s.directory.people(); open && s.config.Route == nil {
			title := s.config.Title
			if rooms := s.directory.list(); len(rooms) > 0 {
				title = rooms[0].board.read().Title
			}
			s.handshaker.describe(now, from, nonce, people, title)
		}
	} else if conn := s.listener.Receive(now, from, packet); conn != nil {
		s.greet(now, conn)
	}
}

// greet takes the messages of a connection that has no place yet: the proof of a password, and then a join or an order.
func (s *Server) greet(now time.Time, conn *transport.Conn) {
	proofs := &s.handshaker.proofs
	m, ok := conn.ReadFirst()
	if !ok {
		if proofs.has(conn) {
			conn.Flush(now, nil) // the last reply may need repeating
		}
		return
	}
	kind, c := protocol.Open(m.Data)
	if s.config.Route != nil {
		s.route(now, conn, kind, c)
		return
	}
	if kind == protocol.TypeProof {
		s.takeProof(now, conn, c)
		return
	}
	switch role := proofs.take(conn); {
	case kind == protocol.TypeOrder && role == proof.Admin:
		s.takeOrder(now, conn, c)
	case kind == protocol.TypeJoin:
		s.takeJoin(now, conn, c, role == proof.Player)
	default:
		s.refuse(now, conn, refusal{reason: core.ErrMalformed})
	}
}

func (s *Server) takeJoin(now time.Time, conn *transport.Conn, c *wire.Coder, proved bool) {
	a := arrival{conn: conn}
	no := refusal{reason: s.handshaker.check(c, &a.join)}
	a.hashSecrets()
	// A resume needs no password, since only a token that holds a seat gets it anywhere. Nor does a relaunch that has one.
	needsSeat := no.reason == 0 && s.config.Password != "" && !proved && a.join.Instance == 0
	if needsSeat && s.directory.credential(a.token) != a.credential {
		no.reason = core.ErrWrongPassword
	}
	if no.reason != 0 {
		s.refuse(now, conn, no)
		return
	}
	if needsSeat {
		a.join.Instance = s.instance // so that it gets no new seat if its own has just gone
	}
	s.place(now, a)
}

// place gives an arrival its place in a room, or turns it away.
func (s *Server) place(now time.Time, a arrival) {
	placed, no := s.directory.assign(now, a)
	if placed.unvetted {
		s.vet(now, a)
		return
	}
	if no.reason != 0 {
		s.refuse(now, a.conn, no)
		return
	}
	s.listener.Admit(a.conn)
	if placed.replaced != nil {
		placed.replaced.Close(now, byte(core.ErrReplaced))
	}
	if placed.opened != nil && s.drive != nil {
		s.drive(placed.opened)
	}
}

// refusal is why a connection is turned away, with any words for the player. The zero value is none.
type refusal struct {
	reason core.Reason
	words  string
}

// busy is the refusal of someone for whom a queue has no room.
var busy = refusal{core.ErrRefused, "it is busy, so try again in a moment"}

// refuse turns a connection away, and notes that unless there are too many to be worth reading.
func (s *shared) refuse(now time.Time, conn *transport.Conn, no refusal) {
	conn.CloseSaying(now, byte(no.reason), no.words)
	if s.refusals.AllowN(now, 1) {
		s.config.Log.Info("join refused", "conn", conn.Serial(), "addr", conn.Addr(), "reason", no.reason.Name())
	}
}

// Advance does what is due at now, and returns when to call it next. Call it after Receive too.
func (s *Server) Advance(now time.Time) time.Time {
	if age := now.Sub(s.started); age >= time.Duration(s.sweepAt.Load()) {
		s.sweepAt.Store(int64(age + sweepInterval))
		s.listener.Sweep(now)
		s.handshaker.proofs.sweep(s.listener)
	}
	s.serveLobby(now)
	next := s.started.Add(time.Duration(s.sweepAt.Load()))
	if s.serveProofs(now) {
		next = now.Add(proofPoll)
	}
	if s.drive != nil {
		return next
	}
	for _, r := range s.directory.list() {
		if at, open := r.advance(now); open && at.Before(next) {
			next = at
		}
	}
	return next
}

// Close tells every player that the server is stopping, and ends the rooms.
func (s *Server) Close(now time.Time) { s.stop(now, core.ErrShutdown) }

// Suspend is Close for a server that another is about to follow, as in an upgrade. Each room that has checkpoints gets a
// last one, so nothing is lost, and its players keep trying to resume.
func (s *Server) Suspend(now time.Time) { s.stop(now, core.ErrSuspended) }

func (s *Server) stop(now time.Time, reason core.Reason) {
	for _, w := range s.lobby.close() {
		w.conn.Close(now, byte(reason))
	}
	var rooms sync.WaitGroup // each may wait for the disk
	for _, r := range s.directory.close(reason) {
		if s.drive == nil {
			r.shutDown(now, reason)
		} else {
			rooms.Go(func() { r.shutDown(now, reason) })
		}
	}
	rooms.Wait()
	s.dismissing.Lock()
	defer s.dismissing.Unlock()
	if s.checkpoints == nil || s.stopped.Swap(true) {
		return
	}
	s.orders.mu.Lock() // a write that has begun must not come after this
	defer s.orders.mu.Unlock()
	if reason == core.ErrShutdown {
		s.checkpoints.RemoveOrders()
	}
	_ = s.checkpoints.Close() // the lock goes with the process in any case
}

// Drain has the server take nobody new. Those who have a seat play on, until their rules see [Room.Draining] and call
// [Room.End]. Close the server once its Status has no rooms.
func (s *Server) Drain() { s.draining.Store(true) }

// Visit calls f with the rules of each open room in turn, between that room's ticks. So f may do what they may. It is how
// another goroutine reaches a room; never call it from the rules or a hook, which are in their room already.
func (s *Server) Visit(f func(Rules)) {
	for _, r := range s.directory.list() {
		r.visit(f)
	}
}

// Connections returns how many connections the server holds, counting those that have not joined yet.
func (s *Server) Connections() int { return s.listener.Len() }
