package overlay

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/paint"
)

// Problems returns the name of each problem that the diagnosis finds, in its order.
func Problems(game *core.Game, h History) (names []string) {
	for _, p := range diagnose(game, h).problems {
		names = append(names, string(p))
	}
	return names
}

// Dot returns the colour of the dot beside the diagnosis.
func Dot(game *core.Game, h History) paint.Colour { return diagnose(game, h).colour() }
