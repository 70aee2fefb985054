package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/hindsight/hindsight/cmd/server/internal/monitor"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/internal/spool"
	"github.com/hindsight/hindsight/netcode"
)

const serveUsage = `Usage:
  server [flags]        host matches until interrupted
  server sim [flags]    play bots as real clients and report on the netcode (see server sim -h)
  server map FILE       say what the game reads of a Tiled map, and draw it (see server map -h)
  server admin ...      give a running server an order (see server admin -h)
  server front ...      be one address for a fleet of servers (see server front -h)
  server replay ...     describe, explain, clip or export a recording (see server replay -h)
`

func serve(ctx context.Context, args []string, stdout io.Writer, stderr *spool.Writer) error {
	f := cli.NewFlags("server", serveUsage)
	listen := addListenFlag(f)
	host := addHostFlags(f, 4)
	watch := addHTTPFlag(f)
	web := addWebFlags(f)
	f.StringVar(&host.server.Name, "name", "", "the `name` under which players find the server (default: the computer's)")
	checkpoints := f.Bool("checkpoint", true, "save each room to the data folder every second, so that its match survives a crash")
	onStop := "end"
	const stopUsage = "`what` a signal to stop does to the matches: end them, keep them for the next server, " +
		"or drain them by finishing their rounds (default end)"
	f.Func("on-stop", stopUsage, func(text string) error {
		onStop = text
		if text != "end" && text != "keep" && text != "drain" {
			return errors.New("want end, keep or drain")
		}
		return nil
	})
	if _, err := f.Read(args, stdout); err != nil {
		return err
	}
	if onStop == "keep" && !*checkpoints {
		return cli.UsageError{Err: errors.New("-on-stop keep needs checkpoints")}
	}
	host.match.Seed = rand.Uint64()
	if !f.Given("name") {
		computer, _ := os.Hostname() // a server can do without a name
		host.server.Name, _, _ = strings.Cut(computer, ".")
	}
	data, err := host.data()
	if err != nil {
		return err
	}
	if !f.Given("record") {
		host.match.Record = match.ReplayDir(data)
	}
	host.match.BanFile = filepath.Join(data, "bans.txt")
	host.match.RecordOwner = *listen
	host.server.Log = stderr.Logger(host.jsonLog)
	page, err := web.open(&host.match)
	if err != nil {
		return err
	}
	defer page.close()
	config, err := host.config()
	if err != nil {
		return err
	}
	config.Key, err = netcode.LoadKey(filepath.Join(data, "server.key"))
	if err != nil {
		return err
	}
	if *checkpoints {
		config.Checkpoints = filepath.Join(data, "checkpoints")
	}
	cli.TuneCollector(config.MaxRooms)
	server, stopHTTP, err := watch.listen(page.listen, *listen, config, stderr.Dropped)
	if err != nil {
		return err
	}
	defer stopHTTP()
	config.Log.Info("listening", "addr", server.Addr(), "map", strings.ToLower(config.Title),
		"mode", host.match.Rotation[0].Mode.String(), "record", cmp.Or(host.match.Record, "off"), "version", cli.Version())
	host.logMaps(config.Log)
	command := "client"
	if config.Password != "" {
		command += " -password-file FILE"
	}
	defer invite(stdout, command, server, page.links...).Close()
	select {
	case <-ctx.Done():
	case <-server.Done(): // its socket has failed, and Close says how
	}
	config.Log.Info("stopping", "on_stop", onStop)
	switch onStop {
	case "keep":
		return server.Suspend()
	case "drain":
		if err := drain(server); err != nil {
			return err
		}
	}
	return server.Close()
}

// drain returns once the running rounds have finished, or one never will. The server must then be left as a crash would.
func drain(server *netcode.Listener) error {
	server.Drain()
	for len(server.Status().Rooms) > 0 {
		if err := monitor.Health(server.Status()); err != nil {
			return fmt.Errorf("%w, so the matches are left to the next server", err)
		}
		time.Sleep(50 * time.Millisecond)
	}
	return nil
}
