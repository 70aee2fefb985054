package play

import (
	"testing"

	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/screen"
)

func TestThePrimerCountsOnlyPlayAndComesBackInALobby(t *testing.T) {
	env := &screen.Env{Settings: prefs.Format().Defaults()}
	prefs.Edit(&env.Settings, func(own *prefs.Prefs) { own.Newcomer = true })
	scene := &game.Scene{Seat: 1, Players: []game.Player{{Seat: 1}}}
	var p primer
	for _, c := range []struct {
		what  string
		round game.Round
		want  bool
	}{
		{"a break", game.Round{Over: true}, true},
		{"a warm-up", game.Round{Phase: game.WarmUp}, true},
		{"play", game.Round{}, false},
		{"the next warm-up", game.Round{Phase: game.WarmUp}, true},
	} {
		scene.Round = c.round
		p.follow(&netcode.Frame{Took: primerTime}, scene)
		if got := p.wanted(env, c.round); got != c.want {
			t.Errorf("after %v of %s the controls are named: %t, want %t", primerTime, c.what, got, c.want)
		}
	}
}
