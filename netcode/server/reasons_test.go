package server_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/physics"
)

// shooterAndTarget stand 10 m apart on the line y = 20.
func shooterAndTarget(a *arena, over string) (shooter, target *player) {
	return a.EnterBehind(over, vec(15, 20)), a.EnterBehind("rtt=20ms", vec(25, 20))
}

func TestEachReasonIsGivenWhenItIsStaged(t *testing.T) {
	between := func(class string) []object { return []object{{Class: class, X: 20, Y: 20, W: 1, H: 1}} }
	aimAt := func(dy float64) func(*arena) netcode.Shot {
		return func(a *arena) netcode.Shot {
			shooter, _ := shooterAndTarget(a, "rtt=150ms")
			return a.Fire(shooter, vec(25, 20+dy))
		}
	}
	beyondTheLimit := func(a *arena, dy float64) netcode.Shot {
		shooter, target := a.Crossing("rtt=500ms")
		shooter.Client.Configure(netcode.Settings{NoLead: true})
		a.Run(400 * ms)
		return a.Fire(shooter, shooter.Drawn(target).Add(vec(dy, 0)))
	}
	for name, c := range map[string]struct {
		objects  []object
		stage    func(*arena) netcode.Shot
		why      core.Why
		sentence string
	}{
		"hit":             {nil, aimAt(0), core.WhyHit, `^Your shot hit player from 9.5 m away$`},
		"wide":            {nil, aimAt(1), core.WhyWide, `^Your shot missed player by 50 cm. It missed on your screen too$`},
		"wall":            {between("wall"), aimAt(0), core.WhyWall, `^Your shot was on target, but a wall stopped it 5.0 m short of player$`},
		"a wall's corner": {[]object{{Class: "wall", X: 23, Y: 19.5, W: 1, H: 1.1}}, aimAt(0), core.WhyWall, `but a wall stopped it`},
		"gate":            {between("gate"), aimAt(0), core.WhyBlocked, `but a gate stopped it`},
		"crate":           {between("crate"), aimAt(0), core.WhyBlocked, `but a crate stopped it`},
		"ball":            {between("ball"), aimAt(0), core.WhyBlocked, `but a ball stopped it`},
		"a wall behind":   {[]object{{Class: "wall", X: 28, Y: 20, W: 1, H: 8}}, aimAt(1), core.WhyWide, `^Your shot missed player by`},
		"the limit": {nil, func(a *arena) netcode.Shot { return beyondTheLimit(a, 0) },
			core.WhyRewindLimit, `^Your shot hit player on your screen, but missed by [\d.]+ c?m on the server: ` +
				`your screen was 5\d\d ms behind, and the server looks back 300 ms at most. Otherwise it would have hit$`},
		"a hit that the rewind made": {nil, func(a *arena) netcode.Shot {
			shooter, target := a.Crossing("rtt=200ms")
			return a.Fire(shooter, shooter.Drawn(target))
		}, core.WhyHit, `^Your shot hit player, as it did on your screen, which was 2\d\d ms behind. ` +
			`By then player had moved [\d.]+ m, out of its path$`},
		"a clamp that changed nothing": {nil, func(a *arena) netcode.Shot { return beyondTheLimit(a, -1.5) }, core.WhyWide, `^Your shot [^:]*$`},
		"a clamp and a wall": {between("wall"), func(a *arena) netcode.Shot {
			shooter, _ := shooterAndTarget(a, "rtt=500ms")
			shooter.Client.Configure(netcode.Settings{NoLead: true})
			a.Run(400 * ms)
			return a.Fire(shooter, vec(25, 20))
		}, core.WhyWall, `but a wall stopped it[^:]*$`},
		"a clamp that made a hit": {nil, func(a *arena) netcode.Shot { return beyondTheLimit(a, 1.7) }, core.WhyHit, `^Your shot hit player, though it missed on your screen: `},
		"dodged": {nil, func(a *arena) netcode.Shot {
			shooter, target := a.EnterBehind("rtt=200ms", vec(15, 20)), a.EnterBehind("rtt=20ms", vec(16.3, 20))
			target.Press(game.Input{Move: vec(0, 1), Dash: true})
			a.Run(60 * ms)
			return a.Fire(shooter, shooter.Drawn(target))
		}, core.WhyDodged, `^Your shot hit player on your screen, but missed by [\d.]+ c?m on the server: ` +
			`player had changed course, and your screen did not show it yet$`},
		// The news of the shove has come, and the picture is still easing toward it.
		"knocked": {nil, func(a *arena) netcode.Shot {
			shooter, _ := shooterAndTarget(a, "rtt=150ms")
			a.Rules.Shove(shooter.Seat(), vec(0, 3), vec(0, 0))
			a.Await("the picture to move", time.Second, func() bool { return shooter.Scene.Me().At.Y > 20.5 })
			me := shooter.Scene.Me().At
			return a.Fire(shooter, me.Lerp(vec(25, 20), 0.3))
		}, core.WhyKnocked, `on the server: your screen had you in the wrong place$`},
		"gone": {nil, func(a *arena) netcode.Shot {
			shooter, target := shooterAndTarget(a, "rtt=150ms")
			a.Rules.Kill(target.Seat(), shooter.Seat())
			return a.Fire(shooter, vec(25, 20))
		}, core.WhyGone, `had already died, respawned or left$`},
		"gone while drawn predicted": {nil, func(a *arena) netcode.Shot {
			shooter, target := a.EnterBehind("rtt=150ms", vec(15, 20)), a.EnterBehind("rtt=20ms", vec(16.2, 20))
			a.Rules.Kill(target.Seat(), shooter.Seat())
			return a.Fire(shooter, vec(25, 20))
		}, core.WhyGone, `^Your shot hit .* on your screen, but .* had already died, respawned or left$`},
		"refused": {nil, func(a *arena) netcode.Shot {
			shooter, _ := shooterAndTarget(a, "rtt=150ms")
			a.Fire(shooter, vec(0, 0))
			return a.Fire(shooter, vec(25, 20))
		}, core.WhyRefused, `^You tried to attack, but it was too soon after the last time$`},
	} {
		t.Run(name, func(t *testing.T) {
			arenatest.PlayParallel(t, arenatest.Field(c.objects...), func(t *testing.T, a *arena) {
				g, v := a.Config().Game, c.stage(a).Verdict
				sentence := v.Explain(g, "", func(p *netcode.Pose) string {
					return strings.TrimPrefix("a "+g.Schema.Kinds[p.Kind].Name, "a player") + strings.Repeat("player", min(int(p.Owner), 1))
				})
				if v.Why() != c.why || !regexp.MustCompile(c.sentence).MatchString(sentence) {
					t.Errorf("got %q and %q, want %q and %q", v.Why(), sentence, c.why, c.sentence)
				}
			})
		})
	}
}

