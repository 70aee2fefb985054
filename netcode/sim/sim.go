// Package sim plays any game with bots as real clients, and reports how the netcode did.
//
// [Run] does that over real UDP in real time. Its parts, [Tally] and [Audit], also fit package nettest.
package sim

import (
	"context"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
)

// MaxPlayers is the most clients that a run may have.
const MaxPlayers = 2048

// Config describes a run.
type Config struct {
	// Client is the config of every client, but for its name, seed and hooks.
	Client client.Config
	// NewPilot returns a bot: a function from each frame's view to the next input.
	NewPilot func(seed uint64) func(*client.Client, *core.View) schema.Input

	// Server is started on loopback and audited, unless Connect names the address of one that is running.
	Server  server.Config
	Connect string

	Players    int
	Spectators int // who join after the players, and see everything
	Duration   time.Duration
	Link       link.Config // each client gets its own
	Seed       uint64
	Progress   io.Writer // gets a line now and then; optional
}

const progressInterval = 2 * time.Second

// Run plays until the duration is over or ctx is done. It returns an error if no client could join.
func Run(ctx context.Context, c Config) (*Report, error) {
	if c.Players < 1 || c.Spectators < 0 || c.Players+c.Spectators > MaxPlayers || c.Duration <= 0 {
		return nil, fmt.Errorf("a run needs 1 to %d players and a duration", MaxPlayers)
	}
	var tally Tally
	var audit Audit
	tally.Watch(&c.Client)
	if c.Connect == "" {
		audit.WatchServer(&c.Server)
		audit.WatchClient(&c.Client)
		listener, err := server.Listen("127.0.0.1:0", c.Server)
		if err != nil {
			return nil, err
		}
		defer listener.Close()
		c.Connect = listener.Addr().String()
	}

	playing, stop := context.WithCancel(context.WithoutCancel(ctx))
	var pilots sync.WaitGroup
	defer pilots.Wait()
	defer stop()
	var clients []*client.Client
	start := time.Now()
	for i := range c.Players + c.Spectators {
		config := c.Client
		seed := c.Seed<<16 + uint64(i) + 1
		config.Name = fmt.Sprintf("sim %d", i+1)
		config.Seed = seed
		config.Spectate = config.Spectate || i >= c.Players
		var over *link.Link
		if c.Link.String() != "" {
			over = link.New(c.Link, seed, start)
		}
		player, err := client.Dial(ctx, c.Connect, config, over)
		if err != nil {
			return nil, err
		}
		clients = append(clients, player)
		pilots.Go(func() { play(playing, player, config.Game, c.NewPilot(seed)) })
	}

	watch(ctx, &c, start, &tally, clients)
	report := tally.Report(clients, time.Since(start))
	report.Violations = append(audit.Violations(), report.Violations...)
	report.Desyncs = max(report.Desyncs, audit.Desyncs())
	return report, noteDropouts(report, clients, c.Connect)
}

// watch reports progress until it is time to stop, or no client is left.
func watch(ctx context.Context, c *Config, start time.Time, tally *Tally, clients []*client.Client) {
	ctx, cancel := context.WithDeadline(ctx, start.Add(c.Duration))
	defer cancel()
	poll := time.NewTicker(100 * time.Millisecond)
	reportAt := progressInterval
	defer poll.Stop()
	for slices.ContainsFunc(clients, func(c *client.Client) bool { return c.Status().Phase != core.Closed }) {
		select {
		case <-ctx.Done():
			return
		case <-poll.C:
		}
		played := time.Since(start)
		if c.Progress != nil && played >= reportAt {
			reportAt += progressInterval
			r := tally.Report(clients, played)
			_, _ = fmt.Fprintf(c.Progress, "%3.0f s of %.0f: %d of %d live, %d corrections, %d shots, %d resumes\n",
				r.Seconds, c.Duration.Seconds(), r.PlayersLive, r.Players, r.Corrections.Count, r.Shots.Fired, r.Resumes)
		}
	}
}

// noteDropouts adds the clients that were turned away or lost their seats, and that none is live. If none ever had
// a seat, that is an error.
func noteDropouts(r *Report, clients []*client.Client, address string) error {
	if !slices.ContainsFunc(clients, func(c *client.Client) bool { return c.Status().Seat != 0 }) {
		if err := clients[0].Status().Err; err != nil {
			return err
		}
		if r.Bandwidth.DownBytes > 0 {
			const advice = "the link is slow, or drops large packets"
			return fmt.Errorf("%s answered, but no client had finished joining when the time ran out: %s", address, advice)
		}
		const advice = "check the address, and that a server is running there"
		return fmt.Errorf("no client had joined %s when the time ran out: %s", address, advice)
	}
	counts := map[string]int{}
	var reasons []string
	for _, c := range clients {
		if err := c.Status().Err; err != nil {
			counts[err.Error()]++
			if counts[err.Error()] == 1 {
				reasons = append(reasons, err.Error())
			}
		}
	}
	for _, reason := range reasons {
		r.Violations = append(r.Violations, fmt.Sprintf("%d of the clients stopped early: %s", counts[reason], reason))
	}
	if r.PlayersLive == 0 {
		r.Violations = append(r.Violations, "no player was live at the end")
	}
	return nil
}

// pilot chooses the next input from a frame's view.
type pilot = func(*client.Client, *core.View) schema.Input

// play runs one client's frame loop, at one frame a tick.
func play(ctx context.Context, player *client.Client, game *core.Game, steer pilot) {
	defer player.Close()
	frames := time.NewTicker(game.Duration(1))
	defer frames.Stop()
	view := player.Render(time.Now())
	for {
		select {
		case <-ctx.Done():
			return
		case <-frames.C:
		}
		player.SetInput(time.Now(), steer(player, view))
		view = player.Render(time.Now())
	}
}
