package host_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

func glob(t *testing.T, parts ...string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(parts...))
	check(t, err)
	return paths
}

// factsIn lists what a recording gives away, by seat.
func factsIn(r *replay.Recording) string {
	facts := map[string]bool{}
	note := func(given bool, fact string, seat schema.Seat) {
		if given {
			facts[fmt.Sprint(fact, seat)] = true
		}
	}
	for rec := range r.Records() {
		for e, w := range walkers.All(&rec.State) {
			note(w.Card != 0, "card", e.Owner)
			note(w.Hiding.On(), "hiding", e.Owner)
		}
		for _, seat := range rec.Seats {
			note(seat.Input != schema.Input{}, "input", seat.Seat)
		}
		for _, shot := range rec.Shots {
			note(true, "shot", shot.Verdict.Shooter)
		}
		for range said.All(rec.Events) {
			facts["text"] = true
		}
		for _, b := range rang.All(rec.Events) {
			facts[fmt.Sprint("bell", b.Rings)] = true
		}
	}
	return strings.Join(slices.Sorted(maps.Keys(facts)), " ")
}

// hideAndShoot takes a second.
func (m *match) hideAndShoot(p *nettest.Player) {
	p.Input = def.Pack(controls{Hide: true})
	m.Run(400 * time.Millisecond)
	p.Input = def.Pack(controls{Hide: true, Fire: true})
	m.Run(100 * time.Millisecond)
	p.Input = def.Pack(controls{Hide: true})
	m.Run(500 * time.Millisecond)
}

// keepSecrets has Ada, in seat 1, speak while Bo, in seat 2, hides and shoots.
func (m *match) keepSecrets() (ada, bo *nettest.Player) {
	ada, bo = m.enter("Ada"), m.enter("Bo")
	_, err := say.Send(ada.Client, line{"among ourselves"})
	check(m.t, err)
	m.hideAndShoot(bo)
	return ada, bo
}

// wantSeatedThroughout fails unless a copy starts at its reader's first tick, which was after another.
func wantSeatedThroughout(t *testing.T, r *replay.Recording, seat schema.Seat, after float64) {
	t.Helper()
	for rec := range r.Records() {
		if rec.Seat(seat) == nil || float64(rec.State.Tick) <= after {
			t.Fatalf("the copy has tick %d, with the seats %+v; want only those of seat %d after %.0f", rec.State.Tick, rec.Seats, seat, after)
		}
	}
}

func TestByDefaultACopyHasOnlyWhatItsReaderWasSent(t *testing.T) {
	play(t, plainGame(), host.Options{}, func(t *testing.T, m *match) {
		ada, bo := m.keepSecrets()
		first, second := host.AskForRound(ada.Client), host.AskForRound(bo.Client)
		m.Await("both downloads", time.Minute, func() bool { return first.Poll(ada.View) && second.Poll(bo.View) })
		paths, _ := m.finished()
		own, err := replay.Open(paths[0])
		check(t, err)
		defer own.Close()
		for _, c := range []struct {
			whose string
			copy  *replay.Recording
			want  string
		}{
			{"the server's", own, "bell1 bell2 card1 card2 hiding2 input2 shot2 text"},
			{"Ada's", read(t, first.Data), "bell1 card1"},
			{"Bo's", read(t, second.Data), "bell1 card2 hiding2 shot2"},
		} {
			if got := factsIn(c.copy); got != c.want {
				t.Errorf("%s recording has %q, want %q", c.whose, got, c.want)
			}
		}
	})
}

func TestCopyLacksWhatAnEarlierHolderOfTheSeatSaw(t *testing.T) {
	play(t, plainGame(), host.Options{}, func(t *testing.T, m *match) {
		_, bo := m.keepSecrets()
		seat := bo.View.Status.Seat
		var vacated float64
		replace := func() {
			vacated = bo.View.Interpolated
			_, err := m.Server.Obey("kick", "Bo")
			check(t, err)
			m.Run(100 * time.Millisecond)
			bo = m.enter("Bo")
		}
		replace()
		for bo.View.Status.Seat != seat { // seat numbers go round
			replace()
		}
		r := m.download(bo)
		if got := factsIn(r); got != "card2" {
			t.Errorf("the newcomer's copy has %q, want no more than their own card", got)
		}
		wantSeatedThroughout(t, r, seat, vacated)
	})
}

func TestNewcomersCopyLacksWhatALonePlayerDidBeforeTheyCame(t *testing.T) {
	play(t, plainGame(), host.Options{}, func(t *testing.T, m *match) {
		bo := m.enter("Bo")
		m.hideAndShoot(bo)
		before := bo.View.Interpolated
		ada := m.enter("Ada")
		m.hideAndShoot(bo)
		r := m.download(ada)
		if got := factsIn(r); got != "card2" {
			t.Errorf("Ada's copy has %q, want no more than her own card", got)
		}
		wantSeatedThroughout(t, r, 2, before)
	})
}

func TestPartnersCopyStartsWhenTheySatDown(t *testing.T) {
	play(t, plainGame(), host.Options{}, func(t *testing.T, m *match) {
		bo := m.enter("Bo")
		m.hideAndShoot(bo)
		before := bo.View.Interpolated
		check(t, bo.Client.AddPartner("Cy", ""))
		m.Await("the second seat", 5*time.Second, func() bool { return bo.View.Status.Partner != 0 })
		m.Run(time.Second)
		d := host.AskForRound(bo.Client.Partner())
		m.Await("the download", time.Minute, func() bool { return d.Poll(bo.Client.Partner().Render(time.Now())) })
		check(t, d.Err)
		r := read(t, d.Data)
		if got := factsIn(r); got != "card2" {
			t.Errorf("the partner's copy has %q, want no more than their own card", got)
		}
		wantSeatedThroughout(t, r, 2, before)
	})
}

