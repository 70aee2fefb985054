package internet_test

import (
	"context"
	"encoding/json"
	"log/slog"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/invite"
	"github.com/hindsight/hindsight/test/internet/rig"
)

// guestVerb has this test program be a guest. A client has goroutines of its own, so only a process keeps it in a namespace.
const guestVerb = "guest"

// joinLimit is the longest that any guest may take from Dial to playing.
const joinLimit = 4 * time.Second

// report is a line of a guest's output.
type report struct {
	After time.Duration // since Dial
	Tick  int           // of the newest snapshot
	condition
}

type condition struct {
	Phase   core.Phase
	Stale   bool
	Seat    int
	Path    core.Path
	Resumes int
	Err     string
}

func (c condition) playing() bool { return c.Phase == core.Live && !c.Stale }

// playAsGuest reports each change in the connection, and twice a second in any case, until the client closes.
func playAsGuest(address, name, tokens string) {
	out := json.NewEncoder(os.Stdout)
	config := netcode.ClientConfig{Game: game.New(), Name: name, Tokens: &client.TokenDir{Path: tokens}}
	config.Log = slog.New(slog.NewTextHandler(os.Stderr, nil))
	start := time.Now()
	c, err := netcode.Dial(context.Background(), address, config, nil)
	if err != nil {
		_ = out.Encode(report{condition: condition{Phase: core.Closed, Err: err.Error()}})
		return
	}
	defer c.Close()
	for last := (report{}); last.Phase != core.Closed; time.Sleep(25 * time.Millisecond) {
		status := c.Status()
		now := report{After: time.Since(start)}
		now.condition = condition{Phase: status.Phase, Stale: status.Stale, Seat: int(status.Seat), Path: status.Path}
		now.Resumes = int(c.Stats().Resumes)
		if status.Err != nil {
			now.Err = status.Err.Error()
		}
		if now.condition == last.condition && now.After-last.After < 500*time.Millisecond {
			continue
		}
		c.Render(time.Now())
		if truth := c.Capture().Truth; truth != nil {
			now.Tick = int(truth.Tick)
		}
		_ = out.Encode(now)
		last = now
	}
}

type guest struct {
	*rig.Process
	t      *testing.T
	tokens string
	first  report // in which it played or gave up
}

// try starts a guest, and waits until it plays or gives up.
func try(t *testing.T, m *rig.Machine, in invite.Invite, name, tokens string) *guest {
	t.Helper()
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	g := &guest{Process: m.Start(program, guestVerb, in.String(), name, tokens), t: t, tokens: tokens}
	rig.Eventually(t, name+" to join", func() bool {
		reports := g.reports()
		i := slices.IndexFunc(reports, func(r report) bool { return r.Phase == core.Live || r.Phase == core.Closed })
		if i >= 0 {
			g.first = reports[i]
		}
		return i >= 0
	})
	return g
}

// join is try for a guest who must get in, and in time.
func join(t *testing.T, m *rig.Machine, in invite.Invite, name string) *guest {
	t.Helper()
	g := try(t, m, in, name, t.TempDir())
	if g.first.Phase != core.Live {
		t.Fatalf("%s could not join: %s", name, g.first.Err)
	}
	t.Logf("%s joined in %.2f s, %v", name, g.first.After.Seconds(), g.first.Path)
	if g.first.After > joinLimit {
		t.Errorf("%s took %v to join, want at most %v", name, g.first.After, joinLimit)
	}
	return g
}

// refuse is try for a guest who must be kept out, with some words.
func refuse(t *testing.T, m *rig.Machine, in invite.Invite, name, words string) {
	t.Helper()
	g := try(t, m, in, name, t.TempDir())
	if g.first.Phase != core.Closed || !strings.Contains(g.first.Err, words) {
		t.Errorf("%s got %+v, want to be refused with %q", name, g.first, words)
	}
}

func (g *guest) reports() (all []report) {
	for line := range strings.Lines(g.Output()) {
		var r report
		if json.Unmarshal([]byte(line), &r) == nil {
			all = append(all, r)
		}
	}
	return all
}

func (g *guest) latest() report {
	all := g.reports()
	return all[len(all)-1]
}

// playsOn waits until the guest is two seconds of snapshots further on than now, by a path and in its first seat.
func (g *guest) playsOn(path core.Path) report {
	g.t.Helper()
	start := g.latest()
	var now report
	rig.Eventually(g.t, "the guest to play on", func() bool {
		now = g.latest()
		if now.Phase == core.Closed {
			g.t.Fatalf("the guest has lost its seat: %s", now.Err)
		}
		return now.playing() && now.Tick > start.Tick+120 && now.Path == path
	})
	if now.Seat != g.first.Seat {
		g.t.Errorf("the guest went from seat %d to %d", g.first.Seat, now.Seat)
	}
	return now
}

// losesContact waits until the guest has noticed an outage.
func (g *guest) losesContact() {
	g.t.Helper()
	rig.Eventually(g.t, "the guest to lose contact", func() bool { return !g.latest().playing() })
}

// outage returns for how long the guest has not played, since it first did.
func (g *guest) outage() (total time.Duration) {
	all := g.reports()
	for i, r := range all[:len(all)-1] {
		if r.After > g.first.After && !r.playing() {
			total += all[i+1].After - r.After
		}
	}
	return total
}
