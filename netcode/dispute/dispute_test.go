package dispute_test

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	shove "github.com/hindsight/hindsight/examples/shove/game"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/dispute"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/physics"
)

func TestEveryoneWatchesTheRealScreensOnceTheRoundIsOver(t *testing.T) {
	setup := arenatest.Setup{Seed: seed(), Fog: true, Round: 24 * time.Second}
	setup.Server.MaxSpectators = 1
	arenatest.PlayInYard(t, setup, func(t *testing.T, a *arenatest.Arena) {
		cy := enter(t, a, "Cy", lossy, physics.Vec{X: 40, Y: 10}) // behind the wall
		watcher := a.Start(netcode.ClientConfig{Spectate: true}, lossy)
		spectator := follow(t, a.World, match.UsualGame(), watcher.Player)
		ada, bo := duel(t, a, lossy)
		entry := bo.dispute()
		drawn := [2][]*core.Frame{ada.history, bo.history}
		if entry.By != "Bo" || entry.Shooter != "" || entry.Target != "" {
			t.Errorf("during play the dispute is listed as %+v, want only Bo's name", entry)
		}

		a.Run(2 * time.Second)
		if err := cy.fetch(entry.ID).Err; !errors.Is(err, dispute.ErrGone) || a.Rules.Round().Over {
			t.Fatalf("a download during the round gave %v, want a refusal", err)
		}
		a.Await("the round's end", time.Minute, func() bool {
			if cy.isReady(entry.ID) {
				t.Fatal("the dispute was offered during the round")
			}
			return a.Rules.Round().Over
		})

		for _, w := range []*window{cy.window, ada.window, spectator} {
			m := w.watch(entry.ID)
			wantScreens(t, m, true, true)
			if m.Shooter != "Ada" || m.Target != "Bo" || m.Shot == nil || m.Shot.Verdict.ID != bo.Shots[0].Verdict.ID {
				t.Fatalf("got %+v with the shot %+v, want Ada's hit on Bo", m.Entry, m.Shot)
			}
			if m.Truth.Frames(m.Shot.At, 0, 0)[0].Avatar(game.New().Schema, cy.Seat()) == nil {
				t.Error("the truth lacks the player whom the fog hid from both")
			}
			for i, screen := range m.Screens {
				wantDrawn(t, screen, drawn[i], float64(m.Shot.Tick))
			}
		}
	})
}

// wantDrawn checks that around a tick a screen has the very pictures that its client drew.
func wantDrawn(t *testing.T, screen *replay.Recording, drawn []*core.Frame, tick float64) {
	t.Helper()
	compared := 0
	for f := range screen.Drawn() {
		i := slices.IndexFunc(drawn, func(d *core.Frame) bool { return math.Abs(d.Predicted-f.Predicted) < 0.001 })
		if i < 0 || math.Abs(f.Predicted-tick) > 30 {
			continue
		}
		compared++
		same := func(a, b core.Item) bool { return a.ID == b.ID && a.At().Dist(b.At()) < 0.001 }
		if !slices.EqualFunc(f.Items, drawn[i].Items, same) {
			t.Fatalf("on tick %.1f the screen has %v, and the client drew %v", f.Predicted, f.Items, drawn[i].Items)
		}
	}
	if compared < 50 {
		t.Errorf("the screen has %d of the frames from the second around the shot, want 50 or more", compared)
	}
}

// secretsIn lists what is private in a recording.
func secretsIn(r *replay.Recording) (secrets []string) {
	for _, m := range r.Marks() {
		if m.Kind == replay.MarkEvent && m.Event.Kind == game.EventChat {
			secrets = append(secrets, "chat")
		}
	}
	for _, f := range r.Frames(r.Info().Duration, time.Minute, 0) {
		secrets = append(secrets, secretsOn(f)...)
	}
	slices.Sort(secrets)
	return slices.Compact(secrets)
}

