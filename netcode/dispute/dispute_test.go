package dispute_test

import (
	"cmp"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	ledge "github.com/hindsight/hindsight/examples/ledge/game"
	shove "github.com/hindsight/hindsight/examples/shove/game"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/dispute"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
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
					a.Run(15 * time.Second) // so that the oldest chunks have gone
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

func TestUploadLeavesRoomForInputsOnANarrowLink(t *testing.T) {
	for _, over := range []string{"rtt=100ms,rate=128kbit", "rtt=40ms,rate=96kbit", "rtt=100ms,rate=64kbit", "mobile"} {
		t.Run(over, func(t *testing.T) { uploadWhilePlaying(t, over) })
	}
}

func uploadWhilePlaying(t *testing.T, over string) {
	arenatest.PlayInYard(t, arenatest.Setup{Seed: seed()}, func(t *testing.T, a *arenatest.Arena) {
		ada := enter(t, a, "Ada", over, physics.Vec{X: 10, Y: 10})
		ada.Pilot = match.Pilot(1)
		a.Run(5 * time.Second)
		lateDuring := func(play func()) float64 {
			before := ada.View.Stats
			play()
			after := ada.View.Stats
			return arenatest.Percent(int(after.InputsMissed-before.InputsMissed), int(after.Inputs-before.Inputs))
		}
		usual := lateDuring(func() { a.Run(5 * time.Second) })
		late := lateDuring(func() {
			if err := ada.player.Client.Upload(core.Transfer{Kind: 6, Data: make([]byte, 24<<10)}); err != nil {
				t.Fatal(err)
			}
			took := a.Await("the upload", time.Minute, func() bool { return !ada.player.Client.Uploading(6) })
			arenatest.Within(t, "the seconds for 24 kB on "+over, took.Seconds(), 3.8, 60)
		})
		t.Logf("without an upload %.1f%% of inputs were late", usual)
		arenatest.Within(t, "the percentage of late inputs", late, 0, usual+2)
	})
}

// playExample runs a story in an example, which has no code for disputes.
func playExample(t *testing.T, definition host.Game, options host.Options, story func(*testing.T, *window)) {
	synctest.Test(t, func(t *testing.T) {
		config, err := host.Config(definition, options)
		if err != nil {
			t.Fatal(err)
		}
		world := nettest.New(t, seed(), config)
		p := world.Join(netcode.ClientConfig{Name: "Ada"}, link.Config{})
		world.Await("Ada to play", 5*time.Second, p.Live)
		w := follow(t, world, definition, p)
		world.Run(3 * time.Second)
		story(t, w)
	})
}

func TestGameWithoutRoundsShowsADisputeAfterItsDelay(t *testing.T) {
	playExample(t, shove.Definition(), host.Options{Bots: 2}, func(t *testing.T, w *window) {
		entry := w.dispute()
		w.world.Await("the offer", 10*time.Second, func() bool { return w.isReady(entry.ID) })
		offered := w.frame().Interpolated
		m := w.watch(entry.ID)
		age := shove.Definition().Game.Duration(offered - m.Truth.TickAt(time.Hour))
		arenatest.Within(t, "the seconds from the dispute's last tick to its offer", age.Seconds(), 4.9, 5.5)
		if cmp.Or(m.Screens[:]...) == nil {
			t.Error("Ada's screen is missing")
		}
	})
}

func TestAnotherGamesSwingCanBeWatchedAfterItsRound(t *testing.T) {
	playExample(t, ledge.Definition(), host.Options{Bots: 4}, func(t *testing.T, w *window) {
		w.world.Await("a bot to swing at Ada", 2*time.Minute, func() bool { return len(w.frame().Shots) > 0 })
		entry := w.dispute()
		w.world.Await("the round's end", 3*time.Minute, func() bool { return w.InBreak() || w.isReady(entry.ID) })
		if !w.InBreak() {
			t.Error("the dispute was offered during the round")
		}
		m := w.watch(entry.ID)
		wantScreens(t, m, false, true)
		if m.Shot == nil || m.Target != "Ada" {
			t.Errorf("got %+v with the shot %v, want a bot's swing at Ada", m.Entry, m.Shot)
		}
	})
}

func TestPartnersScreenComesOverTheSharedConnection(t *testing.T) {
	definition := shove.Definition()
	definition.Game.AllowPartner = true
	playExample(t, definition, host.Options{}, func(t *testing.T, w *window) {
		if err := w.player.Client.AddPartner("Bo", ""); err != nil {
			t.Fatal(err)
		}
		w.world.Run(3 * time.Second)
		partner := definition.Disputes(w.player.Client.Partner())
		if err := partner.Mark(w.frame()); err != nil {
			t.Fatal(err)
		}
		w.world.Await("the dispute", time.Second, func() bool { return len(w.Entries()) > 0 })
		m := w.watch(w.Entries()[0].ID)
		wantScreens(t, m, true, false)
		if got, want := m.Screens[0].Info().Seat, w.frame().Status.Partner; got != want {
			t.Errorf("the screen is of seat %d, want the partner's, %d", got, want)
		}
	})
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

func TestDisputeInAFullRoomIsSmall(t *testing.T) {
	testlength.SkipUnlessLong(t)
	arenatest.PlayParallel(t, arenatest.Setup{Seed: seed(), Fog: true, Bots: 16}, func(t *testing.T, a *arenatest.Arena) {
		p := a.Enter("Ada", "mobile")
		p.Pilot = match.Pilot(1)
		ada := contestant{p, follow(t, a.World, match.UsualGame(), p.Player)}
		a.Run(10 * time.Second)
		entry := ada.dispute()
		a.Await("the ask", 5*time.Second, ada.Wanted)
		took := a.Await("the upload", time.Minute, func() bool { return !ada.Wanted() })
		a.Order("restart")
		ada.watch(entry.ID)
		arenatest.Within(t, "the kB of a screen", uploaded(ada)/1000, 1, 60)
		arenatest.Within(t, "the seconds for its upload", took.Seconds(), 0, 15)
		arenatest.Within(t, "the kB of the download", float64(ada.fetch(entry.ID).Size)/1000, 1, 120)
	})
}
