package game

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// CaptureTheFlag is played by bringing the other team's flag to one's own, while that is at its base. A score counts a
// player's captures as its Goals, and their returns as its Assists.
const CaptureTheFlag Mode = 3

var captureTheFlagMode = &modeTraits{
	mode:  CaptureTheFlag,
	name:  "ctf",
	title: "Capture the flag",
	usual: 5 * time.Minute,
	teams: true,
	harm:  true,
	awards: []award{
		{title: "Flag runner", detail: "%d captured", least: 1, of: goalsScored},
		{title: "Interceptor", detail: "%d carriers stopped", least: 2, of: carriersStopped.count},
		{title: "Guardian", detail: "%d returned", least: 1, of: goalsAssisted},
	},
	start: func() modeRules { return &captureTheFlag{} },
	move:  moveFlags,
}

const carriersStopped feat = "CarriersStopped"

// captureTheFlag is a round of it. Its fields are exported for checkpoints.
type captureTheFlag struct {
	plainMode
	Stories [2]flagStory // of Orange's flag, and of Blue's
}

func (*captureTheFlag) declare(def *definition) { declareFlags(def) }

func (*captureTheFlag) fits(l *level.Level) error {
	const advice = `it has no flag for %[1]s: add a point whose class is "flag" and whose property "team" is %[1]s`
	err := hasTeamSpawns(l)
	for _, team := range []Team{Orange, Blue} {
		if _, found := l.FlagOf(team.index()); !found {
			err = errors.Join(err, fmt.Errorf(advice, strings.ToLower(team.String())))
		}
	}
	return err
}

func (*captureTheFlag) begin(a *arena) {
	for _, owners := range []Team{Orange, Blue} {
		flag := flagState{fixed: fixedAt(baseOf(a.world.Level, owners))}
		a.state.Put(flagKind.Make(flagID(owners), 0, uint8(a.state.Tick), flag))
	}
}

func (*captureTheFlag) spawn(a *arena, p *player) physics.Vec {
	return safestSpawn(a, p.seat, a.world.Level.TeamSpawns[p.team.index()])
}

// exposes shows everyone whoever has a flag.
func (*captureTheFlag) exposes(a *arena, p *player) bool { return flagCarriedBy(a, p) != NoTeam }

// flagCarriedBy returns whose flag a player has, or NoTeam.
func flagCarriedBy(a *arena, p *player) Team {
	for _, owners := range [...]Team{Orange, Blue} {
		flag := flagKind.Get(a.state, flagID(owners))
		if flag != nil && flag.Carrier.ID() == PlayerKind.ID(p.seat) {
			return owners
		}
	}
	return NoTeam
}

func (c *captureTheFlag) tick(a *arena, timeIsUp bool) (over bool) {
	if flagKind.Get(a.state, flagID(Orange)) == nil || flagKind.Get(a.state, flagID(Blue)) == nil {
		c.begin(a) // a checkpoint may claim anything
	}
	for _, owners := range [...]Team{Orange, Blue} {
		c.noteTouch(a, owners)
		c.watchRace(a, owners)
		returnIfDue(a, owners)
	}
	captured := false
	var absent uint64
	for _, p := range a.players {
		switch {
		case p.away:
			absent |= 1 << p.seat
			dropFlag(a, p)
		case c.tryCapture(a, p):
			captured = true
		}
	}
	for _, flag := range flagKind.All(a.state) {
		flag.Absent = absent
	}

	round := a.round()
	switch {
	case round.Phase == GoldenGoal:
		return captured || timeIsUp
	case timeIsUp && round.Orange == round.Blue:
		round.Phase = GoldenGoal
		a.ends = a.now() + min(goldenGoalTicks, a.length)
		return false
	}
	return timeIsUp
}

// noteTouch follows up what the shared step has done with a flag on this tick.
func (c *captureTheFlag) noteTouch(a *arena, owners Team) {
	touch := a.world.flagTouches[owners.index()]
	if a.player(touch.Seat) == nil {
		return
	}
	touch.Tick = a.now()
	story := &c.Stories[owners.index()]
	story.Touch = touch
	story.Contested = false
	story.Refused = false
	if !touch.Returned {
		c.ruleOnLateTake(a, owners)
	}
	if !touch.Dropped {
		story.LeftBase = touch
	}
	if touch.Returned {
		reveal(a, touch.Seat)
	}
	if touch.Returned && a.round().Phase != WarmUp {
		a.score(touch.Seat).Assists++
	}
}

// reveal gives a player away, as a shot does. It is for one whose place an event or a ruling has told to everyone.
func reveal(a *arena, seat schema.Seat) {
	if body := a.body(seat); body != nil {
		body.Revealed = revealTicks
	}
}

// returnIfDue sends a dropped flag back once its time is up, or if it lies where nobody can get to it.
func returnIfDue(a *arena, owners Team) {
	flag := flagKind.Get(a.state, flagID(owners))
	if flag.ReturnsIn == 1 || flag.dropped() && !a.onFloor(flag.At()) {
		tell(a.room, returnedEvent, netcode.Event{}, flagNews{flag.At(), owners})
		putAtBase(a.state, a.world.Level, owners)
	}
}

// tryCapture reports whether a player has just captured a flag.
func (c *captureTheFlag) tryCapture(a *arena, p *player) bool {
	prize, body := flagCarriedBy(a, p), a.body(p.seat)
	base := baseOf(a.world.Level, p.team)
	if prize == NoTeam || body == nil || body.At().Dist(base) >= FlagReach {
		return false
	}
	if !flagKind.Get(a.state, flagID(p.team)).atBase() {
		c.ruleOnEmptyBase(a, p)
		return false
	}
	c.ruleOnCapture(a, p)
	tell(a.room, capturedEvent, netcode.Event{Seat: p.seat}, flagNews{base, prize})
	putAtBase(a.state, a.world.Level, prize)
	reveal(a, p.seat)
	if a.round().Phase != WarmUp {
		*a.round().score(p.team)++
		a.score(p.seat).Goals++
		a.moments.noteCapture(p)
		a.room.Commit()
	}
	return true
}

func (*captureTheFlag) losesBody(a *arena, p, killer *player) {
	if killer != nil {
		ruleOnKill(a, p)
	}
	if dropFlag(a, p) && killer != nil {
		killer.feats[carriersStopped]++
	}
}

// dropFlag leaves a player's flag where they are, and reports whether they had one.
func dropFlag(a *arena, p *player) bool {
	owners := flagCarriedBy(a, p)
	if owners == NoTeam {
		return false
	}
	flag := flagKind.Get(a.state, flagID(owners))
	flag.Carrier = 0
	flag.ReturnsIn = flagReturnTicks
	if !a.over() {
		tell(a.room, droppedEvent, netcode.Event{Seat: p.seat}, flagNews{flag.At(), owners})
	}
	return true
}
