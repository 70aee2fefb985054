package art

import "github.com/hindsight/hindsight/game"

// The free-for-all's help covers teams too.
func init() {
	addMode(game.Teams, Mode{Goal: "Shoot the other team", Point: "kill", Columns: killsAndDeaths})
}
