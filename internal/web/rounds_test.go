package web_test

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/internal/web/webtest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/replay"
)

func hasChat(r *replay.Recording) bool {
	return slices.ContainsFunc(r.Marks(), func(m replay.Mark) bool { return m.Kind == replay.MarkEvent && m.Event.Kind == game.EventChat })
}

func TestServedRoundHasNoChatAndTellsTheInternetNoPrivateAddress(t *testing.T) {
	t.Parallel()
	s := webtest.Serve(t, func(s *webtest.Setup) {
		s.Match.Round = game.MinRound
		s.Web.Proxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}
	})
	socket, err := s.Dial(t.Context(), "", nil)
	must(t, err)
	play(t, s, socket)
	s.Visit(func(rules netcode.Rules) { match.RulesOf(rules).Say("among ourselves") })
	var own string
	eventually(t, "the round to end", func() bool {
		for path := range (&replay.Archive{Dir: s.Replays}).Finished("") {
			own = path
		}
		return own != ""
	})
	file, err := replay.Open(own)
	must(t, err)
	defer file.Close()
	if !hasChat(file) {
		t.Fatal("the server's own file has no chat, want the line that was said")
	}
	var rounds []weblink.Round
	eventually(t, "the round to be listed", func() bool {
		_ = json.Unmarshal([]byte(ask(t, s, "GET rounds", "").body), &rounds) // a refusal for haste lists none
		return len(rounds) > 0
	})

	for guest, want := range map[string]string{"192.168.1.7": s.URL, "203.0.113.7": ""} {
		got := ask(t, s, "GET rounds/"+rounds[0].ID, "", "X-Forwarded-For", guest)
		if got.status != http.StatusOK {
			t.Fatalf("a guest at %s gets %d %s, want the round", guest, got.status, got.body)
		}
		r, err := replay.Read(strings.NewReader(got.body), int64(len(got.body)))
		must(t, err)
		if info := r.Info(); hasChat(r) || info.Page != want || info.Ticks != file.Info().Ticks {
			t.Errorf("a guest at %s gets chat: %t, the page %q and %d ticks; want no chat, %q and %d",
				guest, hasChat(r), info.Page, info.Ticks, want, file.Info().Ticks)
		}
	}
}

func TestLogGivesNoLinkToARoundThatTheNextServerWillPlayOn(t *testing.T) {
	t.Parallel()
	file, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	defer file.Close()
	s := webtest.Serve(t, func(s *webtest.Setup) {
		s.Server.Checkpoints = t.TempDir()
		s.Server.Log = slog.New(slog.NewTextHandler(file, nil))
	})
	socket, err := s.Dial(t.Context(), "", nil)
	must(t, err)
	must(t, play(t, s, socket).Status().Err)
	logged := func(pattern string) string {
		text, _ := os.ReadFile(file.Name())
		return regexp.MustCompile(pattern).FindString(string(text))
	}
	eventually(t, "the recording", func() bool { return logged("msg=recording") != "" })
	must(t, s.Suspend())
	if line := logged("msg=recorded.*"); line == "" || strings.Contains(line, "link=") {
		t.Errorf("the log says %q, want the file and no link", line)
	}
}
