package overlay

import "github.com/hindsight/hindsight/netcode/core"

// Problems returns the name of each problem that the diagnosis finds, in its order.
func Problems(game *core.Game, h History) (names []string) {
	for _, p := range diagnose(game, h).problems {
		names = append(names, string(p))
	}
	return names
}
