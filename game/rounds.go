package game

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
)

// The shortest and the longest round.
const (
	MinRound = 5 * time.Second
	MaxRound = maxRoundSeconds * time.Second
)

// MaxBallot is how many choices a vote has at most.
const MaxBallot = 3

const (
	maxRoundSeconds   = 2 * 60 * 60
	intermissionTicks = 8 * TickRate
	votingTicks       = 16 * TickRate // an intermission with a vote
	countdownTicks    = 3 * TickRate
	maxHoldTicks      = 1023
	// readyPatience is for how long a warm-up waits for someone who is away and not ready.
	readyPatience = 30 * TickRate
)

// Phase is a part of a round.
type Phase uint8

// The phases. Their numbers are in recordings.
const (
	Playing     Phase = iota
	WarmUp            // nothing counts, until everyone is ready
	Celebrating       // a goal; the clock stands still
	GoldenGoal        // time is up with the score level, and the next goal wins
)

// Programme chooses what a room plays. Without one, each round is like the first.
type Programme interface {
	// Ballot returns the titles of what may come next, at most MaxBallot. The first is played if nobody votes.
	Ballot() []string
	// Next is called before a round, with the index that has won the vote, or -1 after [Rules.Restart]. It may change the
	// room's setup, to a map that fits the mode. A length of zero is the mode's usual one.
	Next(choice int) (mode Mode, length time.Duration)
}

// Follow gives the rules a programme.
func (r *Rules) Follow(p Programme) { r.programme = p }

func (r *Rules) round() *schema.Entity { return r.state.Find(idRound) }

func (r *Rules) over() bool { return r.round().Fields[fOver] != 0 }

func (r *Rules) phase() Phase { return Phase(r.round().Fields[fPhase]) }

func (r *Rules) setPhase(p Phase) { r.round().Fields[fPhase] = int32(p) }

// now returns the time by which the rules' timers run: the tick, less those on which the world stood still.
func (r *Rules) now() schema.Tick { return r.state.Tick - r.held }

func (r *Rules) holdFor(ticks int32) {
	hold := &r.round().Fields[fHold]
	*hold, r.holding = max(*hold, ticks), true
}

// Round returns the state of the match.
func (r *Rules) Round() Round {
	return roundOf(func(field int) int { return int(r.round().Fields[field]) })
}

func (r *Rules) keepTime() {
	switch timeIsUp := r.now() >= r.ends && r.phase() != WarmUp; {
	case r.over() && r.now() >= r.ends:
		r.nextRound()
	case r.over():
		r.offerBallot()
	case r.phase() == WarmUp && r.allReady():
		r.Restart()
	case r.mode.tick(r, timeIsUp):
		r.endRound()
	}
	r.round().Fields[fSeconds] = secondsUntil(r.ends, r.now())
}

func (r *Rules) allReady() bool {
	present := func(p *player) bool { return !p.bot && !p.away }
	awaited := func(p *player) bool {
		longGone := p.away && r.state.Tick-p.awayAt >= readyPatience
		return !p.bot && !longGone && r.score(p.seat).Fields[fReady] == 0
	}
	return slices.ContainsFunc(r.players, present) && !slices.ContainsFunc(r.players, awaited)
}

func (r *Rules) setReady(seat schema.Seat, ready bool) (refusal string) {
	if r.phase() != WarmUp {
		return "the match has begun"
	}
	r.score(seat).Fields[fReady] = bit(ready)
	return ""
}

// Voting reports whether players can vote on the next round now.
func (r *Rules) Voting() bool { return r.over() && len(r.ballot) > 1 }

// Offer replaces the ballot. If that changes it, the votes so far are void.
func (r *Rules) Offer(titles []string) {
	if !slices.Equal(titles, r.ballot) {
		for _, p := range r.players {
			r.score(p.seat).Fields[fVote] = 0
		}
	}
	r.ballot = titles
}

// offerBallot repeats the ballot each second, for whoever has just come, or come back.
func (r *Rules) offerBallot() {
	if len(r.ballot) > 1 && (r.ends-r.now())%TickRate == 0 {
		_ = r.room.Tell(netcode.Event{Kind: EventBallot, Data: strings.Join(r.ballot, "\n")})
	}
}

func (r *Rules) vote(seat schema.Seat, choice int32) (refusal string) {
	if !r.Voting() || choice < 1 || int(choice) > len(r.ballot) {
		return "there is no such choice now"
	}
	r.score(seat).Fields[fVote] = choice
	return ""
}

// nextRound ends an intermission.
func (r *Rules) nextRound() {
	var tally [MaxBallot + 1]int
	for _, p := range r.players {
		tally[r.score(p.seat).Fields[fVote]]++
	}
	choice := slices.Index(tally[1:], slices.Max(tally[1:]))
	if r.restarted {
		choice = -1
	}
	if r.programme != nil {
		r.options.Mode, r.options.Round = r.programme.Next(choice)
	}
	r.startRound()
	r.room.Commit()
}

