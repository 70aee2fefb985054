package game_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// enterArmed brings in a player at rest, who has known for a while that they hold a weapon.
func enterArmed(a *arena, over string, at physics.Vec, w *game.Weapon) *player {
	p := a.EnterBehind(over, at)
	a.Rules.Arm(p.Seat(), w)
	a.Run(time.Second)
	return p
}

// sentences returns the verdicts that a player has had, as they read them. Everyone else is called Bo.
func sentences(p *player) (all []string) {
	narrator := core.Narrator{Game: game.New(), Reader: p.Seat(), Name: func(schema.Seat) string { return "Bo" }}
	for i := range p.Shots {
		all = append(all, narrator.Explain(&p.Shots[i]))
	}
	return all
}

func wantSentences(t *testing.T, p *player, want ...string) {
	t.Helper()
	if got := sentences(p); !slices.Equal(got, want) {
		t.Errorf("the verdicts read %q, want %q", got, want)
	}
}

func TestRackGivesEachWeaponInTurnUnlessTheMapNamesOne(t *testing.T) {
	setup := arenatest.Field(object{Class: "weapon", X: 20, Y: 20}, object{Class: "weapon", Name: "Hook 2", X: 40, Y: 20})
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		ada, bo := a.EnterBehind("lan", vec(20, 25)), a.EnterBehind("lan", vec(40, 20))
		a.Rules.Place(ada.Seat(), vec(20, 20))
		a.Run(100 * ms)
		racks := ada.Scene.Racks
		if me := ada.Scene.Me(); me.Held != game.Scattergun || me.Uses != game.Scattergun.Uses() || bo.Scene.Me().Held != game.Hook {
			t.Fatalf("they hold %+v and %+v, want a full scattergun and a hook", me, bo.Scene.Me())
		}
		if racks[0].Weapon != game.Bat || racks[0].Wait != game.RackSeconds || racks[1].Weapon != game.Hook {
			t.Errorf("the racks are %+v, want a bat in %d s, and a hook again", racks, game.RackSeconds)
		}
		if seen := bo.Scene.Player(ada.Seat()); seen.Held != game.Scattergun || seen.Uses != 0 {
			t.Errorf("another player is told %+v, want the weapon and not its uses", seen)
		}
		took := a.Await("the next weapon", 20*time.Second, func() bool { return ada.Scene.Me().Held == game.Bat })
		arenatest.Within(t, "seconds until the next weapon", took.Seconds(), game.RackSeconds-0.2, game.RackSeconds)
		if wait := ada.Scene.Racks[1].Wait; wait != 0 {
			t.Errorf("a player whose hook is full has taken another: the rack waits %d s", wait)
		}
	})
}

func TestEachPickupReplacesOneUsualWeaponUntilItIsUsedUp(t *testing.T) {
	for _, weapon := range game.PickupWeapons() {
		t.Run(weapon.Name, func(t *testing.T) {
			arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
				p := a.EnterBehind("lan", vec(50, 20))
				pull := func(w *game.Weapon) (refusal string) {
					p.Shots = nil
					p.Press(game.Input{Use: w, Target: a.Body(p).At.Add(east)})
					a.Run(100 * ms)
					return p.Shots[0].Verdict.Refusal
				}
				refuses := func(when string, w *game.Weapon, want string) {
					t.Helper()
					if got := pull(w); got != want {
						t.Errorf("%s, the refusal of the %v is %q, want %q", when, w, got, want)
					}
				}
				refuses("before the pickup", weapon, game.RefusedNotHeld)
				a.Rules.Arm(p.Seat(), weapon)
				a.Run(time.Second)
				refuses("after the pickup", weapon.Button(), game.RefusedNotHeld)
				for range weapon.Uses() {
					refuses("while it lasts", weapon, "")
					refuses("at once after a use", weapon, cooldownOrGone(p))
					a.Await("the cooldown", 2*time.Second, func() bool { return p.Scene.Me().Wait(weapon) == 0 })
				}
				refuses("once it is used up", weapon, game.RefusedNotHeld)
				if me := p.Scene.Me(); me.Held != nil || me.Ammo != game.MaxAmmo {
					t.Errorf("the player is left as %+v, want empty hands and all of the rail's ammunition", me)
				}
				refuses("once the other is used up", weapon.Button(), "")
			})
		})
	}
}

func cooldownOrGone(p *player) string {
	if p.Scene.Me().Held == nil {
		return game.RefusedNotHeld
	}
	return game.RefusedCooldown
}

