package server_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/forge"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
)

func TestFloodOfRequestsClosesTheConnection(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		liar, _ := lie(t, a)
		for id := range uint64(5000) {
			liar.Request(netcode.Request{ID: id + 1, Kind: game.RequestBuy})
		}
		closedWith(t, a, liar, core.ErrFlood)
	})
}

func TestFloodOfResumesIsCutShort(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		liar, _ := lie(t, a)
		seated := 0
		for range 40 {
			again := forge.Lie(a.World, "Liar", link.Config{})
			again.Token = liar.Token
			a.Run(25 * ms)
			if again.Seat != 0 {
				seated++
			} else {
				closedWith(t, a, again, core.ErrFlood)
			}
		}
		if seated < 10 || seated > 13 {
			t.Errorf("%d of 40 resumes in a second were taken", seated)
		}
	})
}

func TestGuessedTokenGetsASeatOfItsOwn(t *testing.T) {
	play(t, setup{Bots: 2}, func(t *testing.T, a *arena) {
		tokens := nettest.Tokens{}
		ada := a.Start(netcode.ClientConfig{Name: "Ada", Tokens: tokens}, ordinary)
		a.Run(1500 * ms)
		undisturbed(t, ada)
		var nearly netcode.Token
		for _, nearly = range tokens {
			nearly[15] ^= 1
		}
		taken := []schema.Seat{a.Room.Players()[0].Seat, a.Room.Players()[1].Seat}
		for _, guess := range []netcode.Token{{}, nearly} { // a bot's seat has no token, which is not the same as zero
			liar := forge.Lie(a.World, "Ada", link.Config{})
			liar.Token = guess
			a.Run(500 * ms)
			if liar.Seat == 0 || slices.Contains(taken, liar.Seat) {
				t.Errorf("the guess got seat %d, and %v were taken", liar.Seat, taken)
			}
		}
	})
}

func TestReplayedTamperedOversizeAndRandomPacketsDoNothing(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		bob := a.EnterAt("Bob", vec(13, 10))
		var seen [][]byte // by an eavesdropper who can also forge Ada's address
		ada := a.Arrive("Ada")
		ada.Tap = func(_ link.Direction, packet []byte) bool {
			seen = append(seen, slices.Clone(packet))
			return true
		}
		a.Await("joining", time.Second, ada.Live)
		a.Rules.Place(ada.Seat(), vec(10, 10))
		a.Earn(ada.Seat(), bob.Seat(), 2)
		ada.Outcome(ada.Ask(game.RequestGive, int32(bob.Seat())))
		ada.Shoot(vec(10, 0))
		a.Run(time.Second)
		ada.Tap = nil
		undisturbed(t, ada)
		undisturbed(t, bob)

		dice, stranger := rand.NewChaCha8([32]byte{}), a.Plug(link.Config{})
		for i, packet := range seen {
			tampered, random := slices.Clone(packet), make([]byte, dice.Uint64()%1300)
			tampered[dice.Uint64()%uint64(len(packet))] ^= 1 << (i % 8)
			_, _ = dice.Read(random) // never fails
			for _, p := range [][]byte{
				packet,
				tampered,
				packet[:i%len(packet)],
				append(packet, make([]byte, 1500)...),
				random,
				append(packet[:5:5], random...),
			} {
				ada.Send(p)
				stranger.Send(p)
				ada.Link.Send(time.Now(), link.Down, link.Packet{Data: p})
			}
			a.Run(2 * ms)
		}
		a.Run(6 * time.Second)
		equal(t, "coins given", a.Coins(bob.Seat()), 1)
		equal(t, "ammunition", ada.Scene.Me().Ammo, game.MaxAmmo-1)
		equal(t, "seats", len(a.Room.Players()), 2)
		equal(t, "connections", a.Server.Connections(), 2)
		if stranger.BytesDown > 200 {
			t.Errorf("the stranger was sent %d bytes", stranger.BytesDown)
		}
	})
}

func TestFloodOfPacketsDisturbsNobody(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		liar, _ := lie(t, a)
		a.Each = func() {
			for range 10 {
				liar.Inputs(forge.Input{Tick: liar.Tick + 2})
			}
		}
		before, up := liar.BytesDown, liar.BytesUp
		a.Run(time.Second)
		if flood := liar.BytesUp - up; flood < 100_000 {
			t.Errorf("the flood was %d bytes, want ten times what it may draw", flood)
		}
		if sent := liar.BytesDown - before; sent > 10_000 {
			t.Errorf("the flood drew %d bytes from the server in a second", sent)
		}
	})
}

func TestFloodOfHandshakesIsBoundedAndLetsPlayersResume(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		ada, bob := a.Pair()
		a.Run(500 * ms)
		undisturbed(t, bob)
		for range 20 {
			forge.Flood(a.World, 40)
		}
		most := 0
		a.Each = func() { most = max(most, a.Server.Connections()) }
		a.Run(time.Second)
		ada.ChangeAddress()
		a.Await("a resume", 2*time.Second, func() bool { return ada.Client.Stats().Resumes == 1 })
		if most < 200 || most > 512+3 {
			t.Errorf("the server held %d connections", most)
		}
	})
}

func TestClientThatNeverReadsIsClosedWhenItsBacklogIsFull(t *testing.T) {
	play(t, setup{}, func(t *testing.T, a *arena) {
		liar, _ := lie(t, a)
		liar.Deaf = true
		// Left to the arena's own events, the backlog would take an hour to fill.
		for queued := 0; queued < 800<<10; queued += 100 * 100 {
			for range 100 {
				_ = a.Room.Tell(netcode.Event{Kind: game.EventGift, Among: schema.GroupOf(liar.Seat), Data: strings.Repeat("x", 90)})
			}
			a.Run(17 * ms)
		}
		liar.Deaf = false
		closedWith(t, a, liar, core.ErrBacklog)
		a.Run(3 * time.Second)
		equal(t, "connections", a.Server.Connections(), 1)
	})
}
