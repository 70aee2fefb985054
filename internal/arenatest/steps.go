package arenatest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"math"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/physics"
)

// This file has the steps and checks that stories in several packages share.

// Field is a match on a floor of 100 by 40 m, bare but for the objects.
func Field(objects ...Object) Setup {
	return Setup{Seed: 1, Map: Map(100, 40, objects...)}
}

// PlayParallel runs a story beside the other tests.
func PlayParallel(t *testing.T, setup Setup, story func(*testing.T, *Arena)) {
	t.Helper()
	t.Parallel()
	Play(t, setup, story)
}

// EnterBehind brings in a player at rest at a point, with nothing on their record.
func (a *Arena) EnterBehind(over string, at physics.Vec) *Player {
	p := a.Enter("player", over)
	a.Place(p, at)
	return p
}

// Place starts a new life at a point, and clears the player's record once they have seen it.
func (a *Arena) Place(p *Player, at physics.Vec) {
	a.Rules.Place(p.Seat(), at)
	a.Run(300*time.Millisecond + 2*p.Link.Config().RTT)
	p.Events, p.Corrections, p.PropCorrections, p.Shots = nil, nil, nil, nil
}

// Body returns a living player as the server has them.
func (a *Arena) Body(p *Player) game.Player {
	a.t.Helper()
	body := a.Truth().Player(p.Seat())
	if body == nil {
		a.t.Fatalf("seat %d is dead", p.Seat())
	}
	return *body
}

// Drawn returns where one player's screen shows another.
func (p *Player) Drawn(other *Player) physics.Vec { return p.Scene.Player(other.Seat()).At }

// AwaitFrame waits for the player's next frame.
func (a *Arena) AwaitFrame(p *Player) {
	frames := p.View.Stats.Frames
	a.Await("a frame", time.Second, func() bool { return p.View.Stats.Frames > frames })
}

// Fire pulls the trigger, and waits for the verdict.
func (a *Arena) Fire(p *Player, target physics.Vec) netcode.Shot {
	p.Press(game.Input{Fire: true, Target: target})
	return a.AwaitVerdict(p)
}

// AwaitVerdict waits for the player's next verdict.
func (a *Arena) AwaitVerdict(p *Player) netcode.Shot {
	n := len(p.Shots)
	a.Await("a verdict", 5*time.Second, func() bool { return len(p.Shots) > n })
	return p.Shots[n]
}

// Within logs a figure, and checks that it lies in a range.
func Within(t *testing.T, what string, got, lo, hi float64) {
	t.Helper()
	if got >= lo && got <= hi {
		t.Logf("%s: %.4g", what, got)
	} else {
		t.Errorf("%s: %.4g, want %.4g to %.4g", what, got, lo, hi)
	}
}

// Follow records where one player's screen shows another, from the last frame on.
func (p *Player) Follow(other *Player) *Trail {
	path := &Trail{p.Drawn(other)}
	p.Watch = func() { *path = append(*path, p.Drawn(other)) }
	return path
}

// Millis returns a number of ticks in milliseconds.
func Millis(ticks float64) float64 { return 1000 * ticks / game.TickRate }

// Percent returns n as a percentage of a whole.
func Percent(n, of int) float64 { return 100 * float64(n) / float64(of) }

// KnockFrom starts a client at an address, and waits until it is in or has been turned away.
func (a *Arena) KnockFrom(address string, config netcode.ClientConfig) *Player {
	p := a.Start(config, "lan")
	p.MoveTo(netip.MustParseAddr(address))
	a.Await("an answer", 3*time.Second, func() bool { return p.Live() || p.View.Status.Phase == netcode.Closed })
	return p
}

// ComeFrom is KnockFrom for a player of a name.
func (a *Arena) ComeFrom(address, name string) *Player {
	return a.KnockFrom(address, netcode.ClientConfig{Name: name})
}

// ExpectRefusal fails the test unless an order is refused with some words.
func (a *Arena) ExpectRefusal(order, want string) {
	a.t.Helper()
	answer, err := a.Server.Obey(strings.Fields(order)...)
	if err == nil || !strings.Contains(err.Error(), want) {
		a.t.Errorf("%s gives %q and the error %v, want an error with %q", order, answer, err, want)
	}
}

// WithCheckpoints is a setup with checkpoints, and a log to read.
func WithCheckpoints(t *testing.T, setup Setup) (Setup, *bytes.Buffer) {
	var log bytes.Buffer
	setup.Server.Checkpoints = t.TempDir()
	setup.Server.Log = slog.New(slog.NewTextHandler(&log, nil))
	setup.Server.MaxSpectators = 1
	return setup, &log
}

// Checkpoints returns the files in a setup's folder of checkpoints that match a pattern.
func Checkpoints(setup Setup, pattern string) []string {
	paths, _ := filepath.Glob(filepath.Join(setup.Server.Checkpoints, "*", pattern))
	return paths
}