func (r *Rules) startRound() {
	r.world, r.mode, r.ballot, r.restarted = r.room.Model().(*World), r.options.Mode.start(), nil, false
	r.fog = r.options.Fog && r.mode.traits().harm
	r.length = schema.Tick(cmp.Or(r.options.Round, r.mode.traits().usual) * TickRate / time.Second)
	r.ends = r.now() + r.length
	f := &r.round().Fields
	number, phase := f[fNumber]+bit(!r.warmedUp), Playing
	if r.warmedUp = r.warmingUp; r.warmingUp {
		phase, r.ends = WarmUp, 0
	}
	*f = fields{fNumber: number, fMode: int32(r.options.Mode), fPhase: int32(phase), fFog: bit(r.fog), fSeconds: secondsUntil(r.ends, r.now())}
	for _, p := range r.players {
		old := r.score(p.seat).Fields
		r.score(p.seat).Fields = fields{fColour: old[fColour], fCoins: old[fCoins], fWins: old[fWins], fPoints: old[fPoints]}
		p.feats, p.switchAt, p.eye, p.covers = feats{}, 0, r.world.Level.Spawns[0], covers{}
		p.played = timeOnSides{}
		r.move(p, p.team)
	}
	r.balance(!r.warmingUp)
	r.clearFloor()
	r.clearCaches()
	r.resetFixtures()
	if r.mode.begin(r); r.options.WarmUp && !r.warmingUp {
		r.holdFor(countdownTicks)
	}
}

// clearFloor removes the players and their grenades. Unless the round is over, they are back on this tick.
func (r *Rules) clearFloor() {
	for _, p := range r.players {
		r.state.Remove(playerID(p.seat))
		r.state.Remove(grenadeID(p.seat))
		p.spawnAt, p.blind = 0, true
	}
}

func (r *Rules) endRound() {
	if r.ends = r.now() + intermissionTicks; r.programme != nil {
		r.ballot = r.programme.Ballot()
		r.ballot = r.ballot[:min(len(r.ballot), MaxBallot)]
	}
	if len(r.ballot) > 1 {
		r.ends = r.now() + votingTicks
	}
	r.round().Fields[fOver] = 1
	r.clearFloor()
	r.offerBallot()
	var scores []Score
	for _, p := range r.players {
		scores = append(scores, scoreOf(p.seat, func(field int) int { return int(r.score(p.seat).Fields[field]) }))
	}
	rank(scores)
	r.giveAwards()
	r.countPoints(scores)
	round := r.Round()
	result := Result{Round: round.Number, Of: len(scores), Mode: round.Mode, Winner: round.Leader().String(), WinnerKills: max(round.Score(Orange), round.Score(Blue))}
	if !round.Mode.HasTeams() && len(scores) > 0 {
		if result.WinnerKills = scores[0].Kills; Winner(scores) != 0 {
			result.Winner = r.player(Winner(scores)).name
		}
	}
	r.unlogged = &result
	r.room.Commit()
	for _, s := range scores {
		result.Place, result.Kills, result.Deaths = s.Place, s.Kills, s.Deaths
		_ = r.room.Announce(s.Seat, result.event()) // the seat is taken, and a name fits
	}
}

// logResult logs a round's result once no crash could undo it.
func (r *Rules) logResult() {
	if result := r.unlogged; result != nil && r.room.Committed() {
		r.room.Log().Info("round over", "round", result.Round, "winner", result.Winner, "mode", result.Mode.String())
		r.unlogged = nil
	}
}

// Restart gives up the round, or ends the warm-up, without a result. The next round starts on the next tick, with
// everyone at a spawn.
func (r *Rules) Restart() {
	r.warmingUp = false
	r.Reset()
}

// Reset is Restart, except that a warm-up is followed by another.
func (r *Rules) Reset() {
	r.room.Log().Info("round restarted", "round", r.Round().Number)
	r.clearFloor()
	f := &r.round().Fields
	r.ends, r.restarted, r.holding, r.ballot = r.now(), true, false, nil
	f[fOver], f[fHold] = 1, 0
}

// rank sorts scores by most goals, assists and kills, then fewest deaths. Equal scores share a place.
func rank(scores []Score) {
	compare := func(a, b Score) int {
		return cmp.Or(b.Goals-a.Goals, b.Assists-a.Assists, b.Kills-a.Kills, a.Deaths-b.Deaths)
	}
	slices.SortStableFunc(scores, compare)
	for i := range scores {
		scores[i].Place = i + 1
		if i > 0 && compare(scores[i-1], scores[i]) == 0 {
			scores[i].Place = scores[i-1].Place
		}
	}
}

// Winner returns the seat that alone holds first place among ranked scores, or zero.
func Winner(scores []Score) schema.Seat {
	if len(scores) == 0 || len(scores) > 1 && scores[1].Place == 1 {
		return 0
	}
	return scores[0].Seat
}
