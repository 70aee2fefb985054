package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/internal/cli"
)

func command(t *testing.T, args ...string) (stdout string, err error) {
	var out bytes.Buffer
	err = program().Run(t.Context(), args, &out, io.Discard)
	return out.String(), err
}

func parsed[T any](t *testing.T, args ...string) (result T) {
	t.Helper()
	out, err := command(t, args...)
	err = errors.Join(err, json.Unmarshal([]byte(out), &result))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestReplayInfoNamesTheModeOnlyOfTheArena(t *testing.T) {
	for file, want := range map[string]any{"server-v3.replay": "ffa", "quest-v2.replay": nil} {
		info := parsed[map[string]any](t, "replay", "info", "-json", "../../netcode/replay/testdata/"+file)
		if info["mode"] != want {
			t.Errorf("the mode of %s is %v, want %v", file, info["mode"], want)
		}
	}
}

func TestRecordingFlagMistakesAreNamed(t *testing.T) {
	for words, args := range map[string][]string{
		"megabytes":        {"sim", "-record-budget", "0"},
		"a folder, or off": {"sim", "-record", ""},
	} {
		_, err := command(t, args...)
		_, usage := errors.AsType[cli.UsageError](err)
		if !usage || !strings.Contains(err.Error(), words) {
			t.Errorf("%v: got %v, want %q", args, err, words)
		}
	}
}
