package game

import (
	"cmp"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
)

// The shortest and the longest round.
const (
	MinRound = 5 * time.Second
	MaxRound = maxRoundSeconds * time.Second
)

const (
	maxRoundSeconds   = 2 * 60 * 60
	intermissionTicks = 8 * TickRate
	votingTicks       = 16 * TickRate // an intermission with a vote
	longestBreakTicks = 40 * TickRate
	countdownTicks    = 3 * TickRate
	// readyPatience is for how long a warm-up waits for someone who is away and not ready.
	readyPatience = 30 * TickRate
	// returnTicks is for how long a restored match waits for its people to come back, before its countdown.
	returnTicks = 7 * TickRate
)

// Phase is a part of a round.
type Phase int32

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
	// Modes returns each mode that may be played, once.
	Modes() []Mode
	// Next is called before a round, with the index that has won the vote, or -1 after [Rules.Restart]. It may change the
	// room's setup, to a map that fits the mode. A length of zero is the mode's usual one.
	Next(choice int) (mode Mode, length time.Duration)
}

// rounds is the part of the rules that starts and ends them.
type rounds struct {
	*arena
	ballot    *ballot
	standings *standings
	setUp     func() // readies the other parts for a round

	options   Options
	programme Programme // nil if there is none

	warmingUp bool    // the next round is a warm-up
	warmedUp  bool    // this round is one, and so gives up its number
	restarted bool    // the last round was given up
	unlogged  *Result // of a round that has ended, until that is final

	whistle schema.Tick // when the last round ended, by the rules' clock; zero in a restored room, which has nothing to dispute

	podium []Finisher // the final standings, once the evening has had its last round
}

// keepTime is a tick on which the world has moved.
func (r *rounds) keepTime() {
	warmUp := r.round().Phase == WarmUp
	timeIsUp := r.now() >= r.ends
	evening := eveningOf(r.evening())
	switch {
	case r.over() && timeIsUp && evening.Finished() && !evening.Podium:
		r.openPodium()
	case r.over() && timeIsUp:
		r.next()
	case r.over():
		r.repeatNews()
	case warmUp && r.allReady() && !evening.Paused:
		r.restart()
	case evening.Paused && r.round().Phase == Celebrating: // it would put back a clock that stands still already
	case r.play.tick(r.arena, timeIsUp && !warmUp) || r.limitReached():
		r.end()
	}
	if warmUp && !r.over() {
		r.tellRotation()
	}
	r.round().Seconds = r.secondsUntil(r.ends)
}

// hold is a tick on which the world has stood still. The pause after a restore is cut down to its countdown once everyone
// is back.
func (r *rounds) hold() {
	round := r.round()
	missing := func(p *player) bool { return p.awaited && p.away }
	if round.Paused.On() && !slices.ContainsFunc(r.players, missing) {
		round.Hold = min(round.Hold, countdownTicks)
		round.Paused = typed.FlagOf(!r.evening().Stopped.On()) // the host's pause has a countdown of its own
	}
	r.holding = round.Hold > 0
	if !r.holding {
		round.Paused = typed.FlagOf(false)
	}
	r.repeatNews()
}

// repeatNews tells of the ballot or the podium at intervals, for whoever has just come, or come back.
func (r *rounds) repeatNews() {
	onPodium := r.evening().Podium.On()
	switch {
	case onPodium && r.state.Tick%(2*TickRate) == 0:
		r.tellPodium()
	case !onPodium && r.state.Tick%TickRate == 0:
		r.ballot.offer()
	}
}

// awaitPlayers has a restored match stand still until its people are back, and then for a countdown.
func (r *rounds) awaitPlayers() {
	if r.restarted {
		r.next()
	}
	r.round().Paused = typed.FlagOf(true)
	r.holdFor(returnTicks + countdownTicks)
}

func (r *rounds) allReady() bool {
	present := func(p *player) bool { return !p.bot && !p.away }
	awaited := func(p *player) bool {
		longGone := p.away && r.state.Tick-p.awayAt >= readyPatience
		return !p.bot && !longGone && !r.score(p.seat).Ready.On()
	}
	return slices.ContainsFunc(r.players, present) && !slices.ContainsFunc(r.players, awaited)
}

func (r *rounds) setReady(seat schema.Seat, ready bool) (refusal string) {
	if r.round().Phase != WarmUp {
		return "the match has begun"
	}
	r.score(seat).Ready = typed.FlagOf(ready)
	return ""
}

// next ends an intermission.
func (r *rounds) next() {
	choice := r.ballot.winner()
	if r.restarted {
		choice = -1
	}
	if eveningOf(r.evening()).Finished() {
		r.newEvening()
	}
	if r.programme != nil {
		r.options.Mode, r.options.Round = r.programme.Next(choice)
	}
	r.start()
	r.room.Commit()
}

