package game

import (
	"time"

	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/physics"
)

// Teams is a fight between two teams, each from its own end.
const Teams Mode = 1

var teamsMode = &modeTraits{
	mode:  Teams,
	name:  "teams",
	title: "Teams",
	usual: 3 * time.Minute,
	teams: true,
	harm:  true,
	start: func() modeRules { return &teamFight{} },
}

type teamFight struct{ plainMode }

func (teamFight) fits(l *level.Level) error { return hasTeamSpawns(l) }

func (teamFight) spawn(a *arena, p *player) physics.Vec {
	return safestSpawn(a, p.seat, a.world.Level.TeamSpawns[p.team.index()])
}

func (teamFight) killed(a *arena, killer *player) { *a.round().score(killer.team)++ }
