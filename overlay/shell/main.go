//go:build !js

package shell

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/internal/spool"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/sim"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/viewer"
)

// Main is the whole of a game's program. It reads the command line, and exits with 0 when it is done, 1 on a failure and 2
// on a mistake in the flags. Built for a browser, it reads the page's link in the place of the flags.
func Main(game Game) {
	stderr := spool.New(os.Stderr)
	game, err := game.withDefaults()
	if err == nil {
		err = run(cli.StopOnSignal(context.Background()), &game, os.Args[1:], os.Stdout, stderr)
	}
	_ = stderr.Close() // there is nowhere else to say that it is stuck
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		alert(game.Server.Title, err)
	}
	cli.Exit(cmp.Or(game.Command, "game"), err)
}

func run(ctx context.Context, game *Game, args []string, stdout, stderr io.Writer) error {
	c, err := readFlags(game, args, stdout)
	switch {
	case err != nil:
		return err
	case c.verify != "":
		return host.Verify(ctx, game.Server, c.verify, c.asJSON, stdout)
	case c.sim > 0:
		return simulate(ctx, game.Server, c, stdout, stderr)
	}
	return openWindow(ctx, game, c, stderr)
}

// simulate has bots play as real clients, on a server that records under the data folder.
func simulate(ctx context.Context, game host.Game, c *commandLine, stdout, stderr io.Writer) error {
	const players = 3
	o := host.Options{Venue: host.Solo, Data: c.Data, Seed: 1}
	o.Trouble = func(err error) { _, _ = fmt.Fprintln(stderr, err) }
	bots := sim.Config{Players: min(players, game.MaxPlayers), Duration: c.sim, Link: c.Link, Seed: 1}
	bots.Client.Settings = c.Client.Settings
	_, _ = fmt.Fprintln(stderr, "The match is recorded in", host.ReplayDir(c.Data))
	return host.Simulate(ctx, game, o, bots, c.asJSON, stdout)
}

func openWindow(ctx context.Context, game *Game, c *commandLine, stderr io.Writer) (err error) {
	o := c.Options
	o.Stderr = stderr
	if len(c.replays) > 0 { // a file that cannot be played is a failure of the command, with or without a display
		o.Replay, err = viewer.Open(game.Server.Game, game.Viewer, screen.Recordings{Paths: c.replays})
		if err != nil {
			return err
		}
	}
	if ebiten.Monitor() == nil {
		return noDisplay(c)
	}
	o.Settings, o.Trouble = game.SettingsFormat().Load(o.Data)
	if err := c.override(&o.Settings); err != nil {
		return err
	}
	givenName := strings.TrimSpace(c.flags.Lookup("name").Value.String())
	if c.flags.Given("name") && givenName != o.Settings.Name {
		o.Trouble = errors.Join(o.Trouble, fmt.Errorf("the name is cut to %q", o.Settings.Name))
	}
	log, closeLog := openLog(game.Command, o.Data, stderr)
	defer closeLog()
	o.Client.Log = log
	return show(ctx, *game, o)
}

func noDisplay(c *commandLine) error {
	advice := "run the client in a desktop session (on Linux, DISPLAY must name one)"
	if c.hosting() {
		advice = "the game's server program hosts without one, and takes -listen and -web too"
	}
	return errors.New("there is no display to open a window on: " + advice)
}
