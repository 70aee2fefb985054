package game_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/replay"
)

const wales = "\U0001F3F4\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F"

var typedLines = []string{
	"go " + wales,
	"👩\u200d🚀",
	"tired \U0001FAE9",
	"می\u200cخواهم",
	"അവന്\u200d",
	strings.Repeat("界", game.MaxChat),
	strings.Repeat("की", game.MaxChat),
	strings.Repeat("ज़ीं", game.MaxChat),
	strings.Repeat("👩🏽\u200d🚀", game.MaxChat),
	"100%s %d",
}

func TestChatKeepsWhatWasTyped(t *testing.T) {
	setup := arenatest.Field()
	setup.Record = t.TempDir()
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		ada, bo := a.Enter("Ada", "lan"), a.Enter("Bo", "lan")
		for _, text := range typedLines {
			if refusal := a.AwaitAnswer(ada, game.Chat{Text: text}.Request()); refusal != "" {
				t.Errorf("%+.8q was refused: %s", text, refusal)
			}
			a.Run(2 * time.Second)
		}
		if got := bo.Heard(); !slices.Equal(got, typedLines) {
			t.Errorf("heard %+.8q, want %+.8q", got, typedLines)
		}
	})
	if got := recordedChat(t, setup.Record); !slices.Equal(got, typedLines) {
		t.Errorf("the recording holds %+.8q, want %+.8q", got, typedLines)
	}
}

func recordedChat(t *testing.T, folder string) (lines []string) {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(folder, "*"+replay.Extension))
	for _, file := range files {
		r, err := replay.Open(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range r.Marks() {
			if m.Kind == replay.MarkEvent && m.Event.Kind == game.EventChat {
				lines = append(lines, game.ChatOf(m.Event).Text)
			}
		}
		_ = r.Close()
	}
	return lines
}

func TestAdminSaysWhatWasTyped(t *testing.T) {
	setup := arenatest.Field()
	setup.Server.AdminPassword = "long enough"
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arena) {
		bo := a.Enter("Bo", "lan")
		for _, text := range typedLines {
			if _, err := a.Plug(link.Config{}).Order("long enough", "say", text); err != nil {
				t.Fatal(err)
			}
			a.Run(2 * time.Second)
		}
		if got := bo.Heard(); !slices.Equal(got, typedLines) {
			t.Errorf("heard %+.8q, want %+.8q", got, typedLines)
		}
	})
}

func TestNameOfAnyScriptArrivesWhole(t *testing.T) {
	arenatest.PlayParallel(t, arenatest.Field(), func(t *testing.T, a *arena) {
		bo := a.Enter("Bo", "lan")
		names := []string{strings.Repeat("कीं", netcode.MaxNameLength), "Dai " + wales, "\U0001FAE9"}
		for _, name := range names {
			a.AwaitAnswer(a.Enter(name, "lan"), game.Chat{Text: "hello"}.Request())
		}
		var speakers []string
		for _, e := range bo.EventsOf(game.EventChat) {
			speakers = append(speakers, game.ChatOf(&e).Name)
		}
		if !slices.Equal(speakers, names) {
			t.Errorf("heard %+q, want %+q", speakers, names)
		}
	})
}
