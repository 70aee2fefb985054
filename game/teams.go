package game

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
)

// Team is a side.
type Team int32

// The teams. Their colours stay apart with every common kind of colour blindness.
const (
	NoTeam Team = iota
	Orange
	Blue
)

// switchTicks is the least between two changes of side in a running round. Each shows what the other side sees.
const switchTicks = 15 * TickRate

// String returns "Orange" or "Blue", and else nothing.
func (t Team) String() string {
	switch t {
	case Orange:
		return "Orange"
	case Blue:
		return "Blue"
	}
	return ""
}

func (t Team) index() int { return int(t) - 1 }

func (t Team) other() Team { return Orange + Blue - t }

// teams is the part of the rules that puts players on sides.
type teams struct {
	*arena
	fog      *fog
	switchAt [schema.MaxSeat + 1]schema.Tick // when each seat may next change sides
}

// headcount is a number for each team.
type headcount [Blue + 1]int

// sides counts the people, and all the players, of each team.
func (t *teams) sides() (people, all headcount) {
	for _, p := range t.players {
		all[p.team]++
		if !p.bot {
			people[p.team]++
		}
	}
	return people, all
}

// pickSide returns the side for a newcomer. People are spread first, since bots make up the numbers. Someone who comes back
// gets their former side, unless that is already the larger and has no bot to make way.
func (t *teams) pickSide(bot bool, former Team) Team {
	people, all := t.sides()
	comesBack := former == Orange || former == Blue
	if comesBack && (all[former] <= all[former.other()] || all[former] > people[former]) {
		return former
	}
	if bot || people[Orange] == people[Blue] {
		people = all
	}
	if people[Blue] < people[Orange] {
		return Blue
	}
	return Orange
}

// admit shows a player's side in a new score, and lets them change it at once.
func (t *teams) admit(p *player) {
	t.switchAt[p.seat] = 0
	t.move(p, p.team)
}

func (t *teams) fill(players int) int {
	if !t.mode.traits().teams || players < 2 {
		return players
	}
	people, _ := t.sides()
	return min(max(players+players%2, 2*people[Orange], 2*people[Blue]), MaxPlayers)
}

// balance moves bots until the sides are equal, and then, if it may, those people who came last.
func (t *teams) balance(movePeople bool) {
	for t.mode.traits().teams {
		_, all := t.sides()
		larger := Orange
		if all[Blue] > all[Orange] {
			larger = Blue
		}
		if all[larger]-all[larger.other()] < 2 {
			return
		}
		mover := t.newest(larger, true)
		if mover == nil && movePeople {
			mover = t.newest(larger, false)
		}
		if mover == nil {
			return
		}
		t.move(mover, larger.other())
	}
}

// newest returns the bot, or the person, of a team who came last. It is nil if the team has none.
func (t *teams) newest(team Team, bot bool) *player {
	for _, p := range slices.Backward(t.players) {
		if p.team == team && p.bot == bot {
			return p
		}
	}
	return nil
}

// move puts a player on a side, where they start afresh.
func (t *teams) move(p *player, to Team) {
	if p.team != to {
		p.team = to
		t.removeFromFloor(p)
		t.fog.forget(p)
	}
	if !t.mode.traits().teams {
		to = NoTeam
	}
	t.score(p.seat).Team = to
}

func (t *teams) moveSeat(seat schema.Seat, to Team) (refusal string) {
	p := t.player(seat)
	switch {
	case !t.mode.traits().teams:
		return "this mode has no teams"
	case p == nil || to < NoTeam || to > Blue:
		return "there is no such player or team"
	case to == NoTeam:
		to = p.team.other()
	}
	t.move(p, to)
	return ""
}

// chooseSide is a player's own wish. In a running round it costs a life's wait, and must not make the sides less equal.
func (t *teams) chooseSide(p *player, wish Team) (refusal string) {
	if wish < NoTeam || wish > Blue || wish == p.team {
		return "you are on that side, or there is none"
	}
	if !t.mode.traits().teams || t.over() || t.round().Phase == WarmUp {
		return t.moveSeat(p.seat, wish)
	}
	people, all := t.sides()
	to := p.team.other()
	switch {
	case t.now() < t.switchAt[p.seat]:
		return "you changed sides only just now"
	case all[to] >= all[p.team] && all[to] == people[to]:
		return "that side would be too large"
	}
	t.switchAt[p.seat] = t.now() + switchTicks
	p.spawnAt = t.now() + respawnTicks
	return t.moveSeat(p.seat, wish)
}
