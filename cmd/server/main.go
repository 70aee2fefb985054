// Command server hosts Hindsight matches without a window, measures the netcode with bots, and reads recordings.
package main

import (
	"context"
	"io"
	"os"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/internal/replaycmd"
	"github.com/hindsight/hindsight/internal/spool"
)

func main() { cli.Exit("server", run(context.Background(), os.Args[1:], os.Stdout, os.Stderr)) }

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	if len(args) > 0 && args[0] == "replay" {
		arena := replaycmd.Game{Game: game.New(), Mode: modeOf, Chat: chatOf}
		return replaycmd.Run(arena, args[1:], stdout, stderr) // it has nothing to finish, so a signal simply ends it
	}
	if len(args) > 0 && args[0] == "map" {
		return describeMap(args[1:], stdout)
	}
	if len(args) > 0 && args[0] == "admin" {
		return admin(ctx, args[1:], stdout)
	}
	ctx, log := cli.StopOnSignal(ctx), spool.New(stderr)
	defer log.Close()
	if len(args) > 0 && args[0] == "sim" {
		return simulate(ctx, args[1:], stdout, log)
	}
	if len(args) > 0 && args[0] == "front" {
		return front(ctx, args[1:], stdout, log)
	}
	return serve(ctx, args, stdout, log)
}
