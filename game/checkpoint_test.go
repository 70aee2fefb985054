package game_test

import (
	"bytes"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
)

// crashAtTheResult plays a short round, has the server crash at a moment, and restores it. It returns the server's log.
func crashAtTheResult(t *testing.T, when func(a *arenatest.Arena, log string) bool, then func(*arenatest.Arena, *arenatest.Player)) string {
	var log bytes.Buffer
	setup := arenatest.Setup{Bots: 2, Round: game.MinRound, Rotation: arenatest.Stages(t, game.FreeForAll, game.Teams)}
	setup.Server.Checkpoints = t.TempDir()
	setup.Server.Log = slog.New(slog.NewTextHandler(&log, nil))
	arenatest.Play(t, setup, func(_ *testing.T, a *arenatest.Arena) {
		p := a.Enter("Ada", "lan")
		a.Await("the moment", time.Minute, func() bool { return when(a, log.String()) })
		a.Crash()
		a.Run(time.Second)
		a.Revive()
		a.Await("the pause", time.Minute, func() bool { return p.Live() && p.Scene.Round.Paused })
		then(a, p)
	})
	return log.String()
}

func TestResultThatACrashKeptFromTheLogIsLoggedByTheNextServer(t *testing.T) {
	kept := func(a *arenatest.Arena, _ string) bool { return a.Rules.Round().Over && a.Room.Committed() }
	log := crashAtTheResult(t, kept, func(a *arenatest.Arena, _ *arenatest.Player) { a.Run(time.Second) })
	restored := regexp.MustCompile(`"restored a finished round".* round=1 winner=.* mode=ffa`)
	if len(restored.FindAllString(log, -1)) != 1 || strings.Count(log, "round over") > 1 {
		t.Errorf("got the log\n%s\nwant the restored result once, and \"round over\" at most once", log)
	}
}

func TestBallotIsOfferedDuringThePauseAfterARestore(t *testing.T) {
	logged := func(_ *arenatest.Arena, log string) bool { return strings.Contains(log, "round over") }
	crashAtTheResult(t, logged, func(a *arenatest.Arena, p *arenatest.Player) {
		p.Events = nil
		a.Run(1200 * time.Millisecond)
		offered := slices.ContainsFunc(p.Events, func(e netcode.Event) bool { return e.Kind == game.EventBallot })
		if !offered || !p.Scene.Round.Paused {
			t.Errorf("offered: %t, paused: %t; want both", offered, p.Scene.Round.Paused)
		}
	})
}
