// Package replaycmd is the "replay" command of any game's headless program, which reads recordings.
package replaycmd

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
)

// Game is the program's own game. Only Game is required. The hooks are called only for recordings of that game.
type Game struct {
	Game    *core.Game
	Product string // what -version prints before "server"; the default is "hindsight"

	// Mode returns, for info, the name of what was played and the teams as the recording ends.
	Mode func(r *replay.Recording) (mode string, teams []Team)
	// Chat returns, for export, who said what in an event. It reports false for an event that is not chat.
	Chat func(e *core.Event) (name, text string, ok bool)
}

// Team is one side of a match, with its score.
type Team struct {
	Name  string `json:"name"`
	Score int    `json:"score"`
}

// hooksFor returns the game if a recording is of it, and else one without hooks.
func (g Game) hooksFor(r *replay.Recording) Game {
	if r.IsOf(g.Game) {
		return g
	}
	return Game{}
}

const usage = `Usage:
  server replay info FILE [-json]                      describe a recording
  server replay shots FILE [-json]                     explain every trigger pull, refused ones too
  server replay compare FILE FILE... [-json]           set side by side what recordings of one round know of each shot
  server replay clip FILE -from 10s -to 25s -o FILE    save a part as a recording of its own
  server replay export FILE [-fields]                  print JSON Lines, one for each tick, in metres, seconds and radians
  server replay verify FILE [-json]                    run today's step over a server's recording; fail at the first difference

All but verify read a recording of any game, a server's or a client's. A damaged one is read as far as it can be, with a notice.
`

const verbs = "info, shots, compare, clip, export or verify"

// Run carries out the arguments that follow "replay". A mistake in them is a [cli.UsageError]. A difference that verify
// has found is an error too, which follows its report.
func Run(ctx context.Context, game Game, args []string, stdout, stderr io.Writer) error {
	f := cli.NewFlags("server", usage)
	f.Product = cmp.Or(game.Product, f.Product)
	if len(args) == 0 || strings.HasPrefix(args[0], "-") {
		if _, err := f.Read(args[:min(len(args), 1)], stdout); err != nil {
			return err
		}
		return cli.UsageError{Err: errors.New("replay needs a command: " + verbs)}
	}
	var act func(r *replay.Recording, out io.Writer) error
	check := func() error { return nil }
	switch args[0] {
	case "info":
		asJSON := f.Bool("json", false, "print one JSON object")
		act = func(r *replay.Recording, out io.Writer) error { return printInfo(game.hooksFor(r), r, out, *asJSON) }
	case "shots":
		asJSON := f.Bool("json", false, "print one JSON array")
		act = func(r *replay.Recording, out io.Writer) error { return printShots(r, out, *asJSON) }
	case "compare":
		return compare(f, args[1:], stdout, stderr)
	case "clip":
		c := addClipFlags(f)
		check, act = c.check, c.write
	case "export":
		fields := f.Bool("fields", false, "add every entity's fields, each seat's input and the events, all by name")
		act = func(r *replay.Recording, out io.Writer) error { return export(game.hooksFor(r), r, out, *fields) }
	case "verify":
		return verify(ctx, game.Game, f, args[1:], stdout)
	default:
		return cli.UsageError{Err: fmt.Errorf("replay has no command %q: choose %s", args[0], verbs)}
	}
	files, err := f.Read(args[1:], stdout, "FILE")
	if err != nil {
		return err
	}
	if err := check(); err != nil {
		return cli.UsageError{Err: err}
	}
	r, err := replay.Open(files[0])
	if err != nil {
		return err
	}
	defer r.Close()
	out := bufio.NewWriter(stdout)
	if err := act(r, out); err != nil {
		return err
	}
	defer printNotice(stderr, files[0], r)
	return out.Flush()
}

func printNotice(stderr io.Writer, path string, r *replay.Recording) {
	notice := r.Info().Notice
	if notice != "" {
		_, _ = fmt.Fprintf(stderr, "%s: %s\n", path, notice)
	}
}
