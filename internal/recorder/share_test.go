package recorder_test

import (
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/recorder"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// mostCoins returns the most that anyone has at the end of a recording.
func mostCoins(t *testing.T, r *replay.Recording) (most int) {
	t.Helper()
	world, err := match.WorldOf(r.Info())
	if err != nil {
		t.Fatal(err)
	}
	var scene game.Scene
	scene.Read(world, 0, frameAt(r, r.Info().Duration, 0).Items)
	for _, score := range scene.Scores {
		most = max(most, score.Coins)
	}
	return most
}

func TestDownloadedRoundLacksChatAndCoinsAndNothingElse(t *testing.T) {
	setup := arenatest.Field()
	setup.Round, setup.Record = 15*time.Second, t.TempDir()
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		ada, bo := a.Enter("Ada", "lan"), a.Enter("Bo", "lan")
		arenatest.Rich(t, a, ada, bo)
		a.AwaitAnswer(ada, game.Give(bo.Seat()))
		a.AwaitAnswer(ada, game.Chat{Text: "before Late comes"}.Request())
		ada.Input = game.Input{Fire: true, Target: vec(20, 10)}.Pack()
		late := a.Enter("Late", "lan")
		a.Await("the result", time.Minute, func() bool { return a.Truth().Round.Over })
		d := recorder.AskForRound(late.Client)
		a.Await("the download", 5*time.Second, func() bool { return d.Poll(late.View) })
		if d.Err != nil {
			t.Fatal(d.Err)
		}

		own, shared := recordingsOf(t, setup.Record, 1)[0], readRecording(t, d.Data)
		secrets := func(r *replay.Recording) []int {
			return []int{len(recordedEvents(r, game.EventChat)), len(recordedEvents(r, game.EventGift)), mostCoins(t, r)}
		}
		if got, want := secrets(own), []int{1, 1, 3}; !slices.Equal(got, want) {
			t.Errorf("the server's own file has the chat, gifts and coins %v, want %v", got, want)
		}
		if got := secrets(shared); slices.Max(got) > 0 || shared.Info().Label != nil {
			t.Errorf("the download has the chat, gifts and coins %v and the label %v, want none", got, shared.Info().Label)
		}
		if got, all := mostCoinsInSteps(shared), mostCoinsInSteps(own); got != 0 || all == 0 {
			t.Errorf("the download's steps have %v coins and the server's %v, want none and some", got, all)
		}
		if got, err := shared.Verify(t.Context(), game.New()); err != nil || got != (replay.Verification{Ticks: own.Info().Ticks}) {
			t.Errorf("verifying the download gives %+v and %v, want every tick and no difference", got, err)
		}
		if got, want := len(shared.Marks()), len(own.Marks())-2; got != want || len(shared.Shots()) == 0 {
			t.Errorf("the download has %d marks and %d shots, want %d marks and some shots", got, len(shared.Shots()), want)
		}
		ownStates := slices.Collect(own.States())
		for i, state := range slices.Collect(shared.States()) {
			differing := 0
			for k, e := range state.Entities {
				for f, value := range e.Fields {
					if value != ownStates[i].Entities[k].Fields[f] && fieldName(e, f) != "coins" {
						differing++
					}
				}
			}
			if differing > 0 {
				t.Fatalf("on tick %d the download differs in %d fields that are not coins, want none", state.Tick, differing)
			}
		}
	})
}

func fieldName(e schema.Entity, field int) string {
	return game.New().Schema.Kinds[e.Kind].Fields[field].Name
}

func TestRerunHoldsNoChatForSomeoneWhoCameLater(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Setup{Seed: 1, Round: 10 * time.Second}, func(t *testing.T, a *arena) {
		ada, bo := a.Enter("Ada", "lan"), a.Enter("Bo", "lan")
		a.Run(3 * time.Second)
		a.AwaitAnswer(ada, game.Chat{Text: "before Late comes"}.Request())
		a.Rules.Kill(bo.Seat(), ada.Seat())
		a.Run(time.Second)
		late := a.Enter("Late", "lan")
		var rerun *match.Rerun
		a.Await("the rerun", time.Minute, func() bool {
			rerun = match.TakeRerun(late.Client)
			return rerun != nil
		})
		if chat := recordedEvents(rerun.Recording, game.EventChat); len(chat) > 0 {
			t.Errorf("the rerun holds the chat %+v, want none", chat)
		}
	})
}
