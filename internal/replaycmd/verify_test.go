package replaycmd_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/internal/replaycmd"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
)

const woundedTick = 100

// wounding is the arena, but for a Move that takes a point of health from everyone on one tick.
type wounding struct{ netcode.Model }

func (w wounding) Move(step *netcode.Step) {
	w.Model.Move(step)
	for _, p := range game.PlayerKind.All(step.State) {
		if step.CurrentTick() == woundedTick {
			p.Health--
		}
	}
}

func TestVerifyPassesAnUnchangedGameAndFailsAChangedOne(t *testing.T) {
	path := arenatest.RecordDispute(t, 8).Server
	ticks := parsed[struct{ Ticks int }](t, "info", path, "-json").Ticks
	out, _, err := command(t, "verify", path, "-json")
	if want := fmt.Sprintf(`{"ticks":%d,"first_difference":null}`+"\n", ticks); err != nil || out != want {
		t.Errorf("got %q and %v, want %q", out, err, want)
	}

	changed := game.New()
	changed.NewModel = func(setup []byte) (netcode.Model, error) {
		model, err := game.New().NewModel(setup)
		return wounding{model}, err
	}
	id, health := game.PlayerKind.ID(schema.Seat(1)), game.MaxHealth
	for flag, want := range map[string]string{
		"-json": fmt.Sprintf(`"entity":%d,"kind":"player","seat":1,"field":"health","recorded":%d,"today":%d}}`, id, health, health-1),
		"--":    fmt.Sprintf("player %d of seat 1 has health = %d in the recording, and %d today.", id, health, health-1),
	} {
		var out bytes.Buffer
		err := replaycmd.Run(t.Context(), replaycmd.Game{Game: changed}, []string{"verify", flag, path}, &out, io.Discard)
		_, usage := errors.AsType[cli.UsageError](err)
		if err == nil || usage || !strings.HasSuffix(err.Error(), fmt.Sprint("on tick ", woundedTick)) {
			t.Errorf("with %s, got the error %v, want one that names tick %d", flag, err, woundedTick)
		}
		if !strings.Contains(out.String(), want) {
			t.Errorf("with %s, got %q, want %q in it", flag, &out, want)
		}
	}
}

func TestVerifyFailsWithTheReasonIfItCannotCompare(t *testing.T) {
	for file, want := range map[string]string{
		"server-v3.replay": "older format", "client-v4.replay": "what one client drew", "rink-v4.replay": "another game",
	} {
		out, _, err := command(t, "verify", testdata+file, "-json")
		if err == nil || !strings.Contains(err.Error(), want) || out != "" {
			t.Errorf("%s: got %q and %v, want no report and %q", file, out, err, want)
		}
	}
}

func TestVerifySaysThatAFileWhichIsCutShortIsPartlyVerified(t *testing.T) {
	data, err := os.ReadFile(arenatest.RecordDispute(t, 8).Server)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "cut.replay")
	if err := os.WriteFile(path, data[:len(data)-1], 0o600); err != nil {
		t.Fatal(err)
	}
	for flag, want := range map[string]string{"--": "Partly verified", "-json": `"first_difference":null,"partial":true`} {
		out, _, err := command(t, "verify", flag, path)
		if err != nil || !strings.Contains(out, want) || !strings.Contains(out, "cut short") {
			t.Errorf("with %s, got %q and %v, want %q and the reason", flag, out, err, want)
		}
	}
}
