package dispute_test

import (
	"cmp"
	"testing"
	"testing/synctest"
	"time"

	ledge "github.com/hindsight/hindsight/examples/ledge/game"
	shove "github.com/hindsight/hindsight/examples/shove/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
)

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
