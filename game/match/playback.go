package match

import (
	"fmt"
	"strings"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/replay"
)

// This file lets a client make and show recordings of the arena.

// Meta describes a client's recording of frames like a view. It reports false until the map has come.
func Meta(view *netcode.View) (replay.Meta, bool) {
	world, ok := view.Model.(*game.World)
	if !ok {
		return replay.Meta{}, false
	}
	return replay.Meta{Game: game.New(), Setup: view.Setup, Title: world.Level.Name}, true
}

// WorldOf builds the world in which to draw a recording, once it has checked that the arena can read its states.
func WorldOf(info replay.Info) (*game.World, error) {
	arena := game.New()
	title, _, _ := strings.Cut(arena.Name, "/") // the version follows
	if !strings.HasPrefix(info.Game.Name, title+"/") || info.Game.Schema.Fingerprint() != arena.Schema.Fingerprint() {
		return nil, fmt.Errorf("the recording is of %q, whose states are not those of this game, %q", info.Game.Name, arena.Name)
	}
	parse := level.Parse
	if info.Game.Name == title+"/1" { // a clip of it may be in a later format
		parse = level.ParseVersion1
	}
	l, err := parse(info.Setup)
	if err != nil {
		return nil, fmt.Errorf("the recording's map cannot be shown: %w", err)
	}
	return game.NewWorld(l), nil
}
