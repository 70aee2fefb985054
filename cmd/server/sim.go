package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/internal/spool"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/sim"
)

const simUsage = `Usage: server sim [flags]

Plays bots as real clients over real UDP, and reports on prediction, shots and bandwidth. Unless -connect names a
server it starts its own on loopback, which the server flags describe, and checks that server's invariants.
It exits with status 1 on a violation, such as a trigger pull that gets no verdict outside an outage, or if no player
is live at the end. With -log it shows its server's log. With -spectators, so many join to watch.
`

func simulate(ctx context.Context, args []string, stdout io.Writer, stderr *spool.Writer) error {
	f := cli.NewFlags("server", simUsage)
	c := sim.Config{Client: netcode.ClientConfig{Game: game.New()}, NewPilot: match.Pilot, Progress: stderr}
	f.IntVar(&c.Players, "players", 8, "the number of clients")
	f.DurationVar(&c.Duration, "duration", 20*time.Second, "how long to play")
	f.Uint64Var(&c.Seed, "seed", 1, "seeds the bots and the links")
	connect := f.Address("connect", "", "play on the running server at this `address`")
	f.BoolVar(&c.Client.Thin, "thin", false, "skip prediction, to put load on a server cheaply")
	f.Network(&c.Link, &c.Client.Settings.Reliable)
	asJSON := f.Bool("json", false, "print the report as one JSON object")
	host := addHostFlags(f, 0)
	if _, err := f.Read(args, stdout); err != nil {
		return err
	}
	if c.Players < 1 || c.Players > sim.MaxPlayers {
		return cli.UsageError{Err: fmt.Errorf("-players must be from 1 to %d", sim.MaxPlayers)}
	}
	if c.Duration <= 0 {
		return cli.UsageError{Err: errors.New("-duration must be more than zero")}
	}
	c.Connect = *connect
	if c.Connect != "" && host.match.Record != "" {
		return cli.UsageError{Err: errors.New("-record is for sim's own server: with -connect, the other server does the recording")}
	}
	perRoom := host.server.MaxPlayers
	if !f.Given("rooms") && perRoom > 0 {
		host.server.MaxRooms = (c.Players + perRoom - 1) / perRoom
	}
	host.match.Seed = c.Seed
	if f.Given("spectators") {
		c.Spectators = host.server.MaxSpectators
	}
	if !f.Given("log") {
		host.match.RecordFailed = func(err error) {
			_, _ = fmt.Fprintf(stderr, "recording failed, and the match goes on: %v\n", err)
		}
	}
	var err error
	c.Server, err = host.config()
	if err != nil {
		return err
	}
	c.Client.Password = c.Server.Password
	if f.Given("log") {
		c.Server.Log = stderr.Logger(host.jsonLog)
		host.logMaps(c.Server.Log)
	}

	report, err := sim.Run(ctx, c)
	if err != nil {
		return err
	}
	result := spool.New(stdout)
	if *asJSON {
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
