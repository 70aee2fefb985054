//go:build !js

package host

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"

	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/internal/replaycmd"
	"github.com/hindsight/hindsight/internal/spool"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
)

// command is the program's name in its help and its errors.
const command = "server"

// Main is the whole of a game's headless program. It reads the command line, and exits with 0 when it is done, 1 on a failure
// and 2 on a mistake in the flags. A game that has flags or verbs of its own uses a [Program].
func Main(game Game) { Program{Game: game}.Main() }

// Program is a game's headless program, with what the game adds to it. Only Game is required.
type Program struct {
	Game Game
	// Client is the command with which players join, for the server to print. The default is the game's title, as one word.
	Client string

	// Flags adds the game's own flags to those for serving, and to those of sim. The set has the common ones already.
	Flags func(*flag.FlagSet)
	// Configure is called once those flags are read, before a server starts. It may change the game and the options. For a
	// mistake in the flags, it returns a [UsageError].
	Configure func(*Game, *Options) error
	// LogArgs returns more keys and values for the log's line "listening". Started may log more, once there is a server.
	LogArgs func() []any
	Started func(*slog.Logger)

	Verbs []Verb

	// Mode returns, for replay info, the name of what was played in a recording of the game, and the teams as it ends.
	Mode func(*replay.Recording) (mode string, teams []Team)
	// Chat returns, for replay export, who said what in an event. It reports false for an event that is not chat.
	Chat func(*core.Event) (name, text string, ok bool)
}

// Verb is a command of the game's own, which the program's first argument chooses.
type Verb struct {
	Name     string
	Operands string // as the help shows them
	Help     string
	// Run gets the arguments that follow the name.
	Run func(ctx context.Context, args []string, stdout, stderr io.Writer) error
}

// Team is one side of a match, with its Name and its Score.
type Team = replaycmd.Team

// Main is the function [Main], for this program.
func (p Program) Main() {
	cli.Exit(command, p.Run(context.Background(), os.Args[1:], os.Stdout, os.Stderr))
}

// Run is Main for a test: it takes the arguments and returns the outcome. A server stops when ctx is done, or on a signal.
// After printing the help or the version, Run returns [flag.ErrHelp].
func (p Program) Run(ctx context.Context, args []string, stdout, stderr io.Writer) (err error) {
	p.Game, err = p.Game.WithDefaults()
	if err != nil {
		return err
	}
	p.Client = cmp.Or(p.Client, cli.OneWord(p.Game.Title))
	verb := ""
	if len(args) > 0 {
		verb = args[0]
	}
	// These have nothing to finish, so a signal simply ends them.
	for _, own := range p.Verbs {
		if own.Name == verb {
			return own.Run(ctx, args[1:], stdout, stderr)
		}
	}
	switch verb {
	case "replay":
		game := replaycmd.Game{Game: p.Game.Game, Product: cli.OneWord(p.Game.Title), Mode: p.Mode, Chat: p.Chat}
		return replaycmd.Run(ctx, game, args[1:], stdout, stderr)
	case "admin":
		return p.admin(ctx, args[1:], stdout)
	}

	ctx = cli.StopOnSignal(ctx)
	log := spool.New(stderr)
	defer log.Close()
	switch verb {
	case "sim":
		return p.simulate(ctx, args[1:], stdout, log)
	case "front":
		return p.front(ctx, args[1:], stdout, log)
	case "relay":
		return p.relay(ctx, args[1:], stdout, log)
	}
	return p.serve(ctx, args, stdout, log)
}

func (p *Program) newFlags(usage string) *cli.Flags {
	f := cli.NewFlags(command, usage)
	f.Product = cli.OneWord(p.Game.Title)
	return f
}

// usage returns the start of the program's help.
func (p *Program) usage() string {
	verbs := []Verb{{Name: "sim", Operands: "[flags]", Help: "play bots as real clients and report on the netcode"}}
	verbs = append(verbs, p.Verbs...)
	verbs = append(verbs,
		Verb{Name: "admin", Operands: "...", Help: "give a running server an order"},
		Verb{Name: "front", Operands: "...", Help: "be one address for a fleet of servers"},
		Verb{Name: "relay", Operands: "...", Help: "introduce guests on the internet to hosts"},
		Verb{Name: "replay", Operands: "...", Help: "describe, explain, clip, export or verify a recording"},
	)
	var text strings.Builder
	fmt.Fprintf(&text, "Usage:\n  server %-14s host matches of %s until interrupted\n", "[flags]", p.Game.Title)
	for _, v := range verbs {
		fmt.Fprintf(&text, "  server %-14s %s (see server %s -h)\n", v.Name+" "+v.Operands, v.Help, v.Name)
	}
	return text.String()
}

// Verify runs a game's step over a server's recording, and prints how that came out, as text or as JSON. It is the verb replay
// verify, for a program with a window. A difference is an error. It stops when ctx is done.
func Verify(ctx context.Context, game Game, path string, asJSON bool, stdout io.Writer) error {
	return replaycmd.Verify(ctx, game.Game, path, asJSON, stdout)
}
