package arena_test

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/cmd/client/internal/windowtest"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/tab"
	"github.com/hindsight/hindsight/internal/web/webtest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/shell"
)

func TestGuestGivesANameAndThePasswordAndAHiddenTabIsAway(t *testing.T) {
	b := &browser{t: t}
	w := windowtest.Open(t, func(o *shell.Options) {
		b.server = webtest.Serve(t, func(s *webtest.Setup) { s.Server.Password = "open sesame" })
		o.Page = b.pageAt("?room=attic", true)
	})
	if q := b.answer(w, tab.Answer{Name: "<b>Ada", Password: "guess"}); q.Server != "Cellar" || q.Room != "attic" || !q.Locked {
		t.Errorf("the form asks %+v, want Cellar's password for the attic", q)
	}
	if q := b.answer(w, tab.Answer{Name: "<b>Ada", Password: "open sesame"}); q.Fault != "That password is wrong." || q.Password != "" {
		t.Errorf("the form then asks %+v, want it to call the password wrong, and to have dropped it", q)
	}
	w.Playing()
	w.Press(ebiten.KeyF3)
	w.See("over WebSocket")
	if saved, err := prefs.Format().Parse(b.ReadSettings()); saved.Name != "<b>Ada" || err != nil || b.Entry().Link != "?room=attic" {
		t.Errorf("the name that lasts is %q (%v), and the address ends in %q", saved.Name, err, b.Entry().Link)
	}
	for _, hidden := range []bool{true, false} {
		b.tell(hidden)
		w.Until("the room to follow the tab", func() bool { return b.server.Status().Rooms[0].Players[0].Away == hidden })
	}
	w.Press(ebiten.KeyEscape)
	w.Click("Invite guests")
	w.See("http://cellar.example/?room=attic")
}

func TestReloadGetsTheSeatBackThoughThePasswordIsNeverStored(t *testing.T) {
	b := &browser{t: t, server: webtest.Serve(t, func(s *webtest.Setup) { s.Server.Password = "open sesame" })}
	join := func(page *tab.Page, venue screen.Venue) netcode.Status {
		s, err := screen.Dial(t.Context(), screen.Config{Game: screen.Game{Server: match.UsualGame()}, Page: page}, venue, nil)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(s.Close)
		for s.Client.Status().Phase != netcode.Live && s.Client.Status().Err == nil {
			time.Sleep(time.Millisecond)
		}
		return s.Client.Status()
	}
	page := b.page(true)
	before := join(page, screen.Venue{Address: page.Host(), Room: "attic", Password: "open sesame"})
	for name, value := range b.values {
		if strings.Contains(value, "sesame") {
			t.Errorf("the browser keeps %q as %q, want no password", value, name)
		}
	}
	reloaded, _ := tab.NewPage(b, page.Server)
	venue, playing := (&screen.Config{Page: reloaded}).Reloaded()
	if !playing || venue.Password != "" {
		t.Fatalf("the reloaded page has %+v, %t, want its match without a password", venue, playing)
	}
	if after := join(reloaded, venue); after.Err != nil || after.Seat != before.Seat {
		t.Errorf("the reload gets seat %d, %v, want seat %d", after.Seat, after.Err, before.Seat)
	}
}

func TestOneTabCanFollowTheLinkToWatchAndThenTheLinkToPlay(t *testing.T) {
	b := &browser{t: t, server: webtest.Serve(t, func(s *webtest.Setup) { s.Server.MaxSpectators = 1 })}
	page := b.page(false)
	for _, watch := range []bool{true, false} {
		config := screen.Config{Game: screen.Game{Server: match.UsualGame()}, Page: page}
		venue := screen.Venue{Address: "cellar.example", Spectate: watch}
		s, err := screen.Dial(t.Context(), config, venue, nil)
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		for status := s.Client.Status(); status.Phase != netcode.Live; status = s.Client.Status() {
			time.Sleep(time.Millisecond)
			if status.Err != nil {
				t.Fatalf("watching: %t: %v", watch, status.Err)
			}
		}
	}
}

func TestStaticSiteOffersWhatAPageCanDoAndPlaysItsOwnDownloads(t *testing.T) {
	b := &browser{t: t}
	w := windowtest.Open(t, func(o *shell.Options) { o.Page = b.page(false) })
	w.See("Play against bots", "Lab")
	for _, label := range []string{"Host", "Find games", "Join by invite or address", "Quit"} {
		if strings.Contains(w.Text(), label) {
			t.Errorf("the menu offers %s:\n%s", label, w.Text())
		}
	}
	w.Click("Play against bots")
	w.Playing()
	w.Wait(300 * time.Millisecond)
	w.Press(ebiten.KeyF8)
	w.See("among your downloads")
	w.Press(ebiten.KeyEscape)
	w.Click("Leave the match")
	b.drop("notes.txt", "hello")
	w.See("otes.txt: ")
	b.drop("clip.replay", b.Kept(".replay"))
	w.See("Shot inspector")
	if left, _ := os.ReadDir(w.Env().Data); len(left) > 0 {
		t.Errorf("the page has written %v", left)
	}
}

