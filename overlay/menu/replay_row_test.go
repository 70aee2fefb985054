package menu_test

import (
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/overlay/shell/shelltest"
)

func TestARowSaysNoMoreOfARoundThanTheGameDoes(t *testing.T) {
	f := openList(t, recordRound(t))
	f.See("Server's view", "the shallows", "2: Ada, Bob")
	for _, claim := range []string{"Round 1", "in part", "Another game"} {
		if f.shows(claim) {
			t.Errorf("the list says %q, want no %q", f.Text(), claim)
		}
	}
}

func TestAGameJudgesOnlyItsOwnRecordings(t *testing.T) {
	game := newGame()
	game.Server.Outcome = func(r *replay.Recording) host.Outcome {
		return host.Outcome{Text: r.Info().Players[0].Name + " sat longest", Final: true}
	}
	f := listIn(t, shelltest.Open(t, game, nil), recordRound(t), stored{"theirs.replay", formatOne("server-v1.replay")})
	f.See("Ada sat longest", "Round 1 2: Ada, Bob the shallows")
	if got := strings.Count(f.Text(), "sat longest"); got != 1 {
		t.Errorf("%d rows have an outcome in %q, want 1", got, f.Text())
	}
}

func TestAnotherGamesRecordingIsNamedAndOpens(t *testing.T) {
	other, renamed := newGame().Server, *pondGame
	renamed.Name = "marsh/7"
	other.Game = &renamed
	f := openList(t, recordRoundIn(t, t.TempDir(), other), stored{"clip.replay", formatOne("client-v1.replay")})
	f.See("Another game: marsh ", "Pilot 1's screen")
	f.Press(ebiten.KeyEnter)
	f.See("All that the server knew")
}

func TestAFileThatIsCutShortSaysSo(t *testing.T) {
	var files []stored
	for _, name := range []string{"server-v1.replay", "client-v1.replay"} {
		whole := formatOne(name)
		files = append(files, stored{name, whole[:len(whole)-8]})
	}
	f := openList(t, files...)
	for _, want := range []string{"Server's view, cut short", "Pilot 1's screen, cut short"} {
		if !f.shows(want) {
			t.Errorf("the list says %q, want %q", f.Text(), want)
		}
	}
}
