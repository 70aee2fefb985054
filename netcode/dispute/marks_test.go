package dispute_test

import (
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/dispute"
	"github.com/hindsight/hindsight/physics"
)

func TestMarkChoosesTheHitOverALaterStrayShotAndOneShotIsOneDispute(t *testing.T) {
	arenatest.PlayInYard(t, arenatest.Setup{Seed: seed()}, func(t *testing.T, a *arenatest.Arena) {
		ada, bo := duel(t, a, arenatest.Ordinary)
		hit := bo.Shots[0].Verdict.ID
		a.Fire(bo.Player, physics.Vec{X: 16, Y: 30})
		entry := bo.dispute()
		if refusal := ada.mark(); refusal != "" {
			t.Fatal(refusal)
		}
		a.Run(time.Second)
		a.Order("restart")
		if got := ada.watch(entry.ID).Shot.Verdict.ID; got != hit || len(ada.Entries()) != 1 {
			t.Errorf("the dispute is of shot %d, and there are %d; want shot %d, and one", got, len(ada.Entries()), hit)
		}
	})
}

func TestLastShotOfARoundCanBeDisputedInTheBreak(t *testing.T) {
	arenatest.PlayInYard(t, arenatest.Setup{Seed: seed(), Round: 10 * time.Second}, func(t *testing.T, a *arenatest.Arena) {
		_, bo := duel(t, a, arenatest.Ordinary)
		a.Await("the round's end", time.Minute, func() bool { return a.Rules.Round().Over })
		last := a.Room.CurrentTick()
		a.Run(4 * time.Second)
		m := bo.watch(bo.dispute().ID)
		wantScreens(t, m, true, true)
		if end := m.Truth.TickAt(time.Hour); m.Shot == nil || end > float64(last) || !bo.InBreak() {
			t.Errorf("the shot is %v, the truth ends on tick %.0f and the round on %d, and InBreak is %v", m.Shot, end, last, bo.InBreak())
		}
	})
}

func TestDisputesLengthenTheBreakOfTheirRoundAlone(t *testing.T) {
	arenatest.PlayInYard(t, arenatest.Setup{Seed: seed(), Round: 12 * time.Second}, func(t *testing.T, a *arenatest.Arena) {
		ada := enter(t, a, "Ada", arenatest.Ordinary, physics.Vec{X: 10, Y: 10})
		nextBreak := func() float64 {
			a.Await("the round's end", time.Minute, func() bool { return a.Rules.Round().Over })
			return a.Await("the next round", time.Minute, func() bool { return !a.Rules.Round().Over }).Seconds()
		}
		for range 2 {
			ada.dispute()
			a.Run(5 * time.Second)
		}
		arenatest.Within(t, "the seconds of a break with two disputes", nextBreak(), 29.5, 30.5)
		arenatest.Within(t, "the seconds of the next, with none", nextBreak(), 7.5, 16.5)
	})
}

func TestMarksInTheBreakKeepItWithinItsLimit(t *testing.T) {
	arenatest.PlayInYard(t, arenatest.Setup{Seed: seed(), Round: 8 * time.Second}, func(t *testing.T, a *arenatest.Arena) {
		ada := enter(t, a, "Ada", arenatest.Ordinary, physics.Vec{X: 10, Y: 10})
		bo := enter(t, a, "Bo", arenatest.Ordinary, physics.Vec{X: 10, Y: 20})
		cy := enter(t, a, "Cy", arenatest.Ordinary, physics.Vec{X: 20, Y: 20})
		a.Await("the round's end", time.Minute, func() bool { return a.Rules.Round().Over })
		whistle := time.Now()
		a.Run(time.Second)
		ada.dispute()
		a.Run(6 * time.Second)
		if refusal := ada.mark(); refusal != "" {
			t.Fatal(refusal)
		}
		a.Run(10 * time.Second)
		if got := len(ada.Entries()); got != 1 {
			t.Errorf("two marks of the same last seconds made %d disputes, want 1", got)
		}
		bo.dispute()
		a.Run(17 * time.Second)
		cy.dispute()
		a.Await("the next round", time.Minute, func() bool { return !a.Rules.Round().Over })
		arenatest.Within(t, "the seconds of the break", time.Since(whistle).Seconds(), 39.5, 40.5)
	})
}

func TestMarkInALongPauseIsAboutTheShotBeforeIt(t *testing.T) {
	arenatest.PlayInYard(t, arenatest.Setup{Seed: seed(), Record: t.TempDir()}, func(t *testing.T, a *arenatest.Arena) {
		ada, bo := duel(t, a, arenatest.Ordinary)
		drawn := [2][]*core.Frame{ada.history, bo.history}
		a.Rules.Pause()
		a.Run(35 * time.Second)
		entry := bo.dispute()
		a.Rules.Unpause()
		if a.Until(6*time.Second, func() bool { return bo.isReady(entry.ID) }) {
			t.Fatal("the dispute was offered during the round")
		}
		a.Order("restart")
		m := bo.watch(entry.ID)
		wantWholeHit(t, m, bo)
		wantScreens(t, m, true, true)
		for i, screen := range m.Screens {
			wantDrawn(t, screen, drawn[i], float64(m.Shot.Tick))
		}
	})
}

func TestMarksAreLimited(t *testing.T) {
	arenatest.PlayInYard(t, arenatest.Setup{Seed: seed()}, func(t *testing.T, a *arenatest.Arena) {
		var players []contestant
		for i, name := range []string{"Ada", "Bo", "Cy"} {
			players = append(players, enter(t, a, name, arenatest.Ordinary, physics.Vec{X: 10, Y: 5 + 10*float64(i)}))
			players[i].consent = false
		}
		want := func(who int, refusal string) {
			t.Helper()
			if got := players[who].mark(); got != refusal {
				t.Fatalf("player %d's mark got %q, want %q", who, got, refusal)
			}
		}
		for range 2 {
			for who := range players {
				want(who, "")
			}
			want(0, dispute.RefusedTooSoon)
			a.Run(5 * time.Second)
		}
		want(0, "")
		want(1, "")
		want(2, dispute.RefusedRoomLimit)
		a.Run(5 * time.Second)
		want(0, dispute.RefusedSeatLimit)

		a.Order("restart")
		a.Run(time.Second)
		want(0, "")
		a.Order("restart")
		a.Run(3 * time.Second)
		if got := len(players[0].Entries()); got != 8 {
			t.Errorf("%d disputes are kept, want the newest 8", got)
		}
		players[0].history = players[0].history[:1]
		want(0, dispute.RefusedLate)
	})
}