// useMode takes up the room's map, and the mode of the options.
func (r *rounds) useMode() {
	r.world = r.room.Model().(*World)
	r.mode = r.options.Mode
	r.play = r.mode.traits().start()
}

func (r *rounds) start() {
	r.useMode()
	r.ballot.titles = nil
	r.restarted = false
	r.length = schema.Tick(cmp.Or(r.options.Round, r.mode.traits().usual) * TickRate / time.Second)
	r.ends = r.now() + r.length

	round := roundState{Number: r.round().Number, Mode: r.mode, Fog: typed.FlagOf(r.options.Fog && r.mode.traits().harm)}
	if !r.warmedUp {
		round.Number++
	}
	r.warmedUp = r.warmingUp
	if r.warmingUp {
		round.Phase = WarmUp
		r.ends = 0
	}
	round.Seconds = r.secondsUntil(r.ends)
	*r.round() = round
	r.evening().Decided = typed.FlagOf(false)
	r.evening().Podium = typed.FlagOf(false)
	r.useLimits()

	for _, p := range r.players {
		score := r.score(p.seat)
		*score = scoreState{Colour: score.Colour, Coins: score.Coins, Wins: score.Wins, Points: score.Points}
		*r.place(p.seat) = 0
		p.feats = feats{}
		p.eye = r.world.Level.Spawns[0]
	}
	r.setUp()
	if r.options.WarmUp && !r.warmingUp {
		r.holdFor(countdownTicks)
	}
}

func (r *rounds) end() {
	r.round().Over = typed.FlagOf(true)
	if r.round().Phase == Celebrating { // the goal has reached the score limit
		r.round().Phase = Playing
	}
	r.clearFloor()
	if r.programme != nil {
		titles := r.programme.Ballot()
		r.ballot.titles = titles[:min(len(titles), MaxBallot)]
	}
	r.whistle = r.now()
	r.ends = r.now() + intermissionTicks
	if r.ballot.isOpen() {
		r.ends = r.now() + votingTicks
	}
	r.ballot.offer()

	var scores []Score
	for _, p := range r.players {
		scores = append(scores, scoreOf(p.seat, r.score(p.seat)))
	}
	rank(scores)
	giveAwards(r.arena)
	r.standings.countPoints(scores)
	r.decide(scores)

	result := r.result(scores)
	r.unlogged = &result
	r.room.Commit()
	for _, s := range scores {
		own := result
		own.Place = s.Place
		own.Kills = s.Kills
		own.Deaths = s.Deaths
		_ = r.room.Announce(s.Seat, own.Event()) // the seat is taken, and a name fits
	}
}

// decide fixes the round's places, and after the evening's last round its standings, whoever comes or goes later.
func (r *rounds) decide(ranked []Score) {
	for _, s := range ranked {
		*r.place(s.Seat) = int32(s.Place)
	}
	evening := r.evening()
	evening.Decided = typed.FlagOf(true)
	evening.Played++
	if eveningOf(evening).Finished() {
		r.podium = r.standings.final()
	} else {
		evening.Played = min(evening.Played, maxPlayed)
	}
}

// result returns the part of it that is the same for everyone.
func (r *rounds) result(ranked []Score) Result {
	round := roundOf(r.round())
	result := Result{Round: round.Number, Of: len(ranked), Mode: round.Mode}
	if round.Mode.HasTeams() {
		result.Winner = round.Leader().String()
		result.WinnerKills = max(round.Score(Orange), round.Score(Blue))
		return result
	}
	if len(ranked) > 0 {
		result.WinnerKills = ranked[0].Kills
	}
	if winner := Winner(ranked); winner != 0 {
		result.Winner = r.player(winner).name
	}
	return result
}

// logResult logs a round's result once no crash could undo it.
func (r *rounds) logResult() {
	if r.unlogged != nil && r.room.Committed() {
		r.log("round over", r.unlogged)
		r.unlogged = nil
	}
}

func (r *rounds) log(message string, result *Result) {
	r.room.Log().Info(message, "round", result.Round, "winner", result.Winner, "mode", result.Mode.String())
}

// restart gives up the round, or ends the warm-up.
func (r *rounds) restart() {
	r.warmingUp = false
	r.giveUp()
}

// giveUp ends the round without a result. After an evening's last round it ends only the break, and the podium follows.
func (r *rounds) giveUp() {
	if evening := eveningOf(r.evening()); evening.Finished() && !evening.Podium {
		r.dropPause()
		r.ends = r.now()
		r.ballot.titles = nil
		return
	}
	r.room.Log().Info("round restarted", "round", r.round().Number)
	r.clearFloor()
	r.dropPause()
	r.ends = r.now()
	r.restarted = true
	r.holding = false
	r.ballot.titles = nil
	round := r.round()
	round.Over = typed.FlagOf(true)
	round.Hold = 0
}