func TestSomeoneWithoutASeatGetsACopyOnlyOfAGameThatReveals(t *testing.T) {
	for _, reveal := range []bool{false, true} {
		game := plainGame()
		game.Sharing.Reveal = reveal
		published := false
		publish := func(*replay.Archive) string {
			published = true
			return "http://127.0.0.1/"
		}
		play(t, game, host.Options{Publish: publish}, func(t *testing.T, m *match) {
			bo := m.enter("Bo")
			m.hideAndShoot(bo)
			m.download(bo)
			paths, _ := m.finished()
			data, err := game.SharedCopy(paths[0], "", 1<<20)
			if published != reveal || (err == nil) != reveal || (data != nil) != reveal {
				t.Errorf("with Reveal %t the archive is published: %t, and the copy has %d bytes: %v", reveal, published, len(data), err)
			}
		})
	}
}

func TestPrivateFieldThatNoKindHasIsRefused(t *testing.T) {
	game := plainGame()
	game.Sharing = host.Sharing{Reveal: true, PrivateFields: []string{"steps", "Card"}}
	_, starting := host.Config(game, host.Options{})
	_, copying := game.SharedCopy("any.replay", "", 1<<20)
	for _, err := range []error{starting, copying} {
		if err == nil || !strings.Contains(err.Error(), `"Card"`) || !strings.Contains(err.Error(), "card, ") {
			t.Errorf("got %v, want an error that names Card and lists card", err)
		}
	}
}

func TestRevealedCopyIsWholeButWaitsForItsSecretsToGoStale(t *testing.T) {
	game := plainGame()
	game.Sharing = host.Sharing{Reveal: true, Delay: 5 * time.Second}
	play(t, game, host.Options{}, func(t *testing.T, m *match) {
		ada, _ := m.keepSecrets()
		m.Run(10 * time.Second)
		d := host.AskForRound(ada.Client)
		m.Run(4500 * time.Millisecond)
		if paths, _ := m.finished(); len(paths) > 0 || d.Poll(ada.View) {
			t.Errorf("before the delay has passed, the page has %q, and the download has %d bytes; want nothing", paths, len(d.Data))
		}
		m.Await("the download", 2*time.Second, func() bool { return d.Poll(ada.View) })
		check(t, d.Err)
		const want = "bell1 card1 card2 hiding2 input2 shot2"
		if got := factsIn(read(t, d.Data)); got != want {
			t.Errorf("the copy has %q, want %q", got, want)
		}
	})
}

func TestMatchWithoutRoundsIsRecordedInParts(t *testing.T) {
	play(t, plainGame(), host.Options{}, func(t *testing.T, m *match) {
		ada := m.enter("Ada")
		ada.FrameRate = 5
		m.Run(3*time.Minute + 20*time.Second)
		asked := m.download(ada).Info()
		_, infos := m.finished()
		var lengths []time.Duration
		for _, info := range infos {
			lengths = append(lengths, info.Duration.Round(5*time.Second))
		}
		slices.Sort(lengths)
		if want := []time.Duration{20 * time.Second, 3 * time.Minute}; !slices.Equal(lengths, want) || asked.Round != 2 {
			t.Errorf("the parts last %v, and part %d was downloaded; want %v, and the second", lengths, asked.Round, want)
		}
	})
}

func TestDownloadJustAfterACutHasWhatCameBeforeIt(t *testing.T) {
	play(t, plainGame(), host.Options{}, func(t *testing.T, m *match) {
		ada, bo := m.keepSecrets()
		m.Run(15 * time.Second)
		m.download(ada)
		late := m.enter("Late")
		m.Run(2 * time.Second)
		r := m.download(bo)
		if got := factsIn(r); r.Info().Round != 1 || !strings.Contains(got, "shot2") {
			t.Errorf("Bo got part %d with %q, want the first, with his shot", r.Info().Round, got)
		}
		if got := m.download(late).Info().Round; got != 2 {
			t.Errorf("someone who came after the cut got part %d, want the second", got)
		}
		m.Run(3 * time.Second)
		if got := m.download(bo).Info().Round; got != 2 {
			t.Errorf("Bo next got part %d, want the second, which has just ended", got)
		}
	})
}

func TestAskingAgainNeverGivesTheSamePart(t *testing.T) {
	play(t, plainGame(), host.Options{}, func(t *testing.T, m *match) {
		ada := m.enter("Ada")
		m.download(ada)
		m.Run(2 * time.Second)
		if got := m.download(ada).Info().Round; got != 2 {
			t.Errorf("the second download is of part %d, want 2", got)
		}
	})
}

func TestRoundCanBeDownloadedOnlyOnceItIsOver(t *testing.T) {
	round := &host.Round{Number: 1}
	play(t, gameOfRounds(round), host.Options{}, func(t *testing.T, m *match) {
		ada := m.enter("Ada")
		m.Run(time.Second)
		if d := m.ask(ada); d.Err == nil || !strings.Contains(d.Err.Error(), "only once it is over") {
			t.Errorf("in mid-round the download ends with %v, want a refusal", d.Err)
		}
		round.Over = true
		m.Run(time.Second)
		if got := m.download(ada).Info().Round; got != 1 {
			t.Errorf("round %d was downloaded, want 1", got)
		}
	})
}
