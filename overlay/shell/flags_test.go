package shell

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"path/filepath"
	"strings"
	"testing"

	shove "github.com/hindsight/hindsight/examples/shove/game"
	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/sim"
	"github.com/hindsight/hindsight/overlay/controls"
)

func testGame(t *testing.T, listen string) *Game {
	t.Helper()
	idle := func(*controls.Player) schema.Input { return schema.Input{} }
	game, err := Game{Server: shove.Definition(), Input: idle, Listen: listen}.withDefaults()
	if err != nil {
		t.Fatal(err)
	}
	return &game
}

func TestAGameHostsWhereItsFlagsOrItsDefinitionSay(t *testing.T) {
	const own = "127.0.0.1:7430"
	for _, c := range []struct{ usual, flags, want string }{
		{"", "", ""},
		{"", "-listen :9000", ":9000"},
		{"", "-web 127.0.0.1:8080", "127.0.0.1"},
		{own, "-link mobile", own},
		{own, "-connect example.org", ""},
		{own, "-lab", ""},
		{own, "-play", ""},
		{own, "-web :8080", ""},
		{own, "-web :8080 -listen 127.0.0.1:9000", "127.0.0.1:9000"},
	} {
		got, err := readFlags(testGame(t, c.usual), strings.Fields(c.flags+" -data here"), io.Discard)
		if err != nil {
			t.Errorf("%q: %v", c.flags, err)
		} else if got.Listen != c.want {
			t.Errorf("with Listen %q and the flags %q, it hosts at %q, want %q", c.usual, c.flags, got.Listen, c.want)
		}
	}
}

func TestAMistakeInTheFlagsIsNamed(t *testing.T) {
	for flags, cause := range map[string]string{
		"-play -lab":               "choose one of -play and -lab",
		"-connect host -web :8080": "choose one of -connect and -web",
		"-sim 1s -verify file":     "choose one of -sim and -verify",
		"-sim 0s":                  "more than zero",
		"-sim 10":                  "such as 10s",
		"-json":                    "-json needs -sim or -verify",
		"-web 8080":                "a port needs a colon",
		"-spectate":                "-spectate needs -connect",
		"-delay 9s":                "the interpolation delay must be",
	} {
		_, err := readFlags(testGame(t, ""), strings.Fields(flags), io.Discard)
		if _, usage := errors.AsType[cli.UsageError](err); !usage || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want a usage error with %q", flags, err, cause)
		}
	}
}

func TestAGameThatLacksSomethingIsToldWhat(t *testing.T) {
	for cause, game := range map[string]Game{"needs Server.Game": {}, "needs Input": {Server: shove.Definition()}} {
		if _, err := game.withDefaults(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
}

func TestSimRecordsUnderTheDataFolderAndThatVerifies(t *testing.T) {
	game, data := testGame(t, ""), t.TempDir()
	var out bytes.Buffer
	if err := run(t.Context(), game, []string{"-sim", "1s", "-json", "-data", data}, &out, t.Output()); err != nil {
		t.Fatal(err)
	}
	var report sim.Report
	if err := json.Unmarshal(out.Bytes(), &report); err != nil || report.Players != 3 {
		t.Fatalf("the report is %s (%v), want one of three players", &out, err)
	}

	recordings, _ := filepath.Glob(filepath.Join(data, "replays", "*")) // the pattern is sound
	if len(recordings) != 1 {
		t.Fatalf("recorded %v, want one file", recordings)
	}
	out.Reset()
	err := run(t.Context(), game, []string{"-verify", recordings[0], "-json"}, &out, t.Output())
	if err != nil || !strings.Contains(out.String(), `"first_difference":null`) {
		t.Errorf("verifying gave %s (%v), want no difference", &out, err)
	}
	interrupted, interrupt := context.WithCancel(t.Context())
	interrupt()
	err = run(interrupted, game, []string{"-verify", recordings[0]}, io.Discard, t.Output())
	if !errors.Is(err, context.Canceled) {
		t.Errorf("after an interrupt, verifying gave %v, want it cancelled", err)
	}
}
