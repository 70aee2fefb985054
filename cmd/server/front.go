package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/hindsight/hindsight/cmd/server/internal/fleet"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/internal/spool"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/discovery"
)

const frontUsage = `Usage: server front -listen ADDR -fleet FILE

Is one address for a fleet of servers. It sends each client on to the member that has their room, or to one with space, and
play then goes direct. FILE has a line for each member: its game address, a space, and its -http address. The file and the
members' /status are read twice a second.
`

func front(ctx context.Context, args []string, stdout io.Writer, stderr *spool.Writer) error {
	f := cli.NewFlags("server", frontUsage)
	listen := addListenFlag(f)
	file := f.String("fleet", "", "the `file` that lists the members")
	var asJSON bool
	addLogFlag(f, &asJSON)
	if _, err := f.Read(args, stdout); err != nil {
		return err
	}
	if *file == "" {
		return cli.UsageError{Err: errors.New("-fleet is missing")}
	}
	log := stderr.Logger(asJSON)
	members, err := fleet.Watch(ctx, *file, log)
	if err != nil {
		return err
	}
	server, err := netcode.Listen(*listen, netcode.ServerConfig{Game: game.New(), Route: members.Route, Log: log})
	if err != nil {
		return err
	}
	log.Info("listening", "addr", server.Addr(), "fleet", *file, "version", cli.Version())
	defer invite(stdout, "client", server).Close()
	select {
	case <-ctx.Done():
	case <-server.Done():
	}
	return server.Close()
}

// invite prints how to join, without waiting for anyone to read that.
func invite(stdout io.Writer, command string, server *netcode.Listener, links ...string) *spool.Writer {
	invitation := spool.New(stdout)
	for _, addr := range discovery.Addresses(server.Addr()) {
		_, _ = fmt.Fprintf(invitation, "Join with: %s -connect %v\n", command, addr)
	}
	for _, link := range links {
		_, _ = fmt.Fprintf(invitation, "Or open in a browser: %s\n", link)
	}
	return invitation
}
