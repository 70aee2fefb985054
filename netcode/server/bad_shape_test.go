package server_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/internal/brawltest"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/physics"
)

// inDegrees are rules that give a sword's angle in the wrong unit.
type inDegrees struct {
	server.Rules
	room *server.Room
}

func (r inDegrees) Tick(fired []*core.Verdict) {
	model := r.room.Model().(brawltest.Model)
	for _, v := range fired {
		v.Trace = model.Strike(r.room.Rewind(v), v.Shooter, rigid.Arc{Way: physics.Vec{X: 2}, Angle: 90})
	}
}

func TestASenselessShapeHitsNothingAndEndsOnlyAStrictRoom(t *testing.T) {
	for _, strict := range []bool{false, true} {
		var fault error
		tweak := func(config *server.Config) {
			config.Strict = strict
			newRules := config.NewRules
			config.NewRules = func(room *server.Room) server.Rules { return inDegrees{newRules(room), room} }
			nettest.OnClose(config, func(_ *server.Room, err error) { fault = err })
		}
		brawltest.Play(t, brawltest.Setting{Seed: 1, Players: 2, Link: slowLink, Tweak: tweak}, func(t *testing.T, b *brawltest.Bout) {
			b.ExpectFaults = strict
			lineUp(b, -4, -3.1)
			swing(b, brawltest.Sword)
			if strings.Contains(fmt.Sprint(fault), "Arc.Angle must be in radians") != strict {
				t.Errorf("with Strict %v the room's fault is %v, want the angle named only if it is strict", strict, fault)
			}
			if strict {
				return
			}
			v, sentence := lastVerdict(t, b.Players[0])
			if v.Trace.Hit != 0 {
				t.Errorf("the verdict is %q, want no hit", sentence)
			}
		})
	}
}
