package killcam_test

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// account is what a server had and what it sent, to hold killcams against.
type account struct {
	states map[schema.Tick]*schema.State
	sent   map[seatTick]*schema.State
	deaths map[schema.Seat]int
}

type seatTick struct {
	seat schema.Seat
	tick schema.Tick
}

func copyOf(s *schema.State) *schema.State {
	return &schema.State{Tick: s.Tick, Entities: slices.Clone(s.Entities)}
}

// keepAccount restarts the server with hooks that fill an account.
func keepAccount(a *arena) *account {
	s := &account{states: map[schema.Tick]*schema.State{}, sent: map[seatTick]*schema.State{}, deaths: map[schema.Seat]int{}}
	config := a.Config()
	audit := config.Hooks.Sent
	config.Hooks.Sent = func(room *netcode.Room, seat schema.Seat, view *schema.State) {
		audit(room, seat, view)
		s.sent[seatTick{seat, view.Tick}] = copyOf(view)
	}
	nettest.OnTick(&config, func(room *netcode.Room, events []netcode.Event, _ []*netcode.Verdict) {
		s.states[room.State().Tick] = copyOf(room.State())
		for i := range events {
			if events[i].Kind == game.EventKill {
				s.deaths[game.VictimOf(&events[i])]++
			}
		}
	})
	a.Restart(config)
	return s
}

func TestKillcamComesInTimeAndRevealsOnlyTheKiller(t *testing.T) {
	t.Parallel()
	for seed := uint64(1); seed <= *seeds; seed++ {
		arenatest.Play(t, arenatest.Setup{Seed: seed, Fog: true, Bots: game.MaxPlayers}, func(t *testing.T, a *arena) {
			const latest = 1200 * ms
			s := keepAccount(a)
			got := map[schema.Seat]int{}
			var count, killerRevealed, othersHidden int
			for _, p := range a.Pilots(4, netcode.ClientConfig{}, "mobile") {
				p.Watch = func() {
					k := match.TakeKillcam(p.Client)
					if k == nil {
						return
					}
					count++
					got[p.Seat()]++
					wantTheKill(t, k, p.Seat())
					late := a.Config().Game.Duration(float64(a.Room.State().Tick - k.Shot.Verdict.Tick))
					arenatest.Within(t, "seconds from the kill to its killcam", late.Seconds(), 0.3, latest.Seconds())
					revealed, hidden := wantNoSecrets(t, s, k, p.Seat())
					killerRevealed += revealed
					othersHidden += hidden
				}
			}
			a.Await("four killcams, with a killer revealed and others kept back", 3*time.Minute, func() bool {
				// Few killers were hidden just before their shot, so only a long run waits for one.
				return count >= 4 && othersHidden > 0 && (killerRevealed > 0 || !testlength.Long())
			})
			deaths := maps.Clone(s.deaths)
			a.Run(latest)
			for _, p := range a.Room.Players() {
				if !p.Bot && got[p.Seat] < deaths[p.Seat] {
					t.Errorf("seed %d: seat %d got %d killcams, want one for each of %d deaths", seed, p.Seat, got[p.Seat], deaths[p.Seat])
				}
			}
		})
	}
}

// wantTheKill checks that a killcam shows the shot that killed, as the killer saw it.
func wantTheKill(t *testing.T, k *match.Killcam, victim schema.Seat) {
	t.Helper()
	v := k.Shot.Verdict
	if v == nil || v.Shooter != k.Killer || v.Trace.Pose(v.Trace.Hit).Owner != victim {
		t.Fatalf("seat %d was killed by seat %d with %+v", victim, k.Killer, v)
	}
	arenatest.Within(t, "seconds after the shot", (k.Info().Duration - k.Shot.At).Seconds(), 0.25, 0.4)
	arenatest.Within(t, "seconds in all", k.Info().Duration.Seconds(), 2, 2.5)
	hit := v.Trace.Pose(v.Trace.Hit)
	as := k.Killer
	if v.Impact { // a blast is judged on the server's present, and not on anyone's screen
		as = 0
	}
	items := k.Recording.Frames(k.Shot.At, 0, as)[0].Items
	if !slices.ContainsFunc(items, func(it netcode.Item) bool { return it.ID == hit.ID && it.At().Dist(hit.At) <= 0.02 }) {
		t.Errorf("at the shot, the killcam shows %+v, want the victim as they were hit: %+v", items, hit)
	}
	goesOff := func(f *netcode.Frame) bool {
		return slices.ContainsFunc(f.Events, func(e netcode.Event) bool { return e.Kind == game.EventFired && e.Tick == v.Tick })
	}
	if !v.Impact && !slices.ContainsFunc(k.Frames(k.Info().Duration, time.Second, k.Killer), goesOff) {
		t.Errorf("the killer's gun does not go off for shot %d", v.ID)
	}
}

