package bot

import (
	"math"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// role is a bot's part in its team. It follows from the order of the seats, so it lasts, and bots need not confer.
type role uint8

const (
	forward role = iota
	keeper       // in a fight, a guard like a defender
	defender
)

// roleOf counts from the last seat of a team, since people tend to have the first.
func roleOf(s *game.Scene) role { return roleOfSeat(s, s.Seat) }

func roleOfSeat(s *game.Scene, seat schema.Seat) role {
	team, size, later := s.Score(seat).Team, 0, 0
	for _, other := range s.Scores {
		if team != game.NoTeam && other.Team == team {
			size++
			if other.Seat > seat {
				later++
			}
		}
	}
	switch {
	case later == 0 && size >= 3:
		return keeper
	case later%3 == 1 && size >= 4, later == 0 && size == 2:
		return defender
	}
	return forward
}

// inOwnHalf reports whether a point is nearer to a team's spawns than to the other's.
func inOwnHalf(s *game.Scene, team game.Team, at physics.Vec) bool {
	nearest, own := math.Inf(1), true
	for i, spawns := range s.World.Level.TeamSpawns {
		for _, spawn := range spawns {
			if d := spawn.Dist(at); d < nearest {
				nearest, own = d, game.Team(i+1) == team
			}
		}
	}
	return own
}
