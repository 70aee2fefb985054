package dispute

import (
	"bytes"
	"slices"
	"time"

	"github.com/hindsight/hindsight/internal/recorder"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
)

// noticeEvery is how often a list that has not changed is sent again, for those who have come or resumed since.
const noticeEvery = 5 * time.Second

// Server keeps the disputes of one room, in memory. Its methods are for the room's rules.
type Server struct {
	// Opened, if set, is called for each new dispute.
	Opened func()

	config Config
	room   *server.Room

	round   recorder.Round
	running bool // the round has begun, and has not ended
	past    past
	shots   shotLog
	cases   []*openCase // oldest first
	seats   [schema.MaxSeat + 1]seatRecord

	changed   bool // since the last notice
	noticedAt schema.Tick
}

// seatRecord holds a seat to its limits.
type seatRecord struct {
	vacated  schema.Tick // when it was last given up
	nextMark schema.Tick
}

// NewServer returns the disputes of a room.
func NewServer(config Config, room *server.Room) *Server {
	return &Server{config: config, room: room}
}

// Add takes the tick that the room has just run, and sends what has come of it.
func (s *Server) Add(rec *core.PackedRecord, round recorder.Round) {
	now := rec.Tick
	// Whether work that starts in this tick also ends in it is up to the scheduler, and a seeded run must repeat. So the
	// results come first.
	s.cases = slices.DeleteFunc(s.cases, func(c *openCase) bool { return !s.advance(c, now) })
	pausedAt := s.pausedAt()
	s.follow(rec, round)
	s.changed = s.changed || s.pausedAt() != pausedAt
	hasNews := len(s.cases) > 0 || s.pausedAt() != 0
	if hasNews && now >= s.noticedAt+s.config.ticks(noticeEvery) || s.changed {
		s.sendNotices()
		s.noticedAt = now
		s.changed = false
	}
}

// follow keeps a tick of play, and notices the end of its round.
func (s *Server) follow(rec *core.PackedRecord, round recorder.Round) {
	if round.Number != s.round.Number || round.WarmUp || !bytes.Equal(s.room.Setup(), s.past.meta.Setup) {
		s.endRound()
		s.past = past{meta: replay.Meta{Setup: s.room.Setup()}}
		s.shots = nil
	}
	s.changed = s.changed || len(s.cases) > 0 && round.Over != s.round.Over
	s.round = round
	if !s.running && !round.WarmUp && !round.Over {
		s.running = true
		room := s.room
		s.past = past{meta: replay.Meta{
			Game: s.config.Game, Setup: room.Setup(), Title: room.Title(), Room: room.Name(), MaxRewind: room.MaxRewind(), Round: round.Number,
		}}
	}
	if !s.running {
		return
	}
	s.past.add(rec, round.Paused, &s.config)
	if !round.Paused {
		s.shots.add(rec, s.room, &s.config)
	}
	for _, c := range s.cases {
		if c.truth == nil && (round.Paused || rec.Tick >= c.to) {
			s.cut(c)
		}
	}
	if round.Over {
		s.endRound()
	}
}

// pausedAt returns the last tick of play during a pause, and else zero.
func (s *Server) pausedAt() schema.Tick {
	if s.running && s.round.Paused {
		return s.past.last
	}
	return 0
}

// cut starts to make a dispute's truth, from the ticks that there are.
func (s *Server) cut(c *openCase) {
	c.to = min(c.to, s.past.last)
	c.truth = s.past.cut(c.from, c.to, &s.config)
	if s.round.Endless {
		c.opensAt = c.to + s.config.ticks(s.config.Delay)
	}
}

func (s *Server) endRound() {
	if s.running {
		s.running = false
		s.closeCases()
	}
}

// closeCases says when the disputes of the round that has ended can be shown.
func (s *Server) closeCases() {
	for _, c := range s.cases {
		if c.truth == nil {
			s.cut(c)
		}
		if c.opensAt == 0 {
			c.opensAt = s.past.newest + s.config.ticks(s.config.Delay)
			s.room.Commit() // no crash may bring back a round that someone has seen
		}
	}
}

// advance takes a dispute one step further, and reports whether it is to be kept.
func (s *Server) advance(c *openCase, now schema.Tick) (keep bool) {
	failed := c.truth.Err() != nil
	if failed {
		s.room.Log().Error("a dispute failed; the match goes on", "dispute", c.ID, "error", c.truth.Err().Error())
	}
	if failed || c.Ready && now > c.readyAt+s.config.ticks(keptFor) {
		s.changed = true
		return false
	}
	if c.collectScreens(s.room.Log) {
		s.changed = true
	}
	open := c.isOpen(now) && s.room.Committed()
	if c.startAsking(now, open) {
		s.changed = true
	}
	if !c.Ready && open && c.truth.Finished() && c.truth.Err() == nil && !c.awaitsScreen(now, &s.config) {
		c.release(now)
		s.changed = true
	}
	return true
}

// dropOldest keeps the disputes that can be watched within their limit.
func (s *Server) dropOldest() {
	ready := 0
	for i, c := range slices.Backward(s.cases) {
		if c.Ready {
			ready++
		}
		if c.Ready && ready > maxKept {
			s.cases = slices.Delete(s.cases, i, i+1)
		}
	}
}

// sendNotices sends everyone the list, and each connection what it is asked for.
func (s *Server) sendNotices() {
	s.dropOldest()
	n := notice{inBreak: s.round.Over, pausedAt: s.pausedAt()}
	asks := map[schema.Seat][]ask{}
	for _, c := range s.cases {
		n.entries = append(n.entries, c.Entry)
		for i := range c.sides {
			if side := &c.sides[i]; side.isAsked() {
				asks[side.seat] = append(asks[side.seat], c.askOf(side))
			}
		}
	}
	s.room.SendAll(core.Transfer{Kind: transferNotice, Data: encode(n.code)})
	for seat, own := range asks {
		member, _ := s.room.Member(seat)
		n.asks = slices.Concat(own, asks[member.Partner])
		slices.SortStableFunc(n.asks, func(a, b ask) int { return int(a.seat) - int(b.seat) })
		s.room.Send(seat, core.Transfer{Kind: transferNotice, Data: encode(n.code)})
	}
}

// Receive takes an upload, as [server.Receiver] does. It reports false if that is of a kind which is not this package's.
func (s *Server) Receive(from schema.Seat, upload core.Transfer) (reply core.Transfer, taken bool) {
	var c *openCase
	if i := slices.IndexFunc(s.cases, func(c *openCase) bool { return c.ID == upload.Tag }); i >= 0 {
		c = s.cases[i]
	}
	switch upload.Kind {
	case uploadFetch:
		reply = core.Transfer{Kind: transferMoment, Tag: upload.Tag, Data: encode(new(bundle).code)}
		if c != nil && c.Ready {
			reply.Data = c.bundle()
		}
		return reply, true
	case uploadScreen:
		seat := schema.Seat(upload.Data[0])
		member, seated := s.room.Member(from)
		if c != nil && seated && (seat == from || seat == member.Partner) {
			c.takeUpload(seat, upload.Data[1:], &s.config)
		}
		return reply, true
	}
	return reply, false
}

// Forget keeps what a seat was told, and was asked for, from whoever gets its number next.
func (s *Server) Forget(seat schema.Seat) {
	s.seats[seat] = seatRecord{vacated: s.room.CurrentTick()}
	s.shots.forget(seat)
	for _, c := range s.cases {
		if c.marker == seat {
			c.marker = 0
		}
		for i := range c.sides {
			if c.sides[i].seat == seat {
				c.sides[i].wanted = false
			}
		}
	}
}
