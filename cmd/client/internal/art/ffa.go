package art

import (
	"fmt"

	"github.com/hindsight/hindsight/game"
)

// CombatHelp is what "How to play" says of every mode in which players are hurt.
var CombatHelp = "Three hits kill. Walls hide you until you fire or are hit. " +
	"Green boxes heal, blue ones hold ammunition, and a floor plate works the gate of its colour. " +
	"A six-sided plate holds a weapon, which takes over one of your two buttons until it is used up. " +
	fmt.Sprintf("A kill drops coins, and %d buy a shield.", game.ShieldPrice)

const mostKills = "Alone or in teams, the most kills win."

func init() {
	addMode(game.FreeForAll, Mode{
		Help:    mostKills,
		Goal:    "Shoot everyone else",
		Point:   "kill",
		Columns: killsAndDeaths,
	})
}

var killsAndDeaths = []Column{
	{"KILLS", func(s game.Score) int { return s.Kills }},
	{"DEATHS", func(s game.Score) int { return s.Deaths }},
}
