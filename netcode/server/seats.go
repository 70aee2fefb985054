package server

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/message"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
	"golang.org/x/time/rate"
)

// rosterInterval keeps pings fresh. A change is sent at once.
const rosterInterval = 2 * time.Second

// seat is what is durable about a player: all that a room would need to give them their place back.
type seat struct {
	id       schema.Seat
	name     string
	bot      bool
	token    tokenHash
	account  string
	requests requestLog
	// announcements are those that its client has not confirmed.
	announcements []message.Event
}

// player is a seat with the parts that play it. Only the viewer belongs to a connection.
type player struct {
	seat
	presence  presence
	activity  activity
	inputs    inputBuffer
	evidence  evidence
	viewpoint viewpoint
	screen    screen
	verdicts  [][]byte      // its own latest, as the messages that told of them, to repeat after a resume
	trials    *rate.Limiter // of the steps that are run for its shots
	viewer    *viewer       // nil for a bot, and between connections

	// For two players on one connection: see partner.go.
	first       *player // of a partner: whose connection they came on
	partner     *player // of a first player: their partner, even one who has quit and whose seat lingers
	pair        *pair   // of either; nil unless both are at the screen
	partnerGone refusal // of a first player: why their last partner was refused or removed
}

func (p *player) status() PlayerStatus {
	status := PlayerStatus{Player: core.Player{Seat: p.id, Name: p.name, Bot: p.bot, Away: p.presence.away}}
	status.Idle = p.activity.idle
	if p.viewer != nil {
		path := p.viewer.conn.Stats()
		status.Ping = path.RTT
		status.LossIn = path.LossIn
		status.LossOut = path.LossOut
	}
	return status
}

// takeInput applies the player's input for a tick, or what stands in for it, and keeps count of the latter.
func (p *player) takeInput(tick schema.Tick, count *inputCount) {
	_, missed, counted := p.inputs.take(tick, !p.presence.away)
	p.inputs.withholdClaim(tick)
	if missed {
		p.evidence.missed = tick
	}
	if counted {
		count.inputs++
	}
	if counted && missed {
		count.missed++
	}
}

// shooter returns what the lag compensator must know of the player.
func (p *player) shooter(now time.Time, last *stall) shooter {
	s := shooter{
		seat:      p.id,
		bot:       p.bot,
		viewpoint: p.screenViewpoint(),
		inputs:    p.inputs.history,
		surprised: p.evidence.latest(),
		missed:    p.evidence.missed,
		trials:    p.trials,
		now:       now,
	}
	if p.pair != nil {
		other := p.beside()
		s.partner = shootersPartner{seat: other.id, inputs: other.inputs.history, lastAt: p.pair.placeOf(other)}
	}
	if p.viewer == nil {
		return s
	}
	s.replicator = &p.viewer.replicator
	// After a stall, everyone's picture is old through no fault of their link.
	if now.Sub(last.ended) >= protocol.AwayAfter {
		s.path = new(p.viewer.conn.Stats())
	}
	return s
}

// seatTable gives out a room's seats.
type seatTable struct {
	players   []*player // in order of joining
	last      schema.Seat
	changed   bool // since the roster was last sent
	rosterDue time.Time
	sent      message.Roster
	scratch   []*player
}

func (t *seatTable) find(id schema.Seat) *player {
	for _, p := range t.players {
		if p.id == id {
			return p
		}
	}
	return nil
}

// holder returns the person whose seat a token is for, or nil.
func (t *seatTable) holder(token tokenHash) *player {
	for _, p := range t.players {
		if !p.bot && p.token == token {
			return p
		}
	}
	return nil
}

// people returns those who are neither bots nor partners, in a list that stays as it is while seats come and go.
func (t *seatTable) people() []*player {
	t.scratch = slices.DeleteFunc(append(t.scratch[:0], t.players...), func(p *player) bool { return p.bot || p.isPartner() })
	return t.scratch
}

func (t *seatTable) bots() (n int) {
	for _, p := range t.players {
		if p.bot {
			n++
		}
	}
	return n
}

// add gives a newcomer a number of their own. It returns nil if every number is taken.
func (t *seatTable) add(s seat, sim *simulation) *player {
	if len(t.players) >= int(schema.MaxSeat) {
		return nil
	}
	// Numbers go round, so that whatever still names a seat that has left does not pass to a newcomer.
	for taken := true; taken; taken = t.find(t.last) != nil {
		t.last = t.last%schema.MaxSeat + 1
	}
	s.id, s.requests = t.last, requestLog{next: 1}
	p := &player{
		seat:      s,
		inputs:    newInputBuffer(sim.game, sim.state.Tick),
		viewpoint: newViewpoint(sim, s.id),
		trials:    rate.NewLimiter(trialRate, trialRate),
	}
	t.players, t.changed = append(t.players, p), true
	return p
}

func (t *seatTable) remove(p *player) {
	t.players, t.changed = slices.DeleteFunc(t.players, func(other *player) bool { return other == p }), true
}

func (t *seatTable) roster() []core.Player {
	roster := make([]core.Player, len(t.players))
	for i, p := range t.players {
		roster[i] = p.status().Player
	}
	return roster
}

// dueRoster returns the roster if it is time to send it, and else nil. It is whole unless everyone has all but its pings.
func (t *seatTable) dueRoster(now time.Time) (roster message.Roster, whole bool) {
	if !t.changed && now.Before(t.rosterDue) {
		return nil, false
	}
	roster = t.roster()
	whole = t.changed || !slices.EqualFunc(roster, t.sent, func(a, b core.Player) bool { a.Ping = b.Ping; return a == b })
	t.changed = false
	t.rosterDue = now.Add(rosterInterval)
	t.sent = roster
	return roster, whole
}
