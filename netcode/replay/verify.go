package replay

import (
	"context"

	"github.com/hindsight/hindsight/netcode/core"
)

// Verify runs a game's Move over a server's recording, and stops at the first difference.
func (r *Recording) Verify(_ context.Context, game *core.Game) (Verification, error) {
	switch {
	case !r.IsOf(game):
		return Verification{}, ErrOtherGame
	case r.client:
		return Verification{}, ErrClient
	}
	return Verification{}, ErrOldFormat
}
