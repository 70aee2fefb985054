package arena_test

import (
	"log/slog"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/arena"
	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/cmd/client/internal/windowtest"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/tab"
	"github.com/hindsight/hindsight/internal/web/webtest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/invite"
	"github.com/hindsight/hindsight/overlay/shell"
	"github.com/hindsight/hindsight/overlay/widget"
)

// This file has what goes wrong for a page's guest, who must lose nothing by it and always have a way on.

// openGuest opens a server's page, which has not been told of a password.
func openGuest(t *testing.T, change func(*webtest.Setup)) (*browser, *windowtest.Window) {
	b := &browser{t: t}
	return b, windowtest.Open(t, func(o *shell.Options) {
		b.server = webtest.Serve(t, change)
		o.Page = b.page(false)
	})
}

// reload puts a new window in the place of the old, with only what the browser has kept. The old one gets no chance to close.
func (b *browser) reload(w *windowtest.Window) {
	o := shell.Options{Stderr: b.t.Output()}
	o.Client.Log = slog.New(slog.DiscardHandler)
	o.Settings, _ = prefs.Format().Parse(b.ReadSettings())
	o.Page, _ = tab.NewPage(b, w.Env().Page.Server)
	b.t.Cleanup(w.Close)
	var err error
	w.Window.Window, err = shell.NewWindow(b.t.Context(), arena.Game(), o)
	if err != nil {
		b.t.Fatal(err)
	}
	b.t.Cleanup(w.Close)
}

func TestNeitherASecondEnterNorASecondClickCancelsAJoinOrADownload(t *testing.T) {
	b, w := openGuest(t, nil)
	b.stalled.Store(true)
	b.answer(w, tab.Answer{Name: "Ada"})
	w.See("Connecting")
	w.Click("Cancel")
	w.Wait(600 * time.Millisecond)
	w.Press(ebiten.KeyEnter)
	w.See("Connecting")
	w.Click("Cancel")

	w.DoubleClick("Replays")
	w.Press(ebiten.KeyEnter)
	w.See("Asking for the rounds")
	w.Press(ebiten.KeyEscape)
	w.See("Play against bots")
}

func TestSecondHalfOfADoubleClickDoesNothingOnTheNextScreen(t *testing.T) {
	_, w := openGuest(t, nil)
	w.Show(w.Env().Go.Menu())
	w.See("Settings")
	first := time.Now()
	w.Click("Settings")
	press := widget.Input{Mouse: w.Env().UI.Input.Mouse, Pressed: true, Down: true}
	for _, after := range []time.Duration{200 * time.Millisecond, time.Minute} {
		w.Frame(first.Add(after), press)
		if got, want := w.Env().Input.Pressed, after > time.Second; got != want {
			t.Errorf("a press %v after the first reaches the screen: %t, want %t", after, got, want)
		}
	}
}

func TestFailedJoinNamesNeitherAnAddressNorUDPAndCanBeTriedAgain(t *testing.T) {
	b, w := openGuest(t, nil)
	b.refusal = "The server has turned you away: you are banned.\n"
	b.answer(w, tab.Answer{Name: "Ada"})
	w.See("Could not join", "turned you away: you are banned. ")

	b.refusal = ""
	b.stalled.Store(true)
	w.Click("Join again")
	w.See("server does not answer")
	if text := w.Text(); strings.Contains(text, "127.0.0.1") || strings.Contains(text, "UDP") {
		t.Errorf("the page says %q", text)
	}
	b.stalled.Store(false)
	w.Click("Join again")
	w.Playing()
}

