package host_test

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/sim"
)

// runBriefly runs a program, whose server stops as soon as it has started.
func runBriefly(t *testing.T, p host.Program, args ...string) (stdout, stderr string, err error) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var out, log strings.Builder
	err = p.Run(ctx, args, &out, &log)
	return out.String(), log.String(), err
}

func TestHelpAndVersionNameTheGame(t *testing.T) {
	game := plainGame()
	game.Orders = []host.Order{{Verb: "deal", Operand: "N", Help: "deal cards"}}
	p := host.Program{
		Game:  game,
		Flags: func(f *flag.FlagSet) { f.Int("decks", 1, "how many") },
		Verbs: []host.Verb{{Name: "shuffle", Help: "mix a deck"}},
	}
	for line, wants := range map[string][]string{
		"-h":              {"Card Walk", `"hindsight-card-walk"`, "-decks", "server shuffle", "-on-stop"},
		"sim -h":          {"-decks", "-players"},
		"admin -h":        {"deal N", "kick NAME"},
		"-version":        {"card-walk server "},
		"replay -version": {"card-walk server "},
	} {
		out, _, err := runBriefly(t, p, strings.Fields(line)...)
		for _, want := range wants {
			if !errors.Is(err, flag.ErrHelp) || !strings.Contains(out, want) {
				t.Errorf("%s gives %v and %q, want %q in it", line, err, out, want)
			}
		}
	}
}

func TestRulesThatCannotBeSavedGetAWarningUnlessCheckpointsAreAskedFor(t *testing.T) {
	serve := func(game host.Game, more ...string) (log string, err error) {
		args := append([]string{"-listen", "127.0.0.1:0", "-data", t.TempDir()}, more...)
		_, log, err = runBriefly(t, host.Program{Game: game}, args...)
		return log, err
	}
	log, err := serve(plainGame())
	if err != nil || !strings.Contains(log, "no checkpoints") || !strings.Contains(log, "Stateless") {
		t.Errorf("by default: got %v and the log %q, want a start, with a warning that says what to do", err, log)
	}
	for _, asked := range []string{"-checkpoint", "-on-stop=keep"} {
		if _, err := serve(plainGame(), asked); err == nil || !strings.Contains(err.Error(), "Stateless") {
			t.Errorf("with %s: got %v, want an error that says what to do", asked, err)
		}
	}
	stateless := plainGame()
	stateless.Stateless = true
	log, err = serve(stateless, "-on-stop=keep")
	if err != nil || strings.Contains(log, "no checkpoints") {
		t.Errorf("for a stateless game: got %v and the log %q, want a start with checkpoints", err, log)
	}
}

func TestDataFolderIsTheGamesOwn(t *testing.T) {
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	out, _, err := runBriefly(t, host.Program{Game: plainGame()}, "-listen", "127.0.0.1:0")
	check(t, err)
	config, err := os.UserConfigDir()
	check(t, err)
	keys := glob(t, config, "*", "server.key")
	invites := strings.HasPrefix(out, "Join with: card-walk -connect")
	if len(keys) != 1 || !strings.Contains(keys[0], "hindsight-card-walk") || !invites {
		t.Errorf("the keys are %q and the invitation is %q, want both under the game's name", keys, out)
	}
}

func TestSimPlaysAGameThatHasNoBot(t *testing.T) {
	var out strings.Builder
	record := t.TempDir()
	args := []string{"sim", "-players", "2", "-duration", "2s", "-json", "-record", record}
	check(t, host.Program{Game: plainGame()}.Run(t.Context(), args, &out, io.Discard))
	var report sim.Report
	check(t, json.Unmarshal([]byte(out.String()), &report))
	if files := glob(t, record, "*.replay"); report.PlayersLive != 2 || len(files) != 1 {
		t.Errorf("%d players were live and %q were recorded, want 2 and one file", report.PlayersLive, files)
	}
}
