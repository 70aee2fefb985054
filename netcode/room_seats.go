package netcode

import (
	"cmp"
	"log/slog"
	"slices"
	"strconv"
	"time"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/schema"
)

const (
	// awayAfter is the silence, in either direction, after which a player counts as away, and a client starts to resume.
	awayAfter = time.Second
	// maxMessagesPerTick bounds the work that one connection can cause. The rest waits, in bounded queues.
	maxMessagesPerTick = 96
	// Each resume costs the room a welcome, perhaps with the setup, and everyone a roster. A client tries once a second.
	resumeRate  = 2 // a second, for one seat
	resumeBurst = 10
)

// seat is a player's identity and records in a room. It outlives connections.
type seat struct {
	id    schema.Seat
	name  string
	bot   bool
	token Token

	peer    *peer     // nil between connections
	serial  uint64    // of the newest connection that it has had
	contact time.Time // when both directions last worked
	away    bool
	quitted time.Time // zero unless the player has quit
	resumes *rate.Limiter

	inputs   inputQueue
	ledger   ledger
	verdicts []Verdict // its own latest, as it may see them, to repeat after a resume
	sights   []sight   // by remainder of the tick
	evidence
}

// peer is what belongs to one connection of a seat.
type peer struct {
	conn     *transport.Conn
	reliable bool        // snapshots go over KCP
	first    schema.Tick // of the first snapshot sent; zero before it
	acked    schema.Tick
	requests *rate.Limiter
	parcels  [ParcelKinds]transfer
}

func (r *Room) seat(id schema.Seat) *seat {
	for _, s := range r.seats {
		if s.id == id {
			return s
		}
	}
	return nil
}

// Players returns the roster, in order of joining.
func (r *Room) Players() []Player {
	players := make([]Player, len(r.seats))
	for i, s := range r.seats {
		players[i] = Player{Seat: s.id, Name: s.name, Bot: s.bot, Away: s.away}
		if s.peer != nil {
			players[i].Ping = s.peer.conn.Stats().RTT
		}
	}
	return players
}

// maxBots leaves a seat number for every person.
const maxBots = 31

// AddBot seats a player that the rules steer with [Room.Steer], and calls Rules.Join. Bots do not count toward
// MaxPlayers. It returns zero if the room has 31 already, or NewRules has not returned yet.
func (r *Room) AddBot(name string) schema.Seat {
	bots := 0
	for _, s := range r.seats {
		if s.bot {
			bots++
		}
	}
	if bots == maxBots || r.rules == nil {
		return 0
	}
	s := r.addSeat(name)
	s.bot = true
	r.rules.Join(s.id)
	return s.id
}

// RemoveBot gives up a bot's seat, and calls Rules.Leave.
func (r *Room) RemoveBot(id schema.Seat) {
	if s := r.seat(id); s != nil && s.bot {
		r.removeSeat(s)
	}
}

func (r *Room) addSeat(name string) *seat {
	// Numbers go round, so that whatever still names a seat that has left does not pass to a newcomer.
	for taken := true; taken; taken = r.seat(r.lastSeat) != nil {
		r.lastSeat = r.lastSeat%schema.MaxSeat + 1
	}
	s := &seat{id: r.lastSeat, name: r.uniqueName(name), sights: make([]sight, len(r.history.states))}
	s.inputs.init(r.state.Tick)
	s.ledger.next = 1
	r.seats, r.rosterDue = append(r.seats, s), r.now
	return s
}

func (r *Room) removeSeat(s *seat) {
	r.seats, r.rosterDue = slices.DeleteFunc(r.seats, func(other *seat) bool { return other == s }), r.now
	r.rules.Leave(s.id)
}

func (r *Room) uniqueName(wanted string) string {
	wanted = cmp.Or(CleanName(wanted), "Player")
	name := wanted
	for n := 2; slices.ContainsFunc(r.seats, func(s *seat) bool { return sameName(s.name, name) }); n++ {
		suffix := " " + strconv.Itoa(n)
		name = cutName(wanted, MaxNameLength-len(suffix)) + suffix
	}
	return name
}

func (r *Room) seatLog(s *seat) *slog.Logger {
	return r.Log().With("seat", s.id, "name", s.name, "conn", s.serial, "input", s.inputs.newest)
}

