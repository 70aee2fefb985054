package game

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Options are a host's choices for a match.
type Options struct {
	Round  time.Duration // from MinRound to MaxRound; zero is the mode's usual
	Fog    bool          // walls hide players
	Seed   uint64
	Mode   Mode // which the map must fit
	WarmUp bool // the match opens with one, and each round with a countdown
	Limits Limits
}

// Rules is the half of the arena that only the server runs. It implements netcode.Rules, by calling its parts in order.
type Rules struct {
	*arena
	rounds    *rounds
	ballot    *ballot
	teams     *teams
	standings *standings
	combat    *combat
	economy   *economy
	fixtures  *fixtures
	armoury   *armoury
	fog       *fog
}

// NewRules starts a match in a room of the game that New describes.
func NewRules(room *netcode.Room, options Options) *Rules {
	a := &arena{room: room, state: room.State(), dice: rand.NewPCG(options.Seed, 0)}
	a.rand = rand.New(a.dice)
	a.moments.arena = a
	room.AllowTrades(tradeWindow)
	r := &Rules{
		arena:     a,
		ballot:    &ballot{arena: a},
		standings: &standings{arena: a},
		economy:   &economy{arena: a},
		fixtures:  &fixtures{arena: a},
		armoury:   &armoury{arena: a},
		fog:       &fog{arena: a},
	}
	r.teams = &teams{arena: a, fog: r.fog}
	r.combat = &combat{arena: a, economy: r.economy}
	r.rounds = &rounds{
		arena: a, ballot: r.ballot, standings: r.standings, setUp: r.setUpRound,
		options: options, warmingUp: options.WarmUp,
	}
	a.state.Put(roundKind.Make(idRound, 0, 0, roundState{}))
	a.openEvening()
	r.rounds.start()
	return r
}

// setUpRound readies each part for a round whose state has just been reset.
func (r *Rules) setUpRound() {
	r.fog.on = r.round().Fog.On()
	r.standings.startRound()
	for _, p := range r.players {
		r.teams.admit(p)
	}
	r.teams.balance(r.round().Phase != WarmUp)
	r.clearFloor()
	r.economy.startRound()
	r.fixtures.startRound()
	r.armoury.startRound()
	r.play.begin(r.arena)
}

// Tick implements netcode.Rules.
func (r *Rules) Tick(fired []*netcode.Verdict) {
	stoodStill := r.holding || r.evening().Stopped.On()
	r.keepClock(stoodStill)
	if stoodStill {
		r.rounds.hold()
	} else {
		r.combat.shoot(fired)
		r.standings.countTimeOnSides()
		r.rounds.keepTime()
		living := appendOccupants(make(occupants, 0, MaxPlayers), r.state)
		r.fixtures.tick(living)
		r.armoury.tick(living)
		r.economy.ageCaches()
	}
	r.followPause()
	r.teams.balance(false)
	respawn(r.arena)
	r.fog.look()
	r.rounds.logResult()
}

// Join implements netcode.Rules.
func (r *Rules) Join(seat schema.Seat) {
	roster := r.room.Players()
	who := roster[slices.IndexFunc(roster, func(p netcode.Player) bool { return p.Seat == seat })]
	p := &player{
		seat: seat, name: who.Name, bot: who.Bot,
		team: r.teams.pickSide(who.Bot, r.standings.sideLeft(seat)), eye: r.world.Level.Spawns[0], feats: feats{},
	}
	r.state.Put(scoreKind.Make(scoreKind.ID(seat), seat, 0, scoreState{Colour: freeColour(r.state)}))
	r.players = append(r.players, p)
	r.fog.join(p)
	r.teams.admit(p)
	r.standings.join(p)
	if !p.bot {
		tell(r.room, joinedEvent, netcode.Event{Seat: p.seat}, person{p.name})
	}
}

// Away implements netcode.Rules. The body stays where it is, and can be killed.
func (r *Rules) Away(seat schema.Seat) {
	p := r.player(seat)
	p.away = true
	p.awayAt = r.state.Tick
}

// Resume implements netcode.Rules.
func (r *Rules) Resume(seat schema.Seat) { r.player(seat).away = false }

// Leave implements netcode.Rules.
func (r *Rules) Leave(seat schema.Seat) {
	p := r.player(seat)
	if !p.bot {
		tell(r.room, leftEvent, netcode.Event{Seat: p.seat}, person{p.name})
	}
	r.standings.leave(p)
	r.economy.leave(p)
	r.fog.leave(p)
	r.removeFromFloor(p)
	r.state.Remove(scoreKind.ID(seat))
	r.players = slices.DeleteFunc(r.players, func(other *player) bool { return other == p })
}

// Sees implements netcode.Rules.
func (r *Rules) Sees(seat schema.Seat, e *schema.Entity) bool { return r.fog.sees(seat, e) }

// Round returns the state of the match.
func (r *Rules) Round() Round { return roundOf(r.round()) }

// Restart gives up the round, or ends the warm-up, without a result. The next round starts on the next tick, with
// everyone at a spawn. In the break after an evening's last round, it brings on the podium instead.
func (r *Rules) Restart() { r.rounds.restart() }

// Reset is Restart, except that a warm-up is followed by another, and that a podium keeps its time.
func (r *Rules) Reset() {
	if !r.evening().Podium.On() {
		r.rounds.giveUp()
	}
}

// LengthenBreak makes the break after a round last at least so long from now on, and at most 40 s in all. It does nothing at
// any other time.
func (r *Rules) LengthenBreak(least time.Duration) {
	if r.evening().Decided.On() && !r.evening().Podium.On() && !r.rounds.restarted {
		r.ends = max(r.ends, min(r.now()+schema.Tick(least*TickRate/time.Second), r.rounds.whistle+longestBreakTicks))
	}
}

// Follow gives the rules a programme.
func (r *Rules) Follow(p Programme) { r.rounds.programme = p }

// Voting reports whether players can vote on the next round now.
func (r *Rules) Voting() bool { return r.ballot.isOpen() }

// Offer replaces the ballot. If that changes it, the votes so far are void.
func (r *Rules) Offer(titles []string) { r.ballot.replace(titles) }

// Fill returns how many players there should be if bots fill up to a number: in teams, enough for equal sides.
func (r *Rules) Fill(players int) int { return r.teams.fill(players) }

// Move puts a seat on a side, or on the other one for NoTeam. It returns why not.
func (r *Rules) Move(seat schema.Seat, to Team) (refusal string) { return r.teams.moveSeat(seat, to) }

// Audit reports whether the coins in the state are those that the books say there should be.
func (r *Rules) Audit() error { return r.economy.audit() }
