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
		for range said.All(rec.Events) {
			facts["text"] = true
		}
		for _, b := range rang.All(rec.Events) {
			facts[fmt.Sprint("bell", b.Rings)] = true
		}
	}
	return strings.Join(slices.Sorted(maps.Keys(facts)), " ")
}

// keepSecrets has Ada, in seat 1, speak while Bo, in seat 2, hides.
func (m *match) keepSecrets() (ada, bo *nettest.Player) {
	ada, bo = m.enter("Ada"), m.enter("Bo")
	bo.Input = def.Pack(controls{Hide: true})
	_, err := say.Send(ada.Client, line{"among ourselves"})
	check(m.t, err)
	m.Run(time.Second)
	return ada, bo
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
		forPage, err := m.game.SharedCopy(paths[0], "", 1<<20)
		check(t, err)
		for _, c := range []struct {
			whose string
			copy  *replay.Recording
			want  string
		}{
			{"the server's", own, "bell1 bell2 card1 card2 hiding2 input2 text"},
			{"Ada's", read(t, first.Data), "bell1 card1"},
			{"Bo's", read(t, second.Data), "bell1 card2 hiding2"},
			{"the page's", read(t, forPage), "bell1"},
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
		replace := func() {
			_, err := m.Server.Obey("kick", "Bo")
			check(t, err)
			m.Run(100 * time.Millisecond)
			bo = m.enter("Bo")
		}
		replace()
		for bo.View.Status.Seat != seat { // seat numbers go round
			replace()
		}
		if got := factsIn(m.download(bo)); got != "bell1 card2" {
			t.Errorf("the newcomer's copy has %q, want no more than the bell and their own card", got)
		}
	})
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
		const want = "bell1 card1 card2 hiding2 input2"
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
