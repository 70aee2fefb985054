package match_test

import (
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

func TestKillcamComesInTimeAndRevealsOnlyTheKiller(t *testing.T) {
	recordMatch(t, func(o *match.Options) { o.Bots, o.Record = game.MaxPlayers, "" }, func(t *testing.T, s *recordedMatch) {
		var count, killerRevealed, othersHidden int
		var slowest time.Duration
		for _, p := range s.pilots("mobile", "mobile", "mobile", "mobile") {
			p.OnFrame = func(view *netcode.View) {
				k := match.TakeKillcam(p.Client)
				if k == nil {
					return
				}
				victim, v := view.Status.Seat, k.Shot.Verdict
				if v == nil || v.Shooter != k.Killer || v.Trace.Pose(v.Trace.Hit).Owner != victim {
					t.Fatalf("seat %d was killed by seat %d with %+v", victim, k.Killer, v)
				}
				count, slowest = count+1, max(slowest, game.New().Duration(float64(s.states[len(s.states)-1].Tick-v.Tick)))
				within(t, "seconds after the shot", (k.Info().Duration - k.Shot.At).Seconds(), 0.25, 0.4)
				within(t, "seconds in all", k.Info().Duration.Seconds(), 2, 2.5)
				f, hit := frameAt(k.Recording, k.Shot.At, k.Killer), v.Trace.Pose(v.Trace.Hit)
				shownAs := itemOf(f, hit.ID)
				if v.Impact { // a blast is judged on the server's present, and not on anyone's screen
					shownAs = itemOf(frameAt(k.Recording, k.Shot.At, 0), hit.ID)
				}
				if shownAs == nil || shownAs.At().Dist(hit.At) > 0.02 {
					t.Errorf("at the shot, the victim is shown as %+v, and was hit as %+v", shownAs, hit)
				}
				if !v.Impact && !slices.ContainsFunc(k.Frames(k.Info().Duration, time.Second, k.Killer), func(f *netcode.Frame) bool {
					return slices.ContainsFunc(f.Events, func(e netcode.Event) bool { return e.Kind == game.EventFired && e.Tick == v.Tick })
				}) {
					t.Errorf("the killer's gun does not go off for shot %d", v.ID)
				}
				revealed, hidden := wantNoSecrets(t, s, k, victim)
				killerRevealed, othersHidden = killerRevealed+revealed, othersHidden+hidden
			}
		}
		s.Until(2*time.Minute, func() bool { return count >= 4 && killerRevealed > 0 })
		t.Logf("%d killcams, the slowest %v after the kill", count, slowest.Round(time.Millisecond))
		if count < 4 || killerRevealed == 0 || othersHidden == 0 || slowest > 1200*time.Millisecond {
			t.Errorf("they revealed the killer on %d ticks and kept back others on %d: want some of each, within 1.2 s", killerRevealed, othersHidden)
		}
	})
}

// wantNoSecrets holds all of a killcam against what its victim was sent. It counts the ticks on which the killer had
// been hidden, and those on which someone still is.
func wantNoSecrets(t *testing.T, s *recordedMatch, k *match.Killcam, victim schema.Seat) (revealed, hidden int) {
	t.Helper()
	arena := game.New().Schema
	for state := range k.States() {
		sent := s.sent[seatTick{victim, state.Tick}]
		if sent == nil {
			continue
		}
		truth := s.states[state.Tick-s.states[0].Tick]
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
		recordMatch(t, func(o *match.Options) { o.Killcams = on }, func(t *testing.T, s *recordedMatch) {
			victim, killer := s.enter("Ada", "lan"), s.enter("Bob", "lan")
			s.rules.Kill(victim.View.Status.Seat, killer.View.Status.Seat)
			s.Run(time.Second)
			if got := match.TakeKillcam(victim.Client) != nil; got != on || match.TakeKillcam(victim.Client) != nil || match.TakeKillcam(killer.Client) != nil {
				t.Errorf("with killcams %t: the victim got one: %t, and may get it only once, and the killer never", on, got)
			}
		})
	}
}
