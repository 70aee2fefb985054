package art

import "github.com/hindsight/hindsight/game"

// The free-for-all's help covers teams too.
func init() {
	addMode(game.Teams, Mode{Point: "kill", Columns: killsAndDeaths})
}
