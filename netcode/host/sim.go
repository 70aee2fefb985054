//go:build !js

package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/hindsight/hindsight/internal/spool"
	"github.com/hindsight/hindsight/netcode/sim"
)

const simUsage = `Usage: server sim [flags]

Plays bots as real clients over real UDP, and reports on prediction, shots and bandwidth. Unless -connect names a
server it starts its own on loopback, which the server flags describe, and checks that server's invariants.
It exits with status 1 on a violation, such as a trigger pull that gets no verdict outside an outage, or if no player
is live at the end. With -log it shows its server's log. With -spectators, so many join to watch.
`

func (p *Program) simulate(ctx context.Context, args []string, stdout io.Writer, stderr *spool.Writer) error {
	f := p.newFlags(simUsage)
	c := sim.Config{Progress: stderr}
	f.IntVar(&c.Players, "players", 8, "the number of clients")
	f.DurationVar(&c.Duration, "duration", 20*time.Second, "how long to play")
	f.Uint64Var(&c.Seed, "seed", 1, "seeds the bots and the links")
	connect := f.Destination("connect", "", "play on the running server at this `address`, or of this invite")
	f.BoolVar(&c.Client.Thin, "thin", false, "skip prediction, to put load on a server cheaply")
	f.Network(&c.Link, &c.Client.Settings.Reliable)
	asJSON := f.Bool("json", false, "print the report as one JSON object")
	host := p.addHostFlags(f, 0)
	o := &host.options
	if _, err := f.Read(args, stdout); err != nil {
		return err
	}
	if c.Players < 1 || c.Players > sim.MaxPlayers {
		return UsageError{Err: fmt.Errorf("-players must be from 1 to %d", sim.MaxPlayers)}
	}
	if c.Duration <= 0 {
		return UsageError{Err: errors.New("-duration must be more than zero")}
	}
	c.Connect = *connect
	if c.Connect != "" && o.recordDir() != "" {
		return UsageError{Err: errors.New("-record is for sim's own server: with -connect, the other server does the recording")}
	}
	perRoom := o.Server.MaxPlayers
	if !f.Given("rooms") && perRoom > 0 {
		o.Server.MaxRooms = (c.Players + perRoom - 1) / perRoom
	}
	o.Seed = c.Seed
	if f.Given("spectators") {
		c.Spectators = o.Server.MaxSpectators
	}
	if f.Given("log") {
		o.Server.Log = stderr.Logger(host.jsonLog)
	} else {
		o.Trouble = func(err error) {
			_, _ = fmt.Fprintf(stderr, "recording failed, and the match goes on: %v\n", errors.Unwrap(err))
		}
	}
	game, err := host.read()
	if err != nil {
		return err
	}
	if f.Given("log") && p.Started != nil {
		p.Started(o.Server.Log)
	}
	return Simulate(ctx, game, *o, c, *asJSON, stdout)
}

// Simulate plays a game's bots as real clients, and prints the [sim.Report] as text or as JSON. It is the verb sim, for a
// program with a window. The run needs its Players and Duration. Its Server, NewPilot, and its Client's Game and Password,
// come from the game and the options. A violation is an error, which follows the report.
func Simulate(ctx context.Context, game Game, o Options, run sim.Config, asJSON bool, stdout io.Writer) (err error) {
	run.Server, err = Config(game, o)
	if err != nil {
		return err
	}
	run.Client.Game = game.Game
	run.Client.Password = o.Server.Password
	run.NewPilot = game.Pilot
	report, err := sim.Run(ctx, run)
	if err != nil {
		return err
	}
	result := spool.New(stdout)
	if asJSON {
		err = json.NewEncoder(result).Encode(report)
	} else {
		_, err = fmt.Fprint(result, report)
	}
	err = errors.Join(err, result.Finish(ctx))
	if err == nil && len(report.Violations) > 0 {
		return fmt.Errorf("violation: %s", report.Violations[0])
	}
	return err
}