func TestKnockThatTheShooterHasNotSeenCostsNoHit(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		shooter, _ := shooterAndTarget(a, "rtt=150ms")
		a.Rules.Shove(shooter.Seat(), vec(0, 0), vec(0, 8))
		a.Run(20 * ms)
		shot := a.Fire(shooter, vec(17, 20)) // from where the knock had taken them, that is far wide
		if shot.Verdict.Why() != core.WhyHit {
			t.Errorf("got %+v", *shot.Verdict)
		}
		arenatest.Within(t, "metres between the two muzzles", shot.Seen.From.Dist(shot.Verdict.Trace.From), 0, 0.045)
	})
}

func TestBeyondTheRewindLimitAimingAtWhatIsDrawnHits(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		shooter, target := a.Crossing("rtt=450ms")
		if v := a.Fire(shooter, shooter.Drawn(target)).Verdict; v.Why() != core.WhyHit || v.Clamp != core.NotClamped {
			t.Errorf("got %+v", *v)
		}
		arenatest.Within(t, "ms by which others are drawn later", float64(shooter.View.Stats.Lead/ms), 150, 280)
	})
}

func TestNearMissReachesItsTargetAsFarAsTheFogAllows(t *testing.T) {
	const untold = core.WhyUnknown
	for name, c := range map[string]struct {
		aim             physics.Vec
		objects         []object
		shooter, target core.Why
	}{
		"near":           {vec(35, 21), nil, core.WhyWide, core.WhyWide},
		"far":            {vec(35, 24), nil, core.WhyWide, untold},
		"behind a crate": {vec(35, 20), []object{{Class: "crate", X: 33, Y: 20}}, core.WhyBlocked, core.WhyBlocked},
		// Firing gives the shooter away, but the shooter must not learn who was behind the wall.
		"out of sight":      {vec(35, 20), []object{{Class: "wall", X: 32, Y: 20, W: 1, H: 38}}, core.WhyWide, core.WhyWall},
		"stopped far short": {vec(35, 20), []object{{Class: "crate", X: 20, Y: 20}}, core.WhyBlocked, untold},
	} {
		t.Run(name, func(t *testing.T) {
			setup := arenatest.Field(c.objects...)
			setup.Fog = true
			arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
				shooter, target := a.EnterBehind("rtt=100ms", vec(15, 20)), a.EnterBehind("rtt=20ms", vec(35, 20))
				own, told := a.Fire(shooter, c.aim).Verdict.Why(), untold
				a.Run(200 * ms)
				for _, shot := range target.View.Shots {
					told = shot.Verdict.Why()
				}
				if own != c.shooter || told != c.target {
					t.Errorf("the shooter was told %q and the target %q, want %q and %q", own, told, c.shooter, c.target)
				}
			})
		})
	}
}
