package server

import (
	"math"
	"time"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/partial"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/ring"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/internal/visibility"
	"github.com/hindsight/hindsight/netcode/schema"
)

const (
	// viewAllowance is the interpolation delay that any player may claim, beyond what their link accounts for.
	viewAllowance = 150 * time.Millisecond
	// maxViewSpan is how many ticks apart two snapshots may be for a shot to be judged on their blend. A wider
	// claim could cut a corner that its target never cut, so it is judged on the path that was really taken.
	maxViewSpan = 12
)

// lagCompensator holds the trigger pulls of one tick, and rebuilds the pictures that they are judged on.
type lagCompensator struct {
	config *Config
	pulls  []*pull
	last   uint64 // id

	tradeWindow time.Duration // see Room.AllowTrades

	// Scratch.
	list                   []*core.Verdict
	past, ahead, items     []core.Item
	table                  *partial.Table // nil until a shooter has had a partial view
	drawn, predicted       [2]schema.State
	altered, judged, asked []core.Item
}

// pull is an open verdict, with what stays on the server.
type pull struct {
	core.Verdict
	view    protocol.ViewTime
	account protocol.Account
	arrived float64 // the time at which it reached the server, in ticks
	by      shooter
	sources visibility.Sources
	named   *replicator // that sent the snapshots which it names; nil if none did, or it is clamped

	fallen *schema.Entity // in a trade, the shooter's avatar as it would have been had they lived; else nil

	predicted  bool        // prediction has been worked out
	prediction []core.Item // see favourShooter
	drift      core.Point  // how far that moved the shooter
	sightings  []sighting  // see grantSightings
	launched   core.Pose   // what Move made for the shooter on that tick; its id is zero if nothing
	finding
}

// shooter is what a claim is checked against.
type shooter struct {
	seat       schema.Seat
	replicator *replicator      // nil for a bot, and between connections
	path       *transport.Stats // nil if the link puts no bound on the rewind
	bot        bool

	// What it takes to predict as their client did.
	viewpoint *viewpoint
	inputs    ring.Ticks[schema.Input]
	surprised schema.Tick // see evidence.latest
	missed    schema.Tick
	trials    *rate.Limiter
	now       time.Time
	partner   shootersPartner
}

// shootersPartner is the other player at a shooter's screen. Its seat is zero if there is none.
type shootersPartner struct {
	seat   schema.Seat
	inputs ring.Ticks[schema.Input]
	lastAt core.Point
}

// screen returns what the blend of the two timelines must know of the screen on which a shot was aimed.
func (s *shooter) screen(v *core.Verdict) *core.SeatRecord {
	return &core.SeatRecord{Seat: v.Shooter, Timeline: v.Timeline, Partner: s.partner.seat, PartnerLastAt: s.partner.lastAt}
}

// open starts the account of a trigger pull that is taken up on a tick, and settles the time at which it is judged.
func (l *lagCompensator) open(c queuedCommand, tick schema.Tick, by shooter, skipped *stall) {
	present := c.Tick - 1
	v := &pull{view: c.View, account: c.Seen, by: by, Verdict: core.Verdict{
		Shooter: by.seat, Tick: c.Tick, Input: c.Input,
		Claimed: c.View.Time(), Judged: float64(present), Timeline: core.Timeline(c.View.Timeline),
	}}
	v.arrived = float64(c.Tick) - c.early
	v.sources.Past = visibility.Span{From: present, To: present}
	v.sources.Ahead = visibility.Span{From: present, To: c.Tick}
	l.pulls = append(l.pulls, v)
	switch {
	case c.Tick >= skipped.from && c.Tick <= skipped.to:
		v.Refusal = core.RefusedStalled
	case c.Tick < tick:
		v.Refusal = core.RefusedLate
	case c.View.NoRewind:
	case v.Asked() < 0:
		v.Clamp = core.ClampedFuture
	default:
		limit := l.config.Game.Ticks(l.config.MaxRewind)
		clamp := core.ClampedHistory
		honest := l.honestRewind(by, c.early)
		if honest < limit {
			limit = honest
			clamp = core.ClampedLag
		}
		v.Judged = v.Claimed
		if v.Asked() > limit {
			v.Judged = float64(present) - limit
			v.Clamp = clamp
		}
		v.choosePast(by.replicator, float64(present)-limit)
	}
}

// honestRewind bounds the sum of a player's round trip, input margin and interpolation delay, in ticks.
func (l *lagCompensator) honestRewind(by shooter, early float64) float64 {
	if by.path == nil {
		return math.Inf(1)
	}
	interval := max(float64(l.config.snapshotEvery()), by.replicator.gap)
	return l.config.Game.Ticks(by.path.RTT+4*by.path.Jitter+viewAllowance) + max(early, 0) + interval
}

// heardUntil returns the time of the newest news that can have reached the shooter when they pulled the trigger, in ticks.
func (v *pull) heardUntil(game *core.Game) float64 {
	if v.by.path == nil {
		return v.arrived
	}
	return v.arrived - game.Ticks(v.by.path.RTT)
}

// choosePast settles the ticks between which a shot is judged: the snapshots that it names, if its shooter can have
// blended those, and else the two around the judged time. A blend has the gates and the lives of its earlier tick, so
// that too must be no older than the oldest time that the seat may claim.
func (v *pull) choosePast(of *replicator, oldest float64) {
	named := v.namedSpan()
	v.sources.Past = aroundJudged(&v.Verdict)
	if of == nil || v.Clamp != core.NotClamped || of.sent.find(named.From) == nil || of.sent.find(named.To) == nil {
		return
	}
	v.named = of
	if float64(named.From) >= oldest && v.Claimed <= float64(named.To) && v.view.Span <= maxViewSpan {
		v.sources.Past = named
	}
}

func (v *pull) namedSpan() visibility.Span {
	return visibility.Span{From: v.view.From, To: v.view.From + schema.Tick(v.view.Span)}
}

func aroundJudged(v *core.Verdict) visibility.Span {
	whole := schema.Tick(math.Floor(v.Judged))
	return visibility.Span{From: whole, To: min(whole+1, v.Tick-1)}
}

// fired numbers and returns the rays, launches and impacts of this tick: all that neither the room nor the model has refused.
// A refused pull gets no number: the gap would tell other players of it, and so of an empty gun.
func (l *lagCompensator) fired(sim *simulation) []*core.Verdict {
	l.list = l.list[:0]
	for _, v := range l.pulls {
		kind := v.Kind()
		if kind == core.VerdictRefusal || kind == core.VerdictRuling {
			continue
		}
		if v.AnswersPull() {
			v.Refusal = sim.stepper.Refusal(v.Shooter)
		}
		if v.Refusal == core.RefusedDead {
			l.trade(v, sim)
		}
		if v.Refusal == "" {
			l.last++
			v.ID = l.last
			l.list = append(l.list, &v.Verdict)
		} else {
			v.judgeInPresent()
		}
	}
	return l.list
}

// judgeInPresent notes that nothing was rewound for a pull.
func (v *pull) judgeInPresent() {
	v.Judged = float64(v.Tick - 1)
	v.Clamp = core.NotClamped
}

// verdicts returns all those of this tick.
func (l *lagCompensator) verdicts() []*core.Verdict {
	l.list = l.list[:0]
	for _, v := range l.pulls {
		l.list = append(l.list, &v.Verdict)
	}
	return l.list
}

func (l *lagCompensator) clear() { l.pulls = l.pulls[:0] }
