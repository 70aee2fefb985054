package art

import "github.com/hindsight/hindsight/game"

func init() {
	addMode(game.Teams, Mode{Help: mostKills, Goal: "Shoot the other team", Point: "kill", Columns: killsAndDeaths})
}
