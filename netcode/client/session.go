package client

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/netip"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/internal/words"
	"github.com/hindsight/hindsight/netcode/schema"
)

// staleAfter is how long a picture may go without a snapshot before it counts as out of date.
const staleAfter = 350 * time.Millisecond

// session is a client's hold on its seat: the connection, the attempts at a new one, and the phase that they make.
type session struct {
	addrs   []netip.AddrPort
	invited *invited // nil unless the addresses are an invite's, which may have none
	detour  detour
	send    transport.Send
	start   time.Time
	traffic traffic
	coder   wire.Coder // scratch

	baseLog, log *slog.Logger // the second names the seat
	newestInput  schema.Tick  // for the log, where it lines up with the server's

	status     core.Status
	conn       *transport.Conn // nil while there is none
	contact    time.Time       // when both directions last worked
	rtt        time.Duration
	troubledAt time.Time // when it was last reconnecting

	attempt *attempt // a new connection in the making, beside conn
	retryAt time.Time
	rand    *rand.Rand
	joined  joinProgress
	joining bool // a join has gone out since conn was made, so conn may be retired by it

	trust     trust
	serverKey transport.Key
	password  string
	order     protocol.Order   // to give in place of a join
	answer    *string          // to that, once it has come
	join      protocol.Join    // for the next attempt
	welcome   protocol.Welcome // the latest, less its setup
}

func newSession(config *Config, addrs []netip.AddrPort, now time.Time, send core.Send) *session {
	seed := cmp.Or(config.Seed, rand.Uint64())
	s := &session{
		addrs:   addrs,
		invited: config.invited,
		start:   now,
		baseLog: config.Log,
		log:     config.Log,
		rand:    rand.New(rand.NewPCG(seed, 0)),
		join: protocol.Join{
			Game:       config.Game.Fingerprint(),
			Name:       config.Name,
			Room:       config.Room,
			Credential: config.Credential,
			Spectate:   config.Spectate,
			Sleeps:     config.Sleeps,
		},
		password: config.Password,
		trust:    trust{key: config.ServerKey},
		status:   core.Status{Spectator: config.Spectate},
	}
	s.send = func(to netip.AddrPort, packet []byte) {
		s.traffic.packet(up, to, packet)
		send(to, packet)
	}
	s.log.Info("connecting", "addr", s.where())
	return s
}

// noteInput takes the newest, for the log.
func (s *session) noteInput(tick schema.Tick) { s.newestInput = tick }

// askReliable says whether the next join is to ask for snapshots over KCP.
func (s *session) askReliable(reliable bool) { s.join.Reliable = reliable }

func (s *session) seated() bool { return s.welcome.Instance != 0 }

func (s *session) currentStatus(now, lastSnapshot time.Time) core.Status {
	status := s.status
	status.Stale = status.Phase != core.Live || now.Sub(lastSnapshot) > staleAfter
	if status.Phase == core.Reconnecting {
		status.GraceLeft = max(s.welcome.Grace-now.Sub(s.contact), 0)
	}
	return status
}

func (s *session) setPhase(p core.Phase) {
	if s.status.Phase == p {
		return
	}
	s.status.Phase = p
	if p == core.Live {
		s.status.Attempt = 0
		s.joined.done = true
	}
	s.log.Info(p.String(), "input", s.newestInput)
}

// takeSeat makes the attempt's connection the session's own.
func (s *session) takeSeat(now time.Time, w *protocol.Welcome) {
	s.dropConn()
	s.conn = s.attempt.conn
	s.attempt = nil
	s.joining = false
	s.contact = now
	s.welcome = *w
	s.join.Instance = w.Instance
	s.welcome.Setup = nil
	s.join.Credential = "" // a resume needs only the token
	s.status.Room = words.CutName(w.Room, core.MaxNameLength)
	s.status.Seat = w.Seat
	s.status.MaxRewind = w.MaxRewind
	finder := s.finder()
	if finder != nil {
		s.status.Path = finder.Path(s.conn.Addr())
	}
	s.log = s.baseLog.With("room", s.status.Room, "seat", w.Seat, "conn", w.Conn)
	s.log.Info("seated", "addr", s.conn.Addr(), "path", s.status.Path.String(), "resumed", w.Resumed, "tick", w.Tick)
	s.setPhase(core.Syncing)
}