// admit gives a connection its seat, new or old.
func (r *Room) admit(a arrival) {
	i := slices.IndexFunc(r.seats, func(s *seat) bool { return !s.bot && s.token == a.join.Token })
	resumed := i >= 0
	var s *seat
	if resumed {
		s = r.seats[i]
		if a.conn.Serial() < s.serial {
			a.conn.Close(r.now, byte(ErrReplaced)) // a delayed join from an attempt that the client gave up
			return
		}
		if !s.resumes.AllowN(r.now, 1) {
			a.conn.Close(r.now, byte(ErrFlood))
			r.server.logRefusal(r.now, a.conn, ErrFlood)
			return
		}
		r.disconnect(s, ErrReplaced)
		r.setAway(s, true)
	} else {
		s = r.addSeat(a.join.Name)
		s.token, s.resumes = a.join.Token, rate.NewLimiter(resumeRate, resumeBurst)
	}
	s.peer = &peer{conn: a.conn, reliable: a.join.Reliable, requests: rate.NewLimiter(requestRate, requestBurst)}
	s.serial, s.contact, s.quitted, s.inputs.liveFrom, r.rosterDue = a.conn.Serial(), r.now, time.Time{}, 0, r.now

	welcome := protocol.Welcome{
		Instance: r.server.instance, Conn: s.serial, Room: r.name, Seat: s.id, Resumed: resumed, Tick: r.state.Tick,
		SnapshotEvery: int(r.config.snapshotEvery()), Grace: r.config.Grace, MaxRewind: r.config.MaxRewind,
		NextRequest: s.ledger.next, Outcomes: s.ledger.outcomes,
	}
	if a.join.Setup != r.server.setupHash {
		welcome.HasSetup, welcome.Setup = true, r.config.Setup
	}
	r.write(s, protocol.TypeWelcome, welcome.Code)
	if !resumed {
		r.seatLog(s).Info("joined", "addr", a.conn.Addr())
		r.rules.Join(s.id)
		return
	}
	for i := range s.verdicts {
		r.writeVerdict(s, &s.verdicts[i])
	}
	r.server.totals.resumes.Add(1)
	r.seatLog(s).Info("resumed", "addr", a.conn.Addr())
	r.setAway(s, false)
}

// listen handles what a seat's connection has received.
func (r *Room) listen(s *seat) {
	for n := 0; n < maxMessagesPerTick && s.peer != nil; n++ {
		m, ok := s.peer.conn.Read()
		if !ok {
			return
		}
		switch kind, c := protocol.Open(m.Data); {
		case kind == protocol.TypeInputs:
			r.scratch.inputs.Code(c, r.game.Schema, r.state.Tick)
			if c.Finish() == nil {
				r.receiveInputs(s, &r.scratch.inputs, m.At)
				continue
			}
		case kind == protocol.TypeRequest && m.Reliable:
			var request protocol.Request
			request.Code(c)
			if c.Finish() == nil {
				r.receiveRequest(s, request)
				continue
			}
		}
		r.disconnect(s, ErrMalformed)
	}
}

// watch follows a seat from present to away to gone.
func (r *Room) watch(s *seat) {
	if s.peer != nil {
		if contact := s.peer.conn.Stats().Contact(); contact.After(s.contact) {
			s.contact = contact
		}
		if reason, closed := s.peer.conn.Closed(); closed {
			if Reason(reason) == ErrQuit {
				s.quitted = r.now
			}
			r.disconnect(s, Reason(reason))
		}
	}
	silence := r.now.Sub(s.contact)
	if !s.away && s.contact.Before(r.stallEnded) {
		silence = r.now.Sub(r.stallEnded)
	}
	if silence > r.config.Timeout {
		r.disconnect(s, ErrTimeout)
	}
	r.setAway(s, s.peer == nil || silence >= awayAfter)

	quit := !s.quitted.IsZero()
	if quit && r.now.Sub(s.quitted) < r.config.Linger || !quit && silence <= r.config.Grace || !r.server.release(r, s.token) {
		return
	}
	reason := ErrSeatExpired
	if quit {
		reason = ErrQuit
	}
	r.disconnect(s, reason)
	r.seatLog(s).Info("left", "reason", reason.Name())
	r.removeSeat(s)
}

func (r *Room) setAway(s *seat, away bool) {
	if s.away == away {
		return
	}
	s.away, r.rosterDue = away, r.now
	if away {
		r.seatLog(s).Info("away")
		r.rules.Away(s.id)
	} else {
		r.seatLog(s).Info("back")
		r.rules.Resume(s.id)
	}
}

// disconnect ends a seat's connection, if it has one. The seat stays.
func (r *Room) disconnect(s *seat, reason Reason) {
	if s.peer != nil {
		s.peer.conn.Close(r.now, byte(reason))
		s.peer = nil
		r.seatLog(s).Info("disconnected", "reason", reason.Name())
	}
}