func TestReloadKeepsTheTabsOwnNameAndItsMutes(t *testing.T) {
	b, w := openGuest(t, nil)
	b.answer(w, tab.Answer{Name: "Ada"})
	w.Playing()
	friend, err := netcode.Dial(t.Context(), b.server.Addr().String(), netcode.ClientConfig{Game: game.New(), Name: "Bo"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer friend.Close()
	w.See("Bo has joined")
	w.Press(ebiten.KeyEscape)
	w.Click("Match and players", "Players")
	w.Press(ebiten.KeyEnter)
	w.Click("Mute their chat")

	b.Keep("settings", strings.Replace(b.ReadSettings(), "Ada", "Cy", 1)) // as a second tab does
	b.reload(w)
	w.Playing()
	if name := w.Env().Settings.Name; name != "Ada" {
		t.Errorf("after the reload the tab plays as %s, want Ada", name)
	}
	w.Press(ebiten.KeyEscape)
	w.Click("Match and players", "Players")
	w.See("muted")
}

func TestBrowserIsToldWhileARecordingIsOnlyInMemory(t *testing.T) {
	b, w := openGuest(t, nil)
	b.answer(w, tab.Answer{Name: "Ada"})
	w.Playing()
	for _, want := range []int{1, 0} {
		w.Press(ebiten.KeyF9)
		w.Until("the count of unsaved recordings", func() (reached bool) {
			b.with(func() { reached = b.unsaved == want })
			return reached
		})
	}
	if b.Kept(".replay") == "" {
		t.Error("the recording counts as saved, and has not been downloaded")
	}
}

func TestBackLeavesAMatchOnlyWhenItComesTwice(t *testing.T) {
	for name, link := range map[string]string{"by the form": "", "by a link that skips it": "?watch"} {
		t.Run(name, func(t *testing.T) {
			b := &browser{t: t}
			w := windowtest.Open(t, func(o *shell.Options) {
				b.server = webtest.Serve(t, func(s *webtest.Setup) { s.Server.MaxSpectators = 1 })
				o.Page = b.pageAt(link, false)
			})
			if link == "" {
				b.answer(w, tab.Answer{Name: "Ada"})
			}
			w.Until("the match", func() bool { return b.Entry().Screen == tab.MatchScreen })
			match := w.Screen()
			if b.at == 0 {
				t.Fatal("the match is the first entry of the history, so Back would leave the site")
			}
			b.move(-1)
			w.See("once more to leave")
			if w.Screen() != match || b.Entry().Screen != tab.MatchScreen {
				t.Fatalf("one Back has led to %T and %+v, want the match", w.Screen(), b.Entry())
			}
			b.move(-1)
			w.Until("the form", func() bool { return b.question != nil })
		})
	}
}

func TestTabWhoseSeatAnotherHasTakenKeepsTheTokenThatTheyShare(t *testing.T) {
	b, w := openGuest(t, nil)
	b.answer(w, tab.Answer{Name: "Ada"})
	seat := w.Playing().History.Last().Status.Seat
	config := netcode.ClientConfig{Game: game.New(), Name: "Ada", Tokens: &tab.Tokens{Browser: b}}
	other, err := netcode.Dial(t.Context(), b.server.Addr().String(), config, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer other.Close()
	w.See("Join again")
	w.Click("Join again")
	if got := w.Playing().History.Last().Status.Seat; got != seat {
		t.Errorf("the first tab comes back to seat %d, want %d", got, seat)
	}
}

func TestPasswordThatTheHostHasAddedSinceThePageLoadedWorks(t *testing.T) {
	b, w := openGuest(t, func(s *webtest.Setup) { s.Server.Password = "open sesame" })
	b.answer(w, tab.Answer{Menu: true})
	w.See("Replays")
	w.Click("Replays")
	w.See("need its password")
	w.TypeText("open sesame")
	w.Press(ebiten.KeyEnter)
	w.See("No round has finished")

	b.reload(w)
	w.Show(w.Env().Go.Menu())
	w.See("Join Cellar")
	w.Click("Join Cellar")
	b.answer(w, tab.Answer{Name: "Ada"})
	if q := b.answer(w, tab.Answer{Name: "Ada", Password: "open sesame"}); !q.Locked || q.Fault != "This game needs a password." {
		t.Errorf("the form asks %+v, want it to ask for the password", q)
	}
	w.Playing()
}

func TestRoundsKeepTheirLinksThroughAFailureADropAndBack(t *testing.T) {
	b, w := openGuest(t, nil)
	b.answer(w, tab.Answer{Name: "Ada"})
	w.Playing()
	w.Wait(300 * time.Millisecond)
	w.Press(ebiten.KeyF8)
	w.See("among your downloads")
	clip := b.Kept(".replay")
	id, _ := finishRound(t, b.server, "")
	w.Press(ebiten.KeyEscape)
	w.Click("Leave the match", "Replays")
	w.See("Free-for-all on ", "No kills", "with Ada, Bob")
	linkIs := func(want string) {
		t.Helper()
		if got := b.Entry().Link; got != want {
			t.Errorf("the address ends in %q, want %q", got, want)
		}
	}

	b.offline.Store(true)
	w.Press(ebiten.KeyEnter)
	w.See("Could not open the round", "does not answer")
	linkIs("?round=" + id)
	b.offline.Store(false)
	w.Click("Try again")
	w.See("Shot inspector")

	b.drop("clip.replay", clip)
	w.Until("the clip to join its round", func() bool { return len(w.Env().Page.Watched) == 2 })
	linkIs("?rounds")
	b.move(-1)
	w.Until("the round alone", func() bool { return len(w.Env().Page.Watched) == 1 })
	linkIs("?round=" + id)
	b.move(-1)
	w.See("with Ada, Bob")

	b.drop("clip.replay", clip)
	w.See("Shot inspector")
	w.Click("Both sides")
	w.See("drop it on this page")
	if b.picks != 1 {
		t.Errorf("the browser has been asked for a file %d times, want once", b.picks)
	}
}

func TestStaticSiteSaysWhatIsWrongWithAnInviteAndTakesAnother(t *testing.T) {
	sound := invite.Invite{Key: netcode.PublicKey{1}, Relay: "relay.example:7400", HostID: "host", Expires: time.Now().Add(time.Hour)}
	expired, direct := sound, sound
	expired.Expires = time.Now().Add(-time.Hour)
	direct.Relay = ""
	direct.Direct = []netip.AddrPort{netip.MustParseAddrPort("192.0.2.1:7420")}

	b := &browser{t: t}
	w := windowtest.Open(t, func(o *shell.Options) { o.Page = b.pageAt("#"+expired.String(), false) })
	if q := b.answer(w, tab.Answer{Name: "Ada"}); !q.MayBeLocked {
		t.Errorf("the form asks %+v, want room for a password", q)
	}
	for _, step := range []struct{ fault, next string }{
		{"has expired", sound.String()[:60]},
		{"cut short", direct.String()},
		{"names no relay", "Join me at https://site.example/#" + sound.String() + "!"},
	} {
		if q := b.answer(w, tab.Answer{Invite: step.next}); !q.NeedsInvite || !strings.Contains(q.Fault, step.fault) {
			t.Errorf("the form asks %+v, want an invite in the place of one that %s", q, step.fault)
		}
	}
	if want := "#" + sound.String(); b.loaded != want {
		t.Errorf("the browser loads %q, want %q", b.loaded, want)
	}
}
