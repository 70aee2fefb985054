package game_test

import (
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
)

// fogAudit compares the fog with one that takes no short cut, for every pair of players on every tick.
type fogAudit struct {
	t      *testing.T
	rules  *game.Rules                    // nil until the room is open
	met    map[[2]schema.Seat]schema.Tick // when a viewer, or one of their team, could last have met a target
	began  schema.Tick
	hidden int
}

func (f *fogAudit) tick(room *netcode.Room, _ []netcode.Event, _ []*netcode.Verdict) {
	rules, state := f.rules, room.State()
	if rules == nil {
		return
	}
	var scene game.Scene
	scene.ReadState(room.Model().(*game.World), 0, state, new(game.Outlook))
	for _, viewer := range scene.Scores {
		for _, target := range scene.Scores {
			pair := [2]schema.Seat{viewer.Seat, target.Seat}
			e := state.Find(game.PlayerKind.ID(target.Seat))
			if e == nil || areMates(viewer, target) {
				delete(f.met, pair)
				continue
			}
			for _, mate := range scene.Scores {
				if areMates(viewer, mate) && rules.MayMeet(mate.Seat, target.Seat) {
					f.met[pair] = state.Tick
				}
			}
			when, met := f.met[pair]
			shown, ago := rules.Sees(viewer.Seat, e), state.Tick-max(when, f.began)
			switch {
			case !shown && met && ago < game.LeastLinger:
				f.t.Errorf("tick %d: seat %d is not shown seat %d, whom it could meet %d ticks ago", state.Tick, pair[0], pair[1], ago)
			case shown && ago >= game.MostLinger && game.PlayerKind.Of(e).Revealed == 0:
				f.t.Errorf("tick %d: seat %d is shown seat %d, who is hidden", state.Tick, pair[0], pair[1])
			case !shown:
				f.hidden++
			}
		}
	}
}

func areMates(one, other game.Score) bool {
	return one.Seat == other.Seat || one.Team != game.NoTeam && one.Team == other.Team
}

func TestFogShowsThePlayersThatCastingEveryRayWould(t *testing.T) {
	t.Parallel()
	for _, mode := range []game.Mode{game.FreeForAll, game.Teams} {
		audit := fogAudit{t: t, met: map[[2]schema.Seat]schema.Tick{}}
		setup := arenatest.Setup{Seed: 1, Mode: mode, Fog: true, Bots: 6}
		nettest.OnTick(&setup.Server, audit.tick)
		arenatest.Play(t, setup, func(_ *testing.T, a *arena) {
			a.Enter("Ada", "lan")
			audit.rules = a.Rules
			audit.began = a.Room.CurrentTick()
			a.Run(20 * time.Second)
		})
		if audit.hidden < 100 {
			t.Errorf("%v: a player was hidden from another only %d times, want enough to test", mode, audit.hidden)
		}
	}
}