func secretsOn(f *core.Frame) (secrets []string) {
	for _, it := range f.Items {
		for i, field := range arena.Schema.Kinds[it.Kind].Fields {
			if field.Name == "coins" && it.Values[i] != 0 {
				secrets = append(secrets, "coins")
			}
		}
	}
	if len(f.Tickets) > 0 {
		secrets = append(secrets, "requests")
	}
	return secrets
}

func TestNoPaneHasChatCoinsOrRequests(t *testing.T) {
	arenatest.PlayInYard(t, arenatest.Setup{Seed: seed()}, func(t *testing.T, a *arenatest.Arena) {
		ada, bo := duel(t, a, arenatest.Ordinary)
		arenatest.Rich(t, a, ada.Player, bo.Player)
		a.Run(4 * time.Second)
		a.Rules.Place(ada.Seat(), physics.Vec{X: 10, Y: 10})
		a.Rules.Place(bo.Seat(), physics.Vec{X: 16, Y: 10})
		a.Run(time.Second)
		ada.Request(game.Chat{Text: "a secret"}.Request())
		shootAt(a, ada, bo)
		if got := secretsOn(ada.frame()); len(got) != 2 || len(bo.Heard()) == 0 {
			t.Fatalf("Ada's own screen has only %v, and Bo heard %q", got, bo.Heard())
		}
		entry := bo.dispute()
		a.Run(time.Second)
		a.Order("restart")
		m := bo.watch(entry.ID)
		wantScreens(t, m, true, true)
		for i, r := range []*replay.Recording{m.Screens[0], m.Truth, m.Screens[1]} {
			if got := secretsIn(r); got != nil {
				t.Errorf("pane %d has %v, want nothing private", i+1, got)
			}
		}
	})
}

func TestScreenLeavesOnlyWithConsentAndMayComeLate(t *testing.T) {
	arenatest.PlayInYard(t, arenatest.Setup{Seed: seed()}, func(t *testing.T, a *arenatest.Arena) {
		ada, bo := duel(t, a, lossy)
		ada.consent = false
		entry := bo.dispute()
		a.Run(12 * time.Second) // by when the window has dropped those frames
		a.Order("restart")
		wantScreens(t, bo.watch(entry.ID), false, true)
		if sent := uploaded(ada); sent > 100 || !ada.Wanted() {
			t.Fatalf("without consent Ada uploaded %.0f bytes, and Wanted is %v", sent, ada.Wanted())
		}
		ada.consent = true
		a.Run(20 * time.Millisecond)
		wantScreens(t, ada.watch(entry.ID), true, true)
	})
}

// uploaded returns the bytes of all of a client's uploads.
func uploaded(c contestant) float64 {
	shares := c.player.Client.Profile().Up
	return shares[slices.IndexFunc(shares, func(s core.Share) bool { return s.Message == "upload" })].Bytes
}

func TestScreenThatNeverComesHoldsNothingUp(t *testing.T) {
	arenatest.PlayInYard(t, arenatest.Setup{Seed: seed()}, func(t *testing.T, a *arenatest.Arena) {
		ada, bo := duel(t, a, arenatest.Ordinary)
		ada.Crash()
		entry := bo.dispute()
		a.Order("restart")
		took := a.Await("the offer", 10*time.Second, func() bool { return bo.isReady(entry.ID) })
		arenatest.Within(t, "the seconds until the offer", took.Seconds(), 0, 8.5)
		wantScreens(t, bo.watch(entry.ID), false, true)
	})
}

func TestScreenIsSentAgainAfterItsConnectionWasLost(t *testing.T) {
	arenatest.PlayInYard(t, arenatest.Setup{Seed: seed()}, func(t *testing.T, a *arenatest.Arena) {
		ada, bo := duel(t, a, arenatest.Ordinary)
		entry := bo.dispute()
		a.Await("Ada's upload to start", 5*time.Second, func() bool { return uploaded(ada) > 500 })
		ada.ChangeAddress()
		a.Await("Ada to resume", 10*time.Second, func() bool { return ada.View.Stats.Resumes > 0 })
		a.Await("her screen to be taken", 20*time.Second, func() bool { return !ada.Wanted() })
		a.Order("restart")
		wantScreens(t, bo.watch(entry.ID), true, true)
	})
}

