package dispute_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	shove "github.com/hindsight/hindsight/examples/shove/game"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/dispute"
	"github.com/hindsight/hindsight/netcode/internal/forge"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/words"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// forgeScreen returns a screen of the last 3 s of some frames, each of which is changed first.
func forgeScreen(t testing.TB, of *core.Game, frames []*core.Frame, change func(*core.Frame)) []byte {
	t.Helper()
	var forged []*core.Frame
	for _, f := range frames[max(len(frames)-180, 0):] {
		changed := &core.Frame{View: f.View, At: f.At}
		change(changed)
		forged = append(forged, changed)
	}
	var data bytes.Buffer
	if err := replay.SaveScreen(&data, of, forged); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

// upload sends bytes as a seat's screen, and waits until the server has had them.
func (c contestant) upload(id uint64, seat schema.Seat, data []byte) {
	c.t.Helper()
	player := c.player.Client
	if err := player.Upload(core.Transfer{Kind: dispute.UploadScreen, Tag: id, Data: append([]byte{byte(seat)}, data...)}); err != nil {
		c.t.Fatal(err)
	}
	c.world.Await("the upload", time.Minute, func() bool { return !player.Uploading(dispute.UploadScreen) })
	c.world.Run(300 * time.Millisecond)
}

// withForgery has Bo dispute Ada's hit, and returns what he is shown after her modified client has answered.
func withForgery(t *testing.T, a *arenatest.Arena, answer func(ada, bo contestant, id uint64)) *dispute.Moment {
	ada, bo := duel(t, a, arenatest.Ordinary)
	ada.consent = false
	entry := bo.dispute()
	a.Await("Ada to be asked", 5*time.Second, ada.Wanted)
	a.Run(300 * time.Millisecond)
	answer(ada, bo, entry.ID)
	a.Order("restart")
	m := bo.watch(entry.ID)
	if m.Shot == nil || m.Shot.Verdict.Why() != core.WhyHit || !ada.Live() {
		t.Fatalf("the shot is %+v, and Ada's being live is %v; want her hit, and her still playing", m.Shot, ada.Live())
	}
	return m
}

func TestUnsoundScreenIsLeftOut(t *testing.T) {
	unchanged := func(*core.Frame) {}
	forgeries := map[string]func(t *testing.T, frames []*core.Frame) []byte{
		"noise": func(*testing.T, []*core.Frame) []byte { return bytes.Repeat([]byte("HSB\xff"), 500) },
		"cut short": func(t *testing.T, frames []*core.Frame) []byte {
			data := forgeScreen(t, arena, frames, unchanged)
			return data[:len(data)-50]
		},
		"one wrong bit": func(t *testing.T, frames []*core.Frame) []byte {
			data := forgeScreen(t, arena, frames, unchanged)
			data[len(data)-200] ^= 1
			return data
		},
		"of another seat": func(t *testing.T, frames []*core.Frame) []byte {
			return forgeScreen(t, arena, frames, func(f *core.Frame) { f.Status.Seat++ })
		},
		"of another time": func(t *testing.T, frames []*core.Frame) []byte {
			return forgeScreen(t, arena, frames, func(f *core.Frame) { f.Predicted += 6000 })
		},
		"of another game": func(t *testing.T, frames []*core.Frame) []byte {
			return forgeScreen(t, shove.Definition().Game, frames, func(f *core.Frame) { f.Items, f.Shots = nil, nil })
		},
		"hours long": func(t *testing.T, frames []*core.Frame) []byte {
			return forgeScreen(t, arena, frames, func(f *core.Frame) { f.At *= 3600 })
		},
		"small, but huge when unpacked": func(t *testing.T, frames []*core.Frame) []byte {
			events := make([]core.Event, 2000)
			return forgeScreen(t, arena, frames, func(f *core.Frame) { f.Events = events })
		},
	}
	for name, forgery := range forgeries {
		t.Run(name, func(t *testing.T) {
			arenatest.PlayInYard(t, arenatest.Setup{Seed: seed()}, func(t *testing.T, a *arenatest.Arena) {
				m := withForgery(t, a, func(ada, _ contestant, id uint64) {
					frames := ada.history
					ada.upload(id, ada.Seat(), forgery(t, frames))
					ada.upload(id, ada.Seat(), forgeScreen(t, arena, frames, unchanged)) // there is no second try
				})
				wantScreens(t, m, false, true)
			})
		})
	}
}

func TestNobodyCanSendAnothersScreen(t *testing.T) {
	arenatest.PlayInYard(t, arenatest.Setup{Seed: seed()}, func(t *testing.T, a *arenatest.Arena) {
		m := withForgery(t, a, func(ada, bo contestant, id uint64) {
			screen := forgeScreen(t, arena, ada.history, func(*core.Frame) {})
			a.Await("Bo's own screen to be taken", 5*time.Second, func() bool { return !bo.Wanted() })
			bo.upload(id, ada.Seat(), screen)
			bo.upload(id, 200, screen)
		})
		wantScreens(t, m, false, true)
	})
}

func TestLyingScreenIsShownButCarriesNoWordsAndNoVerdict(t *testing.T) {
	const lie = "Bo cheats"
	arenatest.PlayInYard(t, arenatest.Setup{Seed: seed()}, func(t *testing.T, a *arenatest.Arena) {
		m := withForgery(t, a, func(ada, _ contestant, id uint64) {
			shot := ada.frame().Shots[0]
			judged := *shot.Verdict
			judged.Refusal = lie
			shot.Verdict = &judged
			shots := []core.Shot{shot, {Tick: shot.Tick + 1, Verdict: &core.Verdict{Shooter: 2, Tick: shot.Tick + 1, Ruling: lie}}}
			players := []core.Player{{Seat: 2, Name: lie}}
			ada.upload(id, ada.Seat(), forgeScreen(t, arena, ada.history, func(f *core.Frame) {
				f.Shots = shots
				f.Players = players
				f.Events = []core.Event{{Kind: game.EventChat, Data: lie}, {Kind: game.EventJoined, Data: lie}, {Kind: 250, Data: lie}}
				f.Tickets = []core.Ticket{{Refusal: lie}}
				f.Status.Room = lie
				f.Status.Err = errors.New(lie)
			}))
		})
		wantScreens(t, m, true, true)
		for f := range m.Screens[0].Drawn() {
			text := fmt.Sprint(f.View, m.Screens[0].Info().Seats, m.Screens[0].Info().Room)
			for _, shot := range f.Shots {
				text += fmt.Sprint(*shot.Verdict)
			}
			if strings.Contains(text, lie) || len(f.Shots) != 1 {
				t.Fatalf("the screen has the lie, or not the one real shot: %s", text)
			}
		}
	})
}

func TestFragmentBeyondTheLimitsEndsTheConnection(t *testing.T) {
	fragments := map[string]protocol.Fragment{
		"too large":    {Size: core.MaxUpload + 1, Data: []byte{1}},
		"out of order": {Size: 9, Offset: 4, Data: []byte{1}},
	}
	arenatest.PlayInYard(t, arenatest.Setup{Seed: seed()}, func(t *testing.T, a *arenatest.Arena) {
		for name, f := range fragments {
			liar := forge.Lie(a.World, name, link.Config{})
			a.Run(time.Second)
			liar.WriteBulk(protocol.Forge(protocol.TypeUpload, f.Code))
			a.Run(2 * time.Second)
			if err := liar.Closed(); !errors.Is(err, core.ErrMalformed) {
				t.Errorf("after a fragment that is %s the connection has %v, want it closed as malformed", name, err)
			}
		}
	})
}

func TestFloodOfFetchesGetsFewAnswers(t *testing.T) {
	arenatest.PlayInYard(t, arenatest.Setup{Seed: seed()}, func(t *testing.T, a *arenatest.Arena) {
		p := a.Enter("Ada", arenatest.Ordinary)
		answers := 0
		for range 100 {
			_ = p.Client.Upload(core.Transfer{Kind: dispute.UploadFetch, Data: []byte{0}}) // the answers show that it worked
			a.Run(50 * time.Millisecond)
			if _, size := p.Client.Collect(dispute.MomentKind); size > 0 {
				answers++
			}
		}
		arenatest.Within(t, "the answers to 100 fetches in 5 s", float64(answers), 4, 7)
	})
}

func TestOneSpectatorsFetchesDoNotHoldUpAnothers(t *testing.T) {
	setup := arenatest.Setup{Seed: seed()}
	setup.Server.MaxSpectators = 2
	arenatest.PlayInYard(t, setup, func(t *testing.T, a *arenatest.Arena) {
		eager := a.Start(netcode.ClientConfig{Spectate: true}, arenatest.Ordinary)
		calm := a.Start(netcode.ClientConfig{Spectate: true}, arenatest.Ordinary)
		a.Run(2 * time.Second)
		answers := map[*arenatest.Player]int{}
		for i := range 600 {
			for p, asks := range map[*arenatest.Player]bool{eager: true, calm: i%50 == 0} {
				if asks {
					_ = p.Client.Upload(core.Transfer{Kind: dispute.UploadFetch, Data: []byte{0}}) // the answers show that it worked
				}
				if _, size := p.Client.Collect(dispute.MomentKind); size > 0 {
					answers[p]++
				}
			}
			a.Run(50 * time.Millisecond)
		}
		if answers[calm] != 12 || answers[eager] > 20 {
			t.Errorf("in 30 s, 12 fetches got %d answers and 600 got %d; want 12, and at most 20", answers[calm], answers[eager])
		}
	})
}

func FuzzWhatComesOverTheWire(f *testing.F) {
	frame := func(at time.Duration) *core.Frame {
		return &core.Frame{At: at, View: core.View{Status: core.Status{Seat: 1}, Items: []core.Item{{ID: 1}}}}
	}
	sound := forgeScreen(f, arena, []*core.Frame{frame(0), frame(time.Second)}, func(*core.Frame) {})
	var truth bytes.Buffer
	err := replay.SaveRecords(&truth, replay.Meta{Game: arena, Geometry: &core.Geometry{}}, []*core.Record{{State: schema.State{Tick: 1}}})
	moment := dispute.WriteMoment(truth.Bytes(), sound)
	_, checkErr := dispute.CheckScreen(sound, arena)
	_, openErr := dispute.OpenMoment(moment, arena)
	if err = errors.Join(err, checkErr, openErr); err != nil {
		f.Fatalf("a seed is not sound: %v", err)
	}
	f.Add(sound)
	f.Add(moment)
	f.Add(dispute.WriteNotice(dispute.Entry{ID: 7, By: "Ada\x1b[2J", Round: 2, Ready: true, Shooter: "Bo"}))
	f.Fuzz(func(t *testing.T, data []byte) {
		if screen, err := replay.ReadScreen(data, arena); err == nil && len(slices.Collect(screen.Drawn())) == 0 {
			t.Error("a screen without frames was taken")
		}
		if passed, err := dispute.CheckScreen(data, arena); err == nil {
			if _, err := replay.ReadScreen(passed, arena); err != nil {
				t.Errorf("the server passes on a screen that cannot be read: %v", err)
			}
		}
		if m, err := dispute.OpenMoment(data, arena); err == nil && m.Truth == nil {
			t.Error("a moment without a truth was taken")
		}
		entries, _ := dispute.ReadNotice(data)
		for _, e := range entries {
			if strings.ContainsFunc(e.By+e.Shooter+e.Target, func(r rune) bool { return !words.Harmless(r) }) {
				t.Errorf("the entry %+v is not safe to show", e)
			}
		}
	})
}
