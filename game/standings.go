package game

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
)

// maxWins is the most wins, and the most points, that a score holds.
const maxWins = 1023

// standings is the part of the rules that counts the evening's wins and points, and keeps them for whoever leaves and
// comes back.
type standings struct {
	*arena
	identities [schema.MaxSeat + 1]string      // tell a person who comes back from a stranger who takes their name
	played     [schema.MaxSeat + 1]timeOnSides // in this round
	elapsed    schema.Tick                     // for how long this round has been played, if it has teams
	departed   []standing
}

// standing is what someone who has left had won. The fields are exported for checkpoints.
type standing struct {
	Who          string
	Name         string `json:",omitempty"` // empty for a bot
	Wins, Points int32
	Team         Team `json:",omitzero"` // of a person
	// The round in which they left, and how they had played in that.
	Round  int32       `json:",omitzero"`
	Played timeOnSides `json:",omitzero"`
	Tally  tally       `json:",omitzero"`
	Feats  feats       `json:",omitempty"`
}

// tally is someone's score in a round.
type tally struct {
	Kills, Deaths, Goals, Assists int32
	Place                         int32 // if they were there for its result
}

// timeOnSides is for how many ticks of a round someone has played for each team, by its index.
type timeOnSides [2]schema.Tick

func (s *standings) identityOf(seat schema.Seat) string {
	who, _ := s.room.Member(seat)
	return cmp.Or(who.Account, who.Addr.Addr().String()+" "+who.Name)
}

// sideLeft returns the team that the person who is taking a seat was on when they left, or NoTeam.
func (s *standings) sideLeft(seat schema.Seat) Team {
	identity := s.identityOf(seat)
	i := slices.IndexFunc(s.departed, func(kept standing) bool { return kept.Who == identity })
	if i < 0 {
		return NoTeam
	}
	return s.departed[i].Team
}

// join gives a player back what they had won before they left, if anything.
func (s *standings) join(p *player) {
	identity := s.identityOf(p.seat)
	s.identities[p.seat] = identity
	s.played[p.seat] = timeOnSides{}
	i := slices.IndexFunc(s.departed, func(kept standing) bool { return kept.Who == identity })
	if i < 0 {
		return
	}
	kept, score := s.departed[i], s.score(p.seat)
	score.Wins = kept.Wins
	score.Points = kept.Points
	if kept.Round == s.round().Number {
		s.played[p.seat] = kept.Played
		score.Kills = kept.Tally.Kills
		score.Deaths = kept.Tally.Deaths
		score.Goals = kept.Tally.Goals
		score.Assists = kept.Tally.Assists
		*s.place(p.seat) = kept.Tally.Place
		maps.Copy(p.feats, kept.Feats)
		p.feats[streak] = 0
	}
	s.departed = slices.Delete(s.departed, i, i+1)
}

// leave remembers what a player has won. Of a bot, which only makes way, it keeps just the evening's wins and points.
func (s *standings) leave(p *player) {
	const remembered = 128
	score := s.score(p.seat)
	kept := standing{Who: s.identities[p.seat], Wins: score.Wins, Points: score.Points}
	if !p.bot {
		kept.Name = p.name
		kept.Team = p.team
		kept.Round = s.round().Number
		kept.Played = s.played[p.seat]
		kept.Tally = tally{score.Kills, score.Deaths, score.Goals, score.Assists, *s.place(p.seat)}
		kept.Feats = p.feats
	}
	if kept.Points == 0 && kept.Played == (timeOnSides{}) && kept.Tally == (tally{}) {
		return
	}
	if len(s.departed) >= remembered { // visitors without points must not push out those who have some
		dropped := slices.IndexFunc(s.departed, func(kept standing) bool { return kept.Points == 0 })
		if dropped < 0 && score.Points == 0 {
			return
		}
		if dropped < 0 {
			dropped = 0 // the oldest
		}
		s.departed = slices.Delete(s.departed, dropped, dropped+1)
	}
	s.departed = append(s.departed, kept)
}

// startEvening takes everyone back to no wins and no points.
func (s *standings) startEvening() {
	s.departed = nil
	for _, score := range scoreKind.All(s.state) {
		score.Wins = 0
		score.Points = 0
	}
}

// final returns the evening's standings: of everyone who is playing, and of the people with points who are watching or have left.
func (s *standings) final() (all []Finisher) {
	for _, p := range s.players {
		score := s.score(p.seat)
		all = append(all, Finisher{Name: p.name, Points: int(score.Points), Wins: int(score.Wins), Seat: p.seat})
	}
	for _, kept := range s.departed {
		if kept.Name != "" && kept.Points > 0 {
			all = append(all, Finisher{Name: kept.Name, Points: int(kept.Points), Wins: int(kept.Wins)})
		}
	}
	placeByPoints(all)
	return all[:min(len(all), maxFinishers)]
}

func (s *standings) startRound() {
	clear(s.played[:])
	s.elapsed = 0
}

// countTimeOnSides adds a tick of a running round.
func (s *standings) countTimeOnSides() {
	if !s.mode.traits().teams || s.over() || s.round().Phase == WarmUp {
		return
	}
	s.elapsed++
	for _, p := range s.players {
		if !p.away {
			s.played[p.seat][p.team.index()]++
		}
	}
}

// sidePlayedFor returns the team whose result is a player's own: the one that they have played for longest. It is NoTeam
// for someone who has played for less than a tenth of the round, and has not scored. A score limit shortens the round.
func (s *standings) sidePlayedFor(score Score) Team {
	side, played := s.player(score.Seat).team, s.played[score.Seat]
	if played[side.other().index()] > played[side.index()] {
		side = side.other()
	}
	if played[side.index()] < min(s.length, s.elapsed)/10 && score.Kills+score.Goals+score.Assists == 0 {
		return NoTeam
	}
	return side
}

// countPoints adds a round's result to the standings.
func (s *standings) countPoints(ranked []Score) {
	for _, result := range ranked {
		won, points := s.earned(result, ranked)
		score := s.score(result.Seat)
		if won {
			score.Wins = min(score.Wins+1, maxWins)
		}
		score.Points = min(score.Points+points, maxWins)
	}
}

// earned gives 3 points for a win. A team's draw is worth 1, and alone, second and third place are worth 2 and 1.
func (s *standings) earned(score Score, ranked []Score) (won bool, points int32) {
	const winPoints, drawPoints = 3, 1
	if !s.mode.traits().teams {
		switch {
		case score.Seat == Winner(ranked):
			return true, winPoints
		case score.Kills == 0:
			return false, 0
		}
		return false, int32(max(winPoints+1-score.Place, 0))
	}
	side, leader := s.sidePlayedFor(score), roundOf(s.round()).Leader()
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