// finishRound plays until a shot has been fired, and returns the id of that round once it is over, and of the next.
func finishRound(t *testing.T, s *webtest.Server, password string) (finished, running string) {
	client, err := netcode.Dial(t.Context(), s.Addr().String(), netcode.ClientConfig{Game: game.New(), Name: "Bob", Password: password}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = client.Close() })
	ids := func() (ids []string) {
		files, _ := filepath.Glob(filepath.Join(s.Replays, "*"))
		for _, f := range files {
			if id := f[len(f)-15 : len(f)-7]; id != finished {
				ids = append(ids, id)
			}
		}
		return ids
	}
	until := func(done func(*netcode.View) bool) {
		for deadline := time.Now().Add(time.Minute); !done(client.Render(time.Now())); time.Sleep(10 * time.Millisecond) {
			client.SetInput(time.Now(), game.Input{Fire: true}.Pack())
			if time.Now().After(deadline) {
				t.Fatalf("the recordings are %v", ids())
			}
		}
	}
	until(func(v *netcode.View) bool {
		return len(ids()) == 1 && slices.ContainsFunc(v.Shots, func(s netcode.Shot) bool { return s.Verdict != nil })
	})
	finished = ids()[0]
	if _, err := s.Obey("restart"); err != nil {
		t.Fatal(err)
	}
	until(func(*netcode.View) bool {
		files, _ := filepath.Glob(filepath.Join(s.Replays, "*"+finished+"*"))
		info, err := replay.Stat(files[0])
		return len(ids()) == 1 && err == nil && !info.Truncated
	})
	return finished, ids()[0]
}

func TestLinkOpensAFinishedRoundAtItsShotForThoseWithThePassword(t *testing.T) {
	b := &browser{t: t}
	var finished, running string
	w := windowtest.Open(t, func(o *shell.Options) {
		b.server = webtest.Serve(t, func(s *webtest.Setup) { s.Server.Password = "open sesame" })
		finished, running = finishRound(t, b.server, "open sesame")
		o.Page = b.pageAt("?shot=1&round="+finished, true)
	})
	w.See("need its password")
	w.TypeText("guess")
	w.Press(ebiten.KeyEnter)
	w.See("That password is wrong.")
	if strings.Contains(w.Text(), "•") {
		t.Errorf("the refused password is still in the form: %s", w.Text())
	}
	w.TypeText("open sesame")
	w.Press(ebiten.KeyEnter)
	w.See("Shot inspector", "1, on tick")
	b.SetEntry(tab.Entry{Screen: tab.RoundsScreen}, false)
	w.Click("Copy link")
	if got, want := b.Entry().Link, "?round="+finished+"&shot=1"; got != want {
		t.Errorf("the link is %q, want %q", got, want)
	}

	page := w.Env().Page
	if rounds, err := page.Rounds(t.Context(), "open sesame"); err != nil || len(rounds) != 1 || rounds[0].ID != finished || rounds[0].People[0] != "Bob" {
		t.Errorf("the rounds are %+v, %v", rounds, err)
	}
	if _, err := page.Round(t.Context(), running, "open sesame"); err == nil || !strings.Contains(err.Error(), "no such finished round") {
		t.Errorf("the running round gives %v", err)
	}
	if r, _ := b.Get(t.Context(), "rounds/"+finished, ""); r.Status != http.StatusUnauthorized {
		t.Errorf("without a proof the answer is %d", r.Status)
	}
	var err error
	for range 8 {
		_, err = page.Rounds(t.Context(), "guess")
	}
	if err == nil || !strings.Contains(err.Error(), "too many") {
		t.Errorf("the ninth guess gives %v", err)
	}
}

func TestRoundsAreNotServedUnlessTheyAreShared(t *testing.T) {
	t.Parallel()
	b := &browser{t: t, server: webtest.Serve(t, func(s *webtest.Setup) { s.Match.NoSharing = true })}
	finished, _ := finishRound(t, b.server, "")
	if _, err := b.page(false).Round(t.Context(), finished, ""); err == nil || !strings.Contains(err.Error(), "does not share") {
		t.Errorf("the round gives %v", err)
	}
}

func TestRoundsThatWerePrivateStaySoUnderAnotherServerOnTheFolder(t *testing.T) {
	t.Parallel()
	for name, was := range map[string]func(*webtest.Setup){
		"unshared": func(s *webtest.Setup) { s.Match.NoSharing = true },
		"locked":   func(s *webtest.Setup) { s.Server.Password = "word" },
		"kept":     func(s *webtest.Setup) { s.Server.Checkpoints = t.TempDir() },
	} {
		first := webtest.Serve(t, was)
		id, running := finishRound(t, first, map[string]string{"locked": "word"}[name])
		if err := first.Suspend(); err != nil {
			t.Fatal(err)
		} else if name == "kept" {
			id = running
		}
		b := &browser{t: t, server: webtest.Serve(t, func(s *webtest.Setup) { s.Match.Record = first.Replays })}
		if _, err := b.page(false).Round(t.Context(), id, ""); err == nil || !strings.Contains(err.Error(), "no such finished round") {
			t.Errorf("a round that was %s gives %v", name, err)
		}
	}
}
