package replaycmd_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/internal/replaycmd"
)

const (
	testdata      = "../../netcode/replay/testdata/"
	serverFixture = testdata + "server-v1.replay"
	clientFixture = testdata + "client-v1.replay"
)

func command(t *testing.T, args ...string) (stdout, stderr string, err error) {
	t.Helper()
	var out, log bytes.Buffer
	err = replaycmd.Run(t.Context(), replaycmd.Game{Game: game.New()}, args, &out, &log)
	return out.String(), log.String(), err
}

func parsed[T any](t *testing.T, args ...string) (result T) {
	t.Helper()
	out, _, err := command(t, args...)
	err = errors.Join(err, json.Unmarshal([]byte(out), &result))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestReplayInfoHasItsKeys(t *testing.T) {
	info := parsed[map[string]json.RawMessage](t, "info", "-json", serverFixture)
	wanted := map[string]string{
		"format_version": "1", "seconds": "7.9667", "ticks": "479", "players": "18", "shots": "72", "truncated": "false",
	}
	for key, want := range wanted {
		if string(info[key]) != want {
			t.Errorf("%s is %s, want %s", key, info[key], want)
		}
	}
	if out, _, err := command(t, "info", clientFixture); err != nil || !strings.Contains(out, "the client in seat 17") {
		t.Errorf("got %q and %v", out, err)
	}
}

func TestReplayShotsExplainsEveryPull(t *testing.T) {
	const sentence = "Pilot 2's shot was on target, but a wall stopped it 3.7 m short of Echo" // it was clamped too, which changed nothing
	shots := parsed[[]replaycmd.ShotReport](t, "shots", serverFixture, "-json")
	s := shots[slices.IndexFunc(shots, func(s replaycmd.ShotReport) bool { return s.ID == 9 })]
	clamped := s.Clamp == "history" && s.Rewind == 300
	missed := s.Result == "miss" && s.Why == "wall" && !s.SeenHit
	if len(shots) != 72 || s.Explanation != sentence || !clamped || !missed || s.ShooterName != "Pilot 2" {
		t.Errorf("of %d shots, one is %+v", len(shots), s)
	}
	out, _, err := command(t, "shots", serverFixture)
	const places = "Echo: seen at (34.35, 3.37), judged at (35.11, 1.90), really at (34.97, 1.24)"
	if !strings.Contains(out, sentence) || !strings.Contains(out, places) {
		t.Errorf("got %v and:\n%s", err, out)
	}
}

func TestReplayExportsAClipAsItsOriginal(t *testing.T) {
	lines := func(path string) (ticks []replaycmd.ExportedTick) {
		out, _, err := command(t, "export", path)
		for line := range strings.Lines(out) {
			ticks = append(ticks, replaycmd.ExportedTick{})
			err = errors.Join(err, json.Unmarshal([]byte(line), &ticks[len(ticks)-1]))
		}
		if err != nil {
			t.Fatal(err)
		}
		return ticks
	}
	clip := filepath.Join(t.TempDir(), "clip.replay")
	args := []string{"clip", serverFixture, "-from", "3s", "-to", "4s", "-o", clip}
	if _, _, err := command(t, args...); err != nil {
		t.Fatal(err)
	}
	whole := lines(serverFixture)
	sameTick := func(a, b replaycmd.ExportedTick) bool { return a.Tick == b.Tick && slices.Equal(a.Bodies, b.Bodies) }
	if !slices.EqualFunc(lines(clip), whole[180:241], sameTick) {
		t.Error("the clip is not ticks 180 to 240 of the original")
	}
	want := replaycmd.ExportedBody{
		ID: 79, Kind: "player", Seat: 1,
		X: 32.78125, Y: 18.232421875, VX: 2.4140625, VY: -0.32421875, Angle: 3.6754179677739964,
	}
	if len(whole) != 479 || !slices.Contains(whole[199].Bodies, want) {
		t.Errorf("of %d lines, one is %+v", len(whole), whole[199])
	}
	if _, _, err := command(t, args...); err == nil || !strings.Contains(err.Error(), "never overwritten") {
		t.Errorf("writing the clip again gave %v", err)
	}
}

func TestReplayReadsACutFileWithANotice(t *testing.T) {
	data, err := os.ReadFile(serverFixture)
	cut := filepath.Join(t.TempDir(), "cut.replay")
	err = errors.Join(err, os.WriteFile(cut, data[:len(data)/2], 0o600))
	if err != nil {
		t.Fatal(err)
	}
	cutInfo, warning, cutErr := command(t, "info", cut, "-json")
	if cutErr != nil || !strings.Contains(cutInfo, `"truncated":true`) || !strings.Contains(warning, "cut short") {
		t.Errorf("got %q, %q and %v", cutInfo, warning, cutErr)
	}
}

func TestReplayMistakesAreNamed(t *testing.T) {
	out := filepath.Join(t.TempDir(), "out")
	for _, c := range []struct {
		args  []string
		words string
		usage bool
	}{
		{nil, "needs a command", true},
		{[]string{"play", serverFixture}, `no command "play"`, true},
		{[]string{"info"}, "FILE is missing", true},
		{[]string{"clip", serverFixture}, "needs -o", true},
		{[]string{"clip", serverFixture, "-from", "2s", "-to", "1s", "-o", out}, "later than -from", true},
		{[]string{"clip", serverFixture, "-from", "1m", "-o", out}, "only 7.967s long", false},
		{[]string{"clip", serverFixture, "-from", "1ms", "-to", "2ms", "-o", out}, "holds nothing", false},
		{[]string{"export", "replaycmd.go"}, "not a recording", false},
	} {
		_, _, err := command(t, c.args...)
		if _, usage := errors.AsType[cli.UsageError](err); err == nil || !strings.Contains(err.Error(), c.words) || usage != c.usage {
			t.Errorf("%v: got %v, want %q", c.args, err, c.words)
		}
	}
	if _, err := os.Stat(out); err == nil {
		t.Error("a clip that failed left a file")
	}
}
