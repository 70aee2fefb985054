package game

import (
	"fmt"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// This file rules on each capture, and on each moment at which a screen may have shown a flag otherwise than it was.

const (
	// raceTicks is how soon after one player another must reach a flag for their own screen to have shown them first.
	raceTicks = 3 * TickRate / 10
	// nearlyThere is how many metres short of a flag a player may be killed, and have seen themselves reach it.
	nearlyThere = 2.0
)

// flagStory is what the rulings need to know of a flag's past. The fields are exported for checkpoints.
type flagStory struct {
	Touch    flagTouch // the last
	LeftBase flagTouch // the last take from its base
	Capture  flagTouch // the last that was made at its base

	// What has been ruled on since the last touch.
	Contested bool // someone came just too late
	Refused   bool // its carrier came to an empty base
}

// watchRace rules on a touch once a foe reaches the place where a dropped flag lay, if they are only just too late.
// A team-mate who follows is no rival, and a ruling would give them away.
func (c *captureTheFlag) watchRace(a *arena, owners Team) {
	story := &c.Stories[owners.index()]
	touch, late := story.Touch, a.now()-story.Touch.Tick
	winner := a.player(touch.Seat)
	if winner == nil || !touch.Dropped || story.Contested || late > raceTicks {
		return
	}
	for _, rival := range a.players {
		body := a.body(rival.seat)
		could := rival.team != winner.team && !rival.away
		if !could || body == nil || body.At().Dist(touch.At) >= FlagReach {
			continue
		}
		call := "Taken"
		if touch.Returned {
			call = "Returned"
		}
		margin := fmt.Sprintf("%s before %s", lengthOfTime(late), rulingName(rival))
		if late == 0 {
			nearer := core.Length(max(body.At().Dist(touch.At)-touch.From.Dist(touch.At), 0))
			margin = fmt.Sprintf("on the same tick as %s, and was %s nearer", rulingName(rival), nearer)
		}
		sentence := fmt.Sprintf("%s: %s reached %v's flag %s", call, rulingName(winner), owners, margin)
		ruleOnFlag(a, winner.seat, owners, touch.From, touch.At, sentence)
		reveal(a, rival.seat)
		story.Contested = true
		return
	}
}

func (c *captureTheFlag) ruleOnCapture(a *arena, carrier *player) {
	own, prize := carrier.team, carrier.team.other()
	from, base := a.body(carrier.seat).At(), baseOf(a.world.Level, own)
	story := &c.Stories[own.index()]
	story.Capture = flagTouch{Seat: carrier.seat, Tick: a.now(), From: from, At: base}
	sentence := fmt.Sprintf("Capture for %v: %s brought %v's flag to the base, and %v's own was there",
		own, rulingName(carrier), prize, own)
	ruleOnFlag(a, carrier.seat, own, from, base, sentence)
}

// ruleOnLateTake upholds a capture if the flag that had to be at its base is taken just after it.
func (c *captureTheFlag) ruleOnLateTake(a *arena, owners Team) {
	story := &c.Stories[owners.index()]
	capture, late := story.Capture, a.now()-story.Capture.Tick
	scorer := a.player(capture.Seat)
	if scorer == nil || late > raceTicks {
		return
	}
	sentence := fmt.Sprintf("Capture stands: %s reached the base %s before %s took %v's flag from it",
		rulingName(scorer), lengthOfTime(late), rulingName(a.player(story.Touch.Seat)), owners)
	ruleOnFlag(a, scorer.seat, owners, capture.From, capture.At, sentence)
}

// ruleOnEmptyBase says why a carrier who has come home has not captured, once for each time that they take the flag.
func (c *captureTheFlag) ruleOnEmptyBase(a *arena, carrier *player) {
	own := carrier.team
	prize := &c.Stories[own.other().index()]
	if prize.Refused {
		return
	}
	prize.Refused = true
	left := c.Stories[own.index()].LeftBase
	when := lengthOfTime(a.now()-left.Tick) + " before"
	if left.Tick == a.now() {
		when = "on the tick on which"
	}
	sentence := fmt.Sprintf("No capture: %v's own flag had been taken from the base %s %s got there", own, when, rulingName(carrier))
	ruleOnFlag(a, carrier.seat, own.other(), a.body(carrier.seat).At(), baseOf(a.world.Level, own), sentence)
}

// ruleOnKill says by how much a player who has been killed fell short of a capture, a take or a return, if that is little.
func ruleOnKill(a *arena, victim *player) {
	from := a.body(victim.seat).At()
	for _, owners := range [...]Team{Orange, Blue} {
		flag := flagKind.Get(a.state, flagID(owners))
		if flag == nil || victim.away {
			continue
		}
		short := flag.At().Dist(from) - FlagReach
		if short > nearlyThere || a.world.Reach(from, flag.At(), a.gates()) < 1 {
			continue
		}
		var call string
		switch {
		case owners == victim.team && flag.atBase() && flagCarriedBy(a, victim) != NoTeam:
			call = "No capture"
		case !flag.touchableBy(victim.team, owners):
			continue
		case owners == victim.team:
			call = "Not returned"
		default:
			call = "Not taken"
		}
		sentence := fmt.Sprintf("%s: %s was killed %s short of %v's flag", call, rulingName(victim), core.Length(short), owners)
		if short <= 0 {
			sentence = fmt.Sprintf("%s: %s was killed on reaching %v's flag, and a shot comes first", call, rulingName(victim), owners)
		}
		ruleOnFlag(a, victim.seat, owners, from, flag.At(), sentence)
	}
}

// ruleOnFlag gives a ruling whose line goes from a player to a place, at which it shows a team's flag.
func ruleOnFlag(a *arena, by schema.Seat, owners Team, from, to physics.Vec, sentence string) {
	flag := *a.state.Find(flagID(owners))
	flagKind.Of(&flag).fixed = fixedAt(to)
	if err := a.room.Rule(by, flag, [2]netcode.Point{netcode.Point(from), netcode.Point(to)}, sentence); err != nil {
		a.room.Log().Error("a ruling was not given", "error", err)
	}
}

// rulingName returns a player's name, unless that has so many bytes that two of its kind would not fit a ruling.
func rulingName(p *player) string {
	const longest = 56
	if len(p.name) > longest {
		return fmt.Sprintf("the player in seat %d", p.seat)
	}
	return p.name
}

func lengthOfTime(ticks schema.Tick) string {
	seconds := float64(ticks) / TickRate
	if seconds < 1 {
		return fmt.Sprintf("%.0f ms", 1000*seconds)
	}
	return fmt.Sprintf("%.1f s", seconds)
}