// wantNoSecrets holds all of a killcam against what its victim was sent. It counts the ticks on which the killer had
// been hidden, and those on which someone still is.
func wantNoSecrets(t *testing.T, s *account, k *match.Killcam, victim schema.Seat) (revealed, hidden int) {
	t.Helper()
	arena := game.New().Schema
	for state := range k.States() {
		sent := s.sent[seatTick{victim, state.Tick}]
		if sent == nil {
			continue
		}
		truth := s.states[state.Tick]
		want := copyOf(sent)
		if killer := arena.Avatar(truth, k.Killer); killer != nil && sent.Find(killer.ID) == nil {
			e := want.Put(*killer)
			for i, field := range arena.Kinds[e.Kind].Fields {
				if field.OwnerOnly {
					e.Fields[i] = 0
				}
			}
			revealed++
		}
		if !state.Equal(want) {
			t.Fatalf("on tick %d the killcam holds %v, want what the victim was sent and the killer: %v", state.Tick, state, want)
		}
		hidden += min(len(truth.Entities)-len(state.Entities), 1)
	}
	wasSent := func(id schema.ID, ticks ...schema.Tick) bool {
		return slices.ContainsFunc(ticks, func(tick schema.Tick) bool {
			sent := s.sent[seatTick{victim, tick}]
			return sent == nil || sent.Find(id) != nil
		})
	}
	for _, shot := range k.Shots() {
		v := shot.Verdict
		if v.Shooter != k.Killer || v.Refusal != "" || v.Input != (schema.Input{}) {
			t.Errorf("the killcam holds %+v", v)
		}
		for _, p := range slices.Concat(v.Trace.Poses, shot.Seen.Poses) {
			if p.Owner != victim && !wasSent(p.ID, schema.Tick(v.Judged)) && (p.ID != v.Projectile || !wasSent(p.ID, v.Tick)) {
				t.Errorf("shot %d gives away where body %d was", v.ID, p.ID)
			}
		}
	}
	for _, m := range k.Marks() {
		e := m.Event
		if m.Kind != replay.MarkEvent || e.Seat == k.Killer && e.Kind == game.EventBeam {
			continue
		}
		if e.Among.Only() != 0 && e.Among.Only() != victim || e.Subject != 0 && !wasSent(e.Subject, e.Tick, e.Tick-1) {
			t.Errorf("the killcam holds %+v, which the victim was not told", e)
		}
	}
	return revealed, hidden
}

func TestNoKillcamWhenTheyAreOff(t *testing.T) {
	for _, on := range []bool{true, false} {
		arenatest.Play(t, arenatest.Setup{}, func(t *testing.T, a *arena) {
			a.Revive(func(o *match.Options) { o.Killcams = on })
			victim := a.Enter("Ada", "lan")
			killer := a.Enter("Bob", "lan")
			a.Rules.Kill(victim.Seat(), killer.Seat())
			a.Run(time.Second)
			got := match.TakeKillcam(victim.Client) != nil
			if got != on || match.TakeKillcam(victim.Client) != nil || match.TakeKillcam(killer.Client) != nil {
				t.Errorf("with killcams %t: the victim got one: %t, and may get it only once, and the killer never", on, got)
			}
		})
	}
}
