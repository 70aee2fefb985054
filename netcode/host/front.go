//go:build !js

package host

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/internal/spool"
	"github.com/hindsight/hindsight/netcode/discovery"
	"github.com/hindsight/hindsight/netcode/host/internal/fleet"
	"github.com/hindsight/hindsight/netcode/server"
)

const frontUsage = `Usage: server front -listen ADDR -fleet FILE

Is one address for a fleet of servers. It sends each client on to the member that has their room, or to one with space, and
play then goes direct. FILE has a line for each member: its game address, a space, and its -http address. The file and the
members' /status are read twice a second.
`

func (p *Program) front(ctx context.Context, args []string, stdout io.Writer, stderr *spool.Writer) error {
	f := p.newFlags(frontUsage)
	listen := addListenFlag(f)
	file := f.String("fleet", "", "the `file` that lists the members")
	var asJSON bool
	addLogFlag(f, &asJSON)
	if _, err := f.Read(args, stdout); err != nil {
		return err
	}
	if *file == "" {
		return UsageError{Err: errors.New("-fleet is missing")}
	}
	log := stderr.Logger(asJSON)
	members, err := fleet.Watch(ctx, *file, log)
	if err != nil {
		return err
	}
	listener, err := server.Listen(*listen, server.Config{Game: p.Game.Game, Route: members.Route, Log: log})
	if err != nil {
		return err
	}
	log.Info("listening", "addr", listener.Addr(), "fleet", *file, "version", cli.Version())
	defer printAddresses(stdout, p.Client, listener).Close()
	select {
	case <-ctx.Done():
	case <-listener.Done():
	}
	return listener.Close()
}

// printAddresses prints how to join, without waiting for anyone to read that.
func printAddresses(stdout io.Writer, client string, listener *server.Listener, links ...string) *spool.Writer {
	invitation := spool.New(stdout)
	for _, addr := range discovery.Addresses(listener.Addr()) {
		_, _ = fmt.Fprintf(invitation, "Join with: %s -connect %v\n", client, addr)
	}
	for _, link := range links {
		_, _ = fmt.Fprintf(invitation, "Or open in a browser: %s\n", link)
	}
	return invitation
}
