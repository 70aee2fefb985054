package client_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
)

func TestClientThatOnlyAimsRestsOnEveryOtherTickUnlessPacketsAreLost(t *testing.T) {
	for over, want := range map[string]float64{"rtt=100ms": 30, "rtt=100ms,loss=5%": 60} {
		t.Run(over, func(t *testing.T) {
			arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
				p, aim, packets := a.EnterBehind(over, vec(20, 20)), 0.0, 0.0
				p.Watch = func() { aim += 0.01; p.Press(game.Input{Move: east, Aim: aim}) }
				a.Run(3 * time.Second)
				p.Tap = func(dir link.Direction, _ []byte) bool {
					if dir == link.Up {
						packets++
					}
					return true
				}
				a.Run(2 * time.Second)
				arenatest.Within(t, "packets a second", packets/2, want-4, want+2)
				arenatest.Within(t, "corrections", float64(len(p.Corrections)), 0, 0)
			})
		})
	}
}

// Of two ticks in a row, one is a resting one.
func onBothTicks(t *testing.T, story func(t *testing.T, a *arena, p *arenatest.Player)) {
	for later := range 2 {
		t.Run(fmt.Sprint(later), func(t *testing.T) {
			arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
				p := a.EnterBehind("rtt=100ms", vec(20, 20))
				a.Run(3*time.Second + time.Duration(later)*tick)
				story(t, a, p)
			})
		})
	}
}

func TestRestDelaysNoTurnDashOrShot(t *testing.T) {
	for name, in := range map[string]game.Input{"turn": {Move: east}, "dash": {Dash: true}, "shot": {Fire: true, Target: vec(30, 20)}} {
		t.Run(name, func(t *testing.T) {
			onBothTicks(t, func(t *testing.T, a *arena, p *arenatest.Player) {
				a.AwaitFrame(p)
				before, pressed := a.Body(p), time.Now()
				p.Press(in)
				a.Await("its effect", time.Second, func() bool { return a.Body(p) != before })
				arenatest.Within(t, "ms until the server acts", float64(time.Since(pressed)/ms), 50, 50+arenatest.Millis(3))
				a.Run(time.Second)
				arenatest.Within(t, "corrections", float64(len(p.Corrections)), 0, 0)
			})
		})
	}
}

func TestDashThatIsLostOnARestingTickIsStillBlamedOnInput(t *testing.T) {
	onBothTicks(t, func(t *testing.T, a *arena, p *arenatest.Player) {
		p.Tap = func(dir link.Direction, _ []byte) bool { return dir == link.Down }
		p.Press(game.Input{Dash: true})
		a.Run(80 * ms)
		p.Tap = nil
		a.Run(time.Second)
		arenatest.OnlyCorrection(t, p, core.CauseInput)
	})
}