func TestShooterWhoCouldNotSeeTheTargetIsAskedOnlyAfterTheRound(t *testing.T) {
	arenatest.PlayInYard(t, arenatest.Setup{Seed: seed(), Fog: true}, func(t *testing.T, a *arenatest.Arena) {
		ada := enter(t, a, "Ada", arenatest.Ordinary, physics.Vec{X: 26, Y: 10})
		bo := enter(t, a, "Bo", arenatest.Ordinary, physics.Vec{X: 33, Y: 10}) // in line, behind the wall
		a.Run(3 * time.Second)
		a.Fire(ada.Player, physics.Vec{X: 33, Y: 10})
		entry := bo.dispute()
		if a.Until(12*time.Second, ada.Wanted) {
			t.Fatal("Ada was asked for her screen during the round, and so learnt that her shot came near Bo")
		}
		a.Order("restart")
		m := ada.watch(entry.ID)
		if m.Shooter != "Ada" || m.Target != "Bo" {
			t.Fatalf("the dispute is %+v, want Ada's shot at Bo", m.Entry)
		}
		wantScreens(t, m, true, true)
	})
}

// wantWholeHit checks that a dispute is of the first hit on a player, and that its truth has each tick of its 3.5 s.
func wantWholeHit(t *testing.T, m *dispute.Moment, target contestant) {
	t.Helper()
	if m.Shot == nil || m.Shot.Verdict.ID != target.Shots[0].Verdict.ID {
		t.Fatalf("the dispute has the shot %+v, want the hit", m.Shot)
	}
	info := m.Truth.Info()
	if spanned := int64(math.Round(arena.Ticks(info.Duration))) + 1; info.Ticks != spanned || info.Duration < 2900*time.Millisecond {
		t.Errorf("the truth has %d of the %d ticks of %v, want all of about 3.5 s", info.Ticks, spanned, info.Duration)
	}
}

func TestTruthIsWholeAndRepeatsWhateverBecomesOfTheRoundsFile(t *testing.T) {
	noFolder := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(noFolder, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for name, folder := range map[string]string{"a file": t.TempDir(), "no file": "", "a failed disk": noFolder} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			setup := arenatest.Setup{Seed: seed(), Map: arenatest.Map(40, 22), Record: folder}
			var truths [2][]*core.Record
			for run := range truths {
				arenatest.Play(t, setup, func(t *testing.T, a *arenatest.Arena) {
					a.Run(15 * time.Second) // so that the oldest ticks have gone
					_, bo := duel(t, a, arenatest.Ordinary)
					a.Run(4 * time.Second)
					entry := bo.dispute()
					a.Order("restart")
					m := bo.watch(entry.ID)
					wantWholeHit(t, m, bo)
					truths[run] = slices.Collect(m.Truth.Records())
				})
			}
			same := func(a, b *core.Record) bool { return reflect.DeepEqual(a.State, b.State) }
			if !slices.EqualFunc(truths[0], truths[1], same) {
				t.Errorf("two runs of seed %d have different truths", setup.Seed)
			}
		})
	}
}

func TestServerThatSharesNothingTakesNoMarkAndNoScreen(t *testing.T) {
	secretive := shove.Definition()
	secretive.Sharing = host.Sharing{}
	cases := map[string]struct {
		definition host.Game
		options    host.Options
	}{
		dispute.RefusedNotShared:   {shove.Definition(), host.Options{NoSharing: true}},
		dispute.RefusedNotRecorded: {shove.Definition(), host.Options{NoRecording: true}},
		dispute.RefusedSecret:      {secretive, host.Options{}},
	}
	for want, c := range cases {
		playExample(t, c.definition, c.options, func(t *testing.T, w *window) {
			if got := w.mark(); got != want {
				t.Errorf("the mark got %q, want %q", got, want)
			}
			if w.world.Until(2*time.Second, func() bool { return w.Wanted() || len(w.Entries()) > 0 }) {
				t.Errorf("although %s, it lists a dispute or asks for a screen", want)
			}
		})
	}
}
