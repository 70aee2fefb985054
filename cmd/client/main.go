//go:build !js

package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/cmd/client/internal/viewing"
	"github.com/hindsight/hindsight/cmd/client/internal/window"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/internal/spool"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/settings"
	"github.com/hindsight/hindsight/overlay/viewer"
)

const usage = `Usage:
  client                  the menu; Enter starts a game against bots
  client -play            a private match with bots, on a server in this process
  client -connect ADDR    join a server: a host name, IPv4 or IPv6, with a port unless that is 7420
  client -replay FILE     watch a recording; with several of one round, watch them side by side
  client -lab             two players' screens and the server's truth, side by side

In the game, F1 or H lists the keys. -name, -volume, -fullscreen and -delay override the saved settings for one run.
`

func main() {
	stderr := spool.New(os.Stderr)
	err := run(cli.StopOnSignal(context.Background()), os.Args[1:], os.Stdout, stderr)
	_ = stderr.Close() // there is nowhere else to say that it is stuck
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		alert(err)
	}
	cli.Exit("client", err)
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	o := window.Options{Stderr: stderr}
	f := cli.NewFlags("client", usage)
	f.BoolVar(&o.Play, "play", false, "skip the menu and play against bots")
	f.StringVar(&o.Connect, "connect", "", "join the server at this `address`")
	var replays []string
	f.Func("replay", "watch the recording in this `file`; give it again for others of the same round", func(path string) error {
		replays = append(replays, path)
		return nil
	})
	f.BoolVar(&o.Lab, "lab", false, "open the lab")
	f.StringVar(&o.Client.Room, "room", "", "the `name` of the room to join (default: any with a free seat)")
	password := f.Password("that the server wants")
	f.BoolVar(&o.Client.Spectate, "spectate", false, "with -connect: watch, without taking a seat")
	f.BoolVar(&o.Overlay, "overlay", false, "start with the netcode overlay open")
	f.Network(&o.Link, &o.Client.Settings.Reliable)
	override := settingsFlags(f)
	data := f.Data("hindsight", "settings, replays, resume tokens and the log")
	if _, err := f.Read(args, stdout); err != nil {
		return err
	}
	if err := checkMode(f, &o, replays); err != nil {
		return cli.UsageError{Err: err}
	}
	if err := override(new(prefs.Format().Defaults())); err != nil { // only to check the flags' values
		return cli.UsageError{Err: err}
	}
	var err error
	o.Client.Password, err = password()
	if err != nil {
		return err
	}
	o.Data, err = data()
	if err != nil {
		return err
	}
	if len(replays) > 0 {
		o.Replay, err = viewer.Open(game.New(), viewing.Config(), screen.Recordings{Paths: replays})
		if err != nil {
			return err
		}
	}
	if err := window.CheckDisplay(); err != nil {
		return err
	}
	o.Settings, o.Trouble = prefs.Format().Load(o.Data)
	if err := override(&o.Settings); err != nil {
		return err
	}
	givenName := strings.TrimSpace(f.Lookup("name").Value.String())
	if f.Given("name") && givenName != o.Settings.Name {
		o.Trouble = errors.Join(o.Trouble, fmt.Errorf("the name is cut to %q", o.Settings.Name))
	}
	log, closeLog := openLog(o.Data, stderr)
	defer closeLog()
	o.Client.Log = log
	return window.Run(ctx, o)
}

func checkMode(f *cli.Flags, o *window.Options, replays []string) error {
	modes := 0
	for _, chosen := range []bool{o.Play, o.Lab, f.Given("connect"), f.Given("replay")} {
		if chosen {
			modes++
		}
	}
	switch {
	case modes > 1:
		return errors.New("choose one of -play, -connect, -replay and -lab")
	case f.Given("connect") && strings.TrimSpace(o.Connect) == "":
		return errors.New("-connect needs an address")
	case o.Client.Spectate && !f.Given("connect"):
		return errors.New("-spectate needs -connect")
	case slices.Contains(replays, ""):
		return errors.New("-replay needs a file")
	}
	_, _, err := netcode.SplitAddress(o.Connect)
	return err
}

// settingsFlags adds the flags that override saved settings. The function applies those that were given.
func settingsFlags(f *cli.Flags) func(*settings.Settings) error {
	name := f.String("name", "", "your `name`, of up to 16 characters")
	volume := f.Int("volume", 0, "the volume, in `percent`")
	full := f.Bool("fullscreen", false, "fill the screen; -fullscreen=false opens a window")
	delay := f.Duration("delay", 0, "a fixed interpolation delay, such as 100ms; 0 adapts it to the link")
	return func(s *settings.Settings) error {
		if f.Given("name") {
			s.Name = netcode.CleanName(*name)
		}
		if f.Given("volume") {
			prefs.Edit(s, func(p *prefs.Prefs) { p.Volume = *volume })
		}
		if f.Given("fullscreen") {
			s.FullScreen = *full
		}
		if f.Given("delay") {
			s.Delay = int(delay.Milliseconds())
		}
		return s.Validate()
	}
}
