package game_test

import (
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/physics"
)

// These tests go by the table, so they cover a new weapon or mode as soon as it has its line.

func TestEachWeaponHasATriggerAndACooldownOfItsOwn(t *testing.T) {
	for _, weapon := range game.Weapons() {
		arenatest.Play(t, arenatest.Setup{Map: arenatest.Map(40, 40)}, func(t *testing.T, a *arenatest.Arena) {
			p := a.Enter("Ada", "lan")
			for range 2 {
				p.Press(game.Input{Use: weapon, Target: physics.Vec{X: 20, Y: 20}})
				a.Run(20 * time.Millisecond)
				p.Press(game.Input{})
				a.Run(60 * time.Millisecond)
			}
			for _, other := range game.Weapons() {
				if wait := p.Scene.Me().Wait(other); (wait > 0) != (other == weapon) {
					t.Errorf("after a use of the %v, the wait for the %v is %.2f, want one only for the first", weapon, other, wait)
				}
			}
			a.Run(300 * time.Millisecond)
			var fired, refused int
			for _, shot := range p.Shots {
				if got := game.WeaponJudged(shot.Verdict); got != weapon {
					t.Errorf("a verdict is about the %v, want the %v", got, weapon)
				}
				if shot.Verdict.Refusal == game.RefusedCooldown {
					refused++
				} else if shot.Verdict.Kind() != netcode.VerdictImpact {
					fired++
				}
			}
			if fired != 1 || refused == 0 {
				t.Errorf("the %v fired %d times and was refused %d, want once and at least once", weapon, fired, refused)
			}
		})
	}
}

func TestBotsUseEveryWeapon(t *testing.T) {
	used := map[*game.Weapon]bool{}
	setup := arenatest.Setup{Bots: 8}
	nettest.OnTick(&setup.Server, func(_ *netcode.Room, _ []netcode.Event, verdicts []*netcode.Verdict) {
		for _, v := range verdicts {
			if weapon := game.WeaponJudged(v); weapon != nil && v.Refusal == "" {
				used[weapon] = true
			}
		}
	})
	arenatest.Play(t, setup, func(_ *testing.T, a *arenatest.Arena) {
		a.Enter("Ada", "lan")
		a.Await("a use of each weapon", 2*time.Minute, func() bool { return len(used) == len(game.Weapons())+len(game.PickupWeapons()) })
	})
}

func TestModeIsKnownByItsNameAndByItsTitle(t *testing.T) {
	spellings := map[string]game.Mode{"Free for all": game.FreeForAll, " free-for-all ": game.FreeForAll}
	for _, mode := range game.Modes() {
		spellings[mode.String()] = mode
		spellings[strings.ToUpper(mode.Title())] = mode
	}
	for text, want := range spellings {
		if got, err := game.ParseMode(text); got != want || err != nil {
			t.Errorf("%q reads as %v (%v), want %v", text, got, err, want)
		}
	}
	if _, err := game.ParseMode("free"); err == nil || !strings.Contains(err.Error(), "ffa, teams") {
		t.Errorf("got the error %v, want one that lists the modes", err)
	}
}