func TestShotCountsThatWasFiredBeforeTheNewsOfAPickup(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		ada, bo := a.EnterBehind("rtt=300ms", vec(20, 20)), a.EnterBehind("lan", vec(35, 20))
		a.Rules.Arm(ada.Seat(), game.Scattergun)
		a.Run(100 * ms)
		ada.Press(ada.Scene.Me().Wield(game.Input{Fire: true, Target: vec(35, 20)}))
		a.Run(time.Second)
		if hit, me := a.Body(bo), a.Body(ada); hit.Health != 60 || me.Uses != game.Scattergun.Uses() {
			t.Errorf("the target has %d health and the shooter %d shells, want the rail's hit and no shell spent", hit.Health, me.Uses)
		}
	})
}

func TestWeaponIsLostWithItsHolder(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		ada, bo := enterArmed(a, "lan", vec(20, 20), game.Hook), a.EnterBehind("lan", vec(20, 30))
		ada.Press(game.Input{Use: game.Hook, Target: vec(30, 20)})
		a.Run(100 * ms)
		a.Rules.Kill(ada.Seat(), bo.Seat())
		a.Run(50 * ms)
		if out := a.Truth().Projectiles; len(out) > 0 {
			t.Errorf("a dead player's hook is still out: %+v", out)
		}
		a.Await("the next life", 4*time.Second, func() bool { return a.Truth().Player(ada.Seat()) != nil })
		if held := a.Body(ada).Held; held != nil {
			t.Errorf("the next life starts with the %v, want nothing", held)
		}
	})
}

func TestEveryFightingStageHasEveryPickupAndFootballNone(t *testing.T) {
	for _, stage := range arenatest.Stages(t, game.Modes()...) {
		setup := arenatest.Setup{}
		setup.Rotation = append(setup.Rotation, stage)
		arenatest.Play(t, setup, func(t *testing.T, a *arena) {
			p := a.Arrive("Ada")
			a.Await("the first picture", 5*time.Second, func() bool { return p.Scene.Round.Number > 0 })
			for _, weapon := range game.PickupWeapons() {
				there := slices.ContainsFunc(p.Scene.Racks, func(r game.Rack) bool { return r.Weapon == weapon })
				if there != stage.Mode.Harms() {
					t.Errorf("%v on %s has the %v: %t", stage.Mode, stage.Map.Level.Name, weapon, there)
				}
			}
		})
	}
}

func TestCheckpointKeepsWhatIsHeldAndWhenARackIsFullAgain(t *testing.T) {
	setup := arenatest.Field(object{Class: "weapon", X: 20, Y: 20})
	setup.Server.Checkpoints = t.TempDir()
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		p := a.EnterBehind("lan", vec(20, 20))
		p.Press(game.Input{Use: game.Scattergun, Target: vec(30, 20)})
		a.Run(3 * time.Second)
		before := a.Truth().Racks[0]
		a.Crash()
		a.Run(time.Second)
		a.Revive()
		a.Await("play to go on", 10*time.Second, func() bool { return p.Live() && p.Scene.Round.Paused })
		a.Await("play to go on", 10*time.Second, func() bool { return p.Scene.Round.Hold == 0 })
		a.Run(100 * ms)
		if me := p.Scene.Me(); me.Held != game.Scattergun || me.Uses != game.Scattergun.Uses()-1 {
			t.Errorf("the player came back as %+v, want a scattergun that has fired once", me)
		}
		after := p.Scene.Racks[0]
		if after.Weapon != before.Weapon || after.Wait < before.Wait-1 || after.Wait > before.Wait+2 {
			t.Errorf("the rack came back as %+v, want about %+v", after, before)
		}
	})
}

func TestPickupOfAHiddenPlayerIsNotAnnounced(t *testing.T) {
	setup := arenatest.Field(object{Class: "wall", X: 30, Y: 20, W: 1, H: 38}, object{Class: "weapon", X: 45, Y: 20})
	setup.Fog = true
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		ada, bo := a.EnterBehind("lan", vec(15, 20)), a.EnterBehind("lan", vec(45, 25))
		a.Rules.Place(bo.Seat(), vec(45, 20))
		a.Run(500 * ms)
		isPickup := func(e netcode.Event) bool { return game.WeaponTaken(&e) != nil }
		if told, overheard := slices.ContainsFunc(bo.Events, isPickup), slices.ContainsFunc(ada.Events, isPickup); !told || overheard {
			t.Errorf("its taker was told: %t, and a player behind a wall: %t; want only the first", told, overheard)
		}
	})
}

func TestMapThatNamesAnUnknownWeaponGetsAWarning(t *testing.T) {
	l, err := level.Parse(arenatest.Map(20, 20, object{Class: "weapon", Name: "sword", X: 5, Y: 5}, object{Class: "weapon", Name: "Bat", X: 9, Y: 9}))
	if err != nil {
		t.Fatal(err)
	}
	got := game.RackWarnings(l)
	if len(got) != 1 || !strings.Contains(got[0], `"sword"`) || !strings.Contains(got[0], "scattergun, bat, hook") {
		t.Errorf("the warnings are %q, want one that names the sword and the weapons that there are", got)
	}
}
