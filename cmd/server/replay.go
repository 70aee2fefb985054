package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/netcode/replay"
)

const replayUsage = `Usage:
  server replay info FILE [-json]                      describe a recording
  server replay shots FILE [-json]                     explain every trigger pull, refused ones too
  server replay compare FILE FILE... [-json]           set side by side what recordings of one round know of each shot
  server replay clip FILE -from 10s -to 25s -o FILE    save a part as a recording of its own
  server replay export FILE                            print JSON Lines, one for each tick, in metres, seconds and radians

They read a server's recordings and a client's alike. A damaged one is read as far as it can be, with a notice.
`

func inspect(args []string, stdout, stderr io.Writer) error {
	f := cli.NewFlags("server", replayUsage)
	if len(args) == 0 || strings.HasPrefix(args[0], "-") {
		if _, err := f.Read(args[:min(len(args), 1)], stdout); err != nil {
			return err
		}
		return cli.UsageError{Err: errors.New("replay needs a command: info, shots, compare, clip or export")}
	}
	var act func(r *replay.Recording, out io.Writer) error
	check := func() error { return nil }
	switch args[0] {
	case "info":
		asJSON := f.Bool("json", false, "print one JSON object")
		act = func(r *replay.Recording, out io.Writer) error { return printInfo(r, out, *asJSON) }
	case "shots":
		asJSON := f.Bool("json", false, "print one JSON array")
		act = func(r *replay.Recording, out io.Writer) error { return printShots(r, out, *asJSON) }
	case "compare":
		return compare(f, args[1:], stdout, stderr)
	case "clip":
		c := addClipFlags(f)
		check, act = c.check, c.write
	case "export":
		act = export
	default:
		return cli.UsageError{Err: fmt.Errorf("replay has no command %q: there are info, shots, compare, clip and export", args[0])}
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