// synced notes that a fresh snapshot has come.
func (s *session) synced() {
	if s.status.Phase == core.Syncing {
		s.setPhase(core.Live)
	}
}

// end closes the session for good.
func (s *session) end(now time.Time, reason core.Reason, detail error) {
	if s.status.Phase == core.Closed {
		return
	}
	s.status.Phase = core.Closed
	s.status.Err = cmp.Or(detail, error(reason))
	level := slog.LevelInfo
	if reason == core.ErrSocketFailed {
		level = slog.LevelError
	}
	s.log.Log(context.Background(), level, "closed", "reason", reason.Name(), "detail", s.status.Err.Error(), "input", s.newestInput)
	if reason != core.ErrMalformed {
		reason = core.ErrQuit
	}
	if s.conn != nil {
		s.conn.Close(now, byte(reason))
	}
	if s.attempt != nil && s.attempt.conn != nil {
		s.attempt.conn.Close(now, byte(reason))
	}
	s.dropConn()
	s.dropAttempt()
	if s.invited != nil && s.invited.finder != nil {
		s.invited.finder.Quit()
	}
}

// farewell returns the reason for a close with the server's words on it.
func farewell(conn *transport.Conn, reason core.Reason) error {
	return withWords(reason, conn.Farewell())
}

// withWords returns a reason, with the server's words on it if it had any.
func withWords(reason core.Reason, text string) error {
	said := words.Printable(text, protocol.MaxFarewell)
	if said == "" {
		return reason
	}
	return fmt.Errorf("%w: %w", reason, core.Refusal(said))
}

func (s *session) dropConn() {
	s.traffic.collect(s.conn)
	s.conn = nil
}

// supervise does what time alone calls for.
func (s *session) supervise(now time.Time) {
	if s.status.Phase != core.Closed {
		s.superviseConn(now)
		s.superviseAttempt(now)
		s.superviseFinder(now)
	}
}

// superviseConn notices when the connection fails, or comes back by itself.
func (s *session) superviseConn(now time.Time) {
	if s.conn != nil {
		path := s.conn.Stats()
		code, closed := s.conn.Closed()
		reason := core.Reason(code)
		switch {
		case !closed: // word that the connection has timed out is no contact: the grace period runs on
			s.contact = path.Contact()
			s.rtt = path.RTT
			s.joined.hear(path.Heard, 0)
		case s.mayResumeAfter(reason):
			s.log.Info("disconnected", "reason", reason.Name())
			s.dropConn()
		default:
			s.end(now, reason, farewell(s.conn, reason))
		}
	}
	if !s.seated() || s.status.Phase == core.Closed {
		return
	}
	silence := now.Sub(s.contact)
	// A client that was itself asleep tries once before it gives up: the server may have slept too.
	tried := s.status.Attempt > 0 && (s.attempt == nil || s.status.Attempt > 1 && !s.attempt.dialer.Answered())
	switch {
	case tried && silence > s.welcome.Grace+s.rtt:
		s.end(now, core.ErrSeatExpired, nil)
	case s.conn == nil || silence >= protocol.AwayAfter+s.rtt/2:
		s.troubledAt = now
		s.setPhase(core.Reconnecting)
	case s.status.Phase == core.Reconnecting:
		s.setPhase(core.Syncing)
		if s.attempt != nil && s.attempt.conn == nil {
			s.dropAttempt()
		}
	}
}

// mayResumeAfter reports whether the seat outlasts a connection that has closed for a reason.
func (s *session) mayResumeAfter(reason core.Reason) bool {
	switch reason {
	case core.ErrTimeout, core.ErrSuspended, core.ErrBacklog, core.ErrLargePackets:
		return true
	case core.ErrReplaced:
		return s.joining // by this client's own new connection
	default:
		return false
	}
}

func (s *session) profile(declared *schema.Schema, fields *delta.Tally) core.Profile {
	s.traffic.collect(s.conn)
	if s.attempt != nil {
		s.traffic.collect(s.attempt.conn)
	}
	return s.traffic.profile(declared, fields)
}
