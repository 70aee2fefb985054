package game

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
)

// This file counts the evening's wins and points, and keeps them for whoever leaves and comes back.

// standing is what someone who has left had won. The fields are exported for checkpoints.
type standing struct {
	Who          string
	Wins, Points int32
	// The round in which they left, and how they had played in that.
	Round  int         `json:",omitzero"`
	Played timeOnSides `json:",omitzero"`
}

// timeOnSides is for how many ticks of a round someone has played for each team, by its index.
type timeOnSides [2]schema.Tick

// identity tells a person who comes back from a stranger who takes their name.
func (r *Rules) identity(p *player) string {
	who, _ := r.room.Member(p.seat)
	if who.Account != "" {
		return who.Account
	}
	return who.Addr.Addr().String() + " " + who.Name
}

// keepStanding remembers that of someone who leaves.
func (r *Rules) keepStanding(p *player) {
	const remembered = 128
	f := &r.score(p.seat).Fields
	if f[fPoints] == 0 && p.played == (timeOnSides{}) {
		return
	}
	if len(r.departed) >= remembered { // visitors without points must not push out those who have some
		pointless := slices.IndexFunc(r.departed, func(s standing) bool { return s.Points == 0 })
		if pointless < 0 && f[fPoints] == 0 {
			return
		}
		r.departed = slices.Delete(r.departed, max(pointless, 0), max(pointless, 0)+1)
	}
	r.departed = append(r.departed, standing{p.identity, f[fWins], f[fPoints], r.Round().Number, p.played})
}

func (r *Rules) restoreStanding(p *player) {
	i := slices.IndexFunc(r.departed, func(s standing) bool { return s.Who == p.identity })
	if i < 0 {
		return
	}
	s, f := r.departed[i], &r.score(p.seat).Fields
	f[fWins], f[fPoints] = s.Wins, s.Points
	if s.Round == r.Round().Number {
		p.played = s.Played
	}
	r.departed = slices.Delete(r.departed, i, i+1)
}

// countTimeOnSides adds a tick of a running round.
func (r *Rules) countTimeOnSides() {
	if !r.mode.traits().teams || r.over() || r.phase() == WarmUp {
		return
	}
	for _, p := range r.players {
		if !p.away {
			p.played[p.team.index()]++
		}
	}
}

// sidePlayedFor returns the team whose result is a player's own: the one that they have played for longest. It is NoTeam
// for someone who has played for less than a tenth of the round, and has not scored.
func (r *Rules) sidePlayedFor(s Score) Team {
	p := r.player(s.Seat)
	side := p.team
	if p.played[side.other().index()] > p.played[side.index()] {
		side = side.other()
	}
	if p.played[side.index()] < r.length/10 && s.Kills+s.Goals+s.Assists == 0 {
		return NoTeam
	}
	return side
}

// countPoints adds a round's result to the standings.
func (r *Rules) countPoints(scores []Score) {
	for _, s := range scores {
		won, points := r.earned(s, scores)
		f := &r.score(s.Seat).Fields
		f[fWins] = min(f[fWins]+bit(won), maxWins)
		f[fPoints] = min(f[fPoints]+points, maxWins)
	}
}

// earned gives 3 points for a win. A team's draw is worth 1, and alone, second and third place are worth 2 and 1.
func (r *Rules) earned(s Score, ranked []Score) (won bool, points int32) {
	const winPoints, drawPoints = 3, 1
	if !r.mode.traits().teams {
		switch {
		case s.Seat == Winner(ranked):
			return true, winPoints
		case s.Kills == 0:
			return false, 0
		}
		return false, int32(max(winPoints+1-s.Place, 0))
	}
	side, leader := r.sidePlayedFor(s), r.Round().Leader()
	switch {
	case side == NoTeam:
		return false, 0
	case leader == NoTeam:
		return false, drawPoints
	case leader == side:
		return true, winPoints
	}
	return false, 0
}
