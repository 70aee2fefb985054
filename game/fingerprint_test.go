package game_test

import (
	"slices"
	"testing"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
)

// withoutLaterLines returns the game as the first six lines of the table make it: without whatever a later weapon or mode
// has added.
func withoutLaterLines(g *netcode.Game) *netcode.Game {
	const kinds, controls, playerFields, playerTimers, lastMode, lastAward = 11, 11, 19, 8, 2, 6
	const scoreFields = 14
	first := &schema.Schema{Kinds: slices.Clone(g.Schema.Kinds[:kinds]), Controls: g.Schema.Controls[:controls]}
	for i := range first.Kinds {
		kind := &first.Kinds[i]
		if kind.Name == "player" {
			kind.Fields = kind.Fields[:playerFields]
			kind.Forecast.Timers = kind.Forecast.Timers[:playerTimers]
		}
		if kind.Name == "score" {
			kind.Fields = kind.Fields[:scoreFields]
		}
		kind.Fields = slices.Clone(kind.Fields)
		for j, field := range kind.Fields {
			switch field.Name {
			case "mode":
				kind.Fields[j].Max = lastMode
			case "award":
				kind.Fields[j].Max = lastAward
			}
		}
	}
	g.Schema = first
	return g
}

// Programs that agree on the game must go on agreeing, whatever is done to the types that declare it.
func TestFingerprintsChangeOnlyWithTheGame(t *testing.T) {
	const wantGame, wantSchema uint64 = 0x552a37b39e27e322, 0xcdd09c7fbaf05a7
	g := withoutLaterLines(game.New())
	if g.Fingerprint() != wantGame || g.Schema.Fingerprint() != wantSchema {
		t.Errorf("the fingerprints are %#x and %#x, want %#x and %#x unless the arena has changed",
			g.Fingerprint(), g.Schema.Fingerprint(), wantGame, wantSchema)
	}
}

func TestEveryPlaceHoldsTheLargestMap(t *testing.T) {
	for _, kind := range game.New().Schema.Kinds {
		if kind.Role == schema.Abstract {
			continue
		}
		if x := kind.Fields[0]; float64(x.Max)*x.Unit() < level.MaxSide {
			t.Errorf("a %s reaches %g m, want at least %g", kind.Name, float64(x.Max)*x.Unit(), level.MaxSide)
		}
	}
}
