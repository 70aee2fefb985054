package fairplay

import (
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
)

// The arena hides players and their timers, and its step must need neither to predict one's own body.
func TestStrictFindsNoMistakeInTheArena(t *testing.T) {
	length := testlength.Choose(5*time.Second, time.Minute)
	for _, mode := range game.Modes() {
		t.Run(mode.String(), func(t *testing.T) {
			setup := arenatest.Setup{Rotation: arenatest.Stages(t, mode), Fog: true, Bots: 8, Server: netcode.ServerConfig{Strict: true}}
			arenatest.Play(t, setup, func(t *testing.T, a *arenatest.Arena) {
				a.Pilots(4, netcode.ClientConfig{}, "rtt=100ms")
				a.Run(length)
				report := a.Report()
				if report.PlayersLive != 4 || report.Shots.Fired == 0 || len(report.Violations) > 0 {
					t.Errorf("want 4 live players, some shots and no violation; got:\n%s", report)
				}
			})
		})
	}
}
