// Command client is Hindsight's window: the game, its netcode overlay and the lab.
package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/hindsight/hindsight/cmd/client/internal/scene"
	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/netcode"
)

const usage = `Usage:
  client                  the menu; Enter starts a game against bots
  client -play            a private match with bots, on a server in this process
  client -connect ADDR    join a server: a host name, IPv4 or IPv6, with a port unless that is 7420
  client -lab             two players' screens and the server's truth, side by side

In the game, F1 or H lists the keys.
`

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	cli.Exit("client", err)
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	o := scene.Options{Stderr: stderr}
	f := cli.NewFlags("client", usage)
	f.BoolVar(&o.Play, "play", false, "skip the menu and play against bots")
	f.StringVar(&o.Connect, "connect", "", "join the server at this `address`")
	f.BoolVar(&o.Lab, "lab", false, "open the lab")
	f.StringVar(&o.Client.Name, "name", "Player", "your `name`, of up to 16 characters")
	f.StringVar(&o.Client.Room, "room", "", "the `name` of the room to join (default: any with a free seat)")
	f.StringVar(&o.Client.Password, "password", "", "the server's pass`word`")
	f.BoolVar(&o.Overlay, "overlay", false, "start with the netcode overlay open")
	f.Network(&o.Link, &o.Client.Settings.Reliable)
	data := f.Data("resume tokens and the log")
	if _, err := f.Read(args, stdout); err != nil {
		return err
	}
	if connect := f.Given("connect"); o.Play && o.Lab || connect && (o.Play || o.Lab) {
		return cli.UsageError{Err: errors.New("choose one of -play, -connect and -lab")}
	} else if connect && o.Connect == "" {
		return cli.UsageError{Err: errors.New("-connect needs an address")}
	}
	if _, _, err := netcode.SplitAddress(o.Connect); err != nil {
		return cli.UsageError{Err: err}
	}
	var err error
	if o.Data, err = data(); err != nil {
		return err
	}
	if err := scene.CheckDisplay(); err != nil {
		return err
	}
	log, closeLog := openLog(o.Data, stderr)
	defer closeLog()
	o.Client.Log = log
	return scene.Run(ctx, o)
}
