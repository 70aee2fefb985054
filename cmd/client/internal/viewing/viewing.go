// Package viewing holds the arena's words and marks for the replay viewer.
package viewing

import (
	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/overlay/viewer"
)

// Config returns the arena's [viewer.Config].
func Config() viewer.Config {
	return viewer.Config{
		Model:           func(info replay.Info) (netcode.Model, error) { return match.WorldOf(info) },
		Highlight:       highlight,
		HighlightName:   "kill, goal or capture",
		HighlightLegend: "score",
		Shot:            art.ShotWordsFor,
		Projectile:      art.WordsFor,
		Ruling:          rulingWords,
		PropHit:         "kicked",
		PropMissed:      "past the ball",
	}
}

func highlight(e *netcode.Event) (viewer.Highlight, bool) {
	if !art.OfEvent(e).Scores {
		return viewer.Highlight{}, false
	}
	return viewer.Highlight{Subject: game.VictimOf(e), At: netcode.Point(game.PlaceOf(e))}, true
}

func rulingWords(model netcode.Model, f *netcode.Frame) viewer.RulingWords {
	var scene game.Scene
	scene.Read(model.(*game.World), 0, f.Items)
	return art.OfMode(scene.Round.Mode).Words
}