// NewestCheckpoint returns the JSON of the last checkpoint in a room's file, completed from the first.
func NewestCheckpoint(t *testing.T, path string) []byte {
	t.Helper()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	file, err := os.ReadFile(path)
	check(err)
	lines := bytes.Split(bytes.TrimSpace(file), []byte("\n"))
	var first, last struct {
		Layout       json.RawMessage
		Setup, Rules []byte
		SameSetup    bool `json:"same_setup"`
		SameEnd      int  `json:"same_end"`
	}
	var rest map[string]json.RawMessage
	check(json.Unmarshal(lines[1], &first))
	check(json.Unmarshal(lines[len(lines)-1], &last))
	check(json.Unmarshal(lines[len(lines)-1], &rest))
	whole := map[string]any{}
	for key, value := range rest {
		if !strings.HasPrefix(key, "same_") {
			whole[key] = value
		}
	}
	whole["layout"] = first.Layout
	whole["rules"] = append(last.Rules, first.Rules[len(first.Rules)-last.SameEnd:]...)
	if last.SameSetup {
		whole["setup"] = first.Setup
	}
	body, err := json.Marshal(whole)
	check(err)
	return body
}

// Rich gives a player the coins of two kills.
func Rich(_ *testing.T, a *Arena, p, victim *Player) {
	for range 2 {
		a.Place(p, physics.Vec{X: 10, Y: 10})
		a.Place(victim, physics.Vec{X: 11, Y: 10})
		a.Rules.Kill(victim.Seat(), p.Seat())
		a.AwaitAnswer(p, game.Claim(a.Truth().Caches[0].ID))
	}
	a.Place(victim, physics.Vec{X: 11, Y: 10})
	a.Run(time.Second)
}

// OnlyCorrection returns the player's one correction, which must have a cause.
func OnlyCorrection(t *testing.T, p *Player, cause core.Cause) core.Correction {
	t.Helper()
	if len(p.Corrections) != 1 || p.Corrections[0].Cause != cause {
		t.Fatalf("got %+v, want one correction by %v", p.Corrections, cause)
	}
	return p.Corrections[0]
}

// AwaitAnswer makes a request, and returns the refusal.
func (a *Arena) AwaitAnswer(p *Player, r netcode.Request) (refusal string) {
	a.t.Helper()
	refusal = p.Outcome(p.Request(r))
	a.Run(200 * time.Millisecond)
	return refusal
}

// Heard returns the lines of chat that the player has been sent.
func (p *Player) Heard() (lines []string) {
	for _, e := range p.EventsOf(game.EventChat) {
		lines = append(lines, game.ChatOf(&e).Text)
	}
	return lines
}

// OnTeams returns a match of teams with fog.
func OnTeams(t *testing.T) Setup {
	return Setup{Seed: 1, Rotation: Stages(t, game.Teams)[:1], Fog: true}
}

// PlayFootball plays football on Stadium, whose goal lines are at x = 2.5 and 37.5.
func PlayFootball(t *testing.T, setup Setup, story func(t *testing.T, a *Arena)) {
	t.Parallel()
	setup.Rotation = Stages(t, game.Football)[:1]
	Play(t, setup, story)
}

// WantSentence checks that an error is one line that names the cause, without the words of a system call.
func WantSentence(t *testing.T, err error, cause string) {
	t.Helper()
	t.Log(err)
	text := fmt.Sprint(err)
	if err == nil || !strings.Contains(text, cause) || strings.Contains(text, "\n") || strings.Contains(text, "bind:") {
		t.Errorf("want one plain sentence with %q", cause)
	}
}

// Listen starts the usual match on a real socket, until the test ends.
func Listen(t *testing.T, address string) (*netcode.Listener, error) {
	t.Helper()
	config, err := match.Host(netcode.ServerConfig{}, match.Defaults())
	if err != nil {
		t.Fatal(err)
	}
	server, err := netcode.Listen(address, config)
	if err == nil {
		t.Cleanup(func() { server.Close() })
	}
	return server, err
}

// JoinOnce joins a server in real time, and quits.
func JoinOnce(t *testing.T, address string) {
	t.Helper()
	client, err := netcode.Dial(t.Context(), address, netcode.ClientConfig{Game: game.New()}, nil)
	if err != nil {
		t.Fatalf("%q: %v", address, err)
	}
	defer client.Close()
	// A client gives up by itself, so this ends.
	for s := client.Status(); s.Phase != netcode.Live; s = client.Status() {
		time.Sleep(5 * time.Millisecond)
		if s.Phase == netcode.Closed {
			t.Fatalf("%q: %v", address, s.Err)
		}
	}
}

// Crossing stages a target that runs past a shooter at full speed, 10 m away.
func (a *Arena) Crossing(over string) (shooter, target *Player) {
	shooter = a.EnterBehind(over, physics.Vec{X: 25, Y: 10})
	target = a.EnterBehind("rtt=20ms", physics.Vec{X: 10, Y: 20})
	target.Press(game.Input{Move: physics.Vec{X: 1}})
	a.Run(2 * time.Second)
	return shooter, target
}

// Trail is where something was drawn, frame by frame.
type Trail []physics.Vec

// Steps returns the least and the greatest move in a direction from one frame to the next.
func (path Trail) Steps(way physics.Vec) (least, most float64) {
	least, most = math.Inf(1), math.Inf(-1)
	for i := 1; i < len(path); i++ {
		step := path[i].Sub(path[i-1]).Dot(way)
		least, most = min(least, step), max(most, step)
	}
	return least, most
}

// Furthest returns the greatest x.
func (path Trail) Furthest() float64 {
	x := math.Inf(-1)
	for _, at := range path {
		x = max(x, at.X)
	}
	return x
}
