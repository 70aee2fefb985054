// Shove is a tiny game on netcode and physics, which docs/netcode.md builds step by step. Pucks slide on a ring and
// shoot each other off it. A hit earns a coin, and a fall costs all of them.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"log/slog"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/sim"
)

var (
	listen  = flag.String("listen", "127.0.0.1:7430", "host a game with three bots at this `address`")
	connect = flag.String("connect", "", "join the game at this `address` instead")
	measure = flag.Duration("sim", 0, "have bots play for this `long` without a window, and print a report")
	network = flag.String("link", "wifi", "the simulated `link`: lan, wifi, mobile, awful, narrow, or settings such as rtt=100ms")
	data    = flag.String("data", "shove-replays", "the `folder` for recordings")
)

func main() {
	flag.Parse()
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	over, err := link.Parse(*network)
	if err != nil {
		return err
	}
	config := newServer(*data)
	bots := sim.Config{Server: config, Client: netcode.ClientConfig{Game: newGame()}, NewPilot: newBot, Players: 3, Link: over, Duration: *measure}
	if *measure > 0 {
		report, err := sim.Run(ctx, bots)
		if err == nil {
			fmt.Print(report)
		}
		return err
	}
	if *connect == "" {
		config.Log = slog.Default()
		server, err := netcode.Listen(*listen, config)
		if err != nil {
			return err
		}
		defer server.Close()
		*connect, bots.Connect, bots.Duration = server.Addr().String(), server.Addr().String(), 24*time.Hour
		go func() { log.Println(sim.Run(ctx, bots)) }()
	}
	return play(ctx, config.Game, *connect, link.New(over, 1, time.Now()))
}
