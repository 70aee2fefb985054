package match

import (
	"fmt"
	"strings"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode/replay"
)

// This file lets a client show recordings of the arena.

// WorldOf builds the world in which to draw a recording, once it has checked that the arena can read its states.
func WorldOf(info replay.Info) (*game.World, error) {
	arena := game.New()
	if !info.IsOf(arena) || info.Game.Schema.Fingerprint() != arena.Schema.Fingerprint() {
		return nil, fmt.Errorf("the recording is of %q, whose states are not those of this game, %q", info.Game.Name, arena.Name)
	}
	parse := level.Parse
	if strings.HasSuffix(info.Game.Name, "/1") { // a clip of it may be in a later format
		parse = level.ParseVersion1
	}
	l, err := parse(info.Setup)
	if err != nil {
		return nil, fmt.Errorf("the recording's map cannot be shown: %w", err)
	}
	return game.NewWorld(l), nil
}
