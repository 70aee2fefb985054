package replaycmd

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/netcode/replay"
)

type clipFlags struct {
	flags    *cli.Flags
	from, to time.Duration
	path     string
}

func addClipFlags(f *cli.Flags) *clipFlags {
	c := &clipFlags{flags: f}
	f.DurationVar(&c.from, "from", 0, "where the clip starts, such as 10s or 1m30s")
	f.DurationVar(&c.to, "to", 0, "where it ends (default: the end)")
	f.StringVar(&c.path, "o", "", "the `file` to write, which must not exist")
	return c
}

func (c *clipFlags) check() error {
	if !c.flags.Given("to") {
		c.to = 1<<63 - 1
	}
	switch {
	case c.path == "":
		return errors.New("clip needs -o FILE")
	case c.from < 0:
		return errors.New("-from cannot be negative")
	case c.to <= c.from:
		return errors.New("-to must be later than -from")
	}
	return nil
}

func (c *clipFlags) write(r *replay.Recording, out io.Writer) error {
	length := r.Info().Duration
	if c.from > length {
		return fmt.Errorf("-from is %v, and the recording is only %v long", c.from, length.Round(time.Millisecond))
	}
	f, err := os.OpenFile(c.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists, and a recording is never overwritten", c.path)
	} else if err != nil {
		return err
	}
	if err := errors.Join(r.Clip(f, c.from, c.to), f.Close()); err != nil {
		_ = os.Remove(c.path) // the failure to write is the news
		return err
	}
	_, err = fmt.Fprintln(out, c.path)
	return err
}
