package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/netcode"
)

const adminUsage = `Usage: server admin -connect ADDR -password-file FILE VERB...

Gives an order to a server that runs with -admin-password-file, over the game's own encrypted connection. It holds for
every room. Put -- before a word that starts with a dash.

` + match.Orders

func admin(ctx context.Context, args []string, stdout io.Writer) error {
	f := cli.NewFlags("server", adminUsage)
	address := f.Address("connect", "127.0.0.1", "the server's `address`")
	password := f.PasswordFile("password-file", "a `file` whose one line is the admin's password")
	order, err := f.Read(args, stdout, "VERB...")
	if err != nil {
		return err
	}
	if !f.Given("password-file") {
		return cli.UsageError{Err: errors.New("-password-file is missing")}
	}
	config := netcode.ClientConfig{Game: game.New(), Order: order}
	if config.Password, err = password(); err != nil {
		return err
	}
	client, err := netcode.Dial(ctx, *address, config, nil)
	if err != nil {
		return err
	}
	defer client.Close()
	for client.Status().Phase != netcode.Closed { // the client has time limits of its own
		time.Sleep(5 * time.Millisecond)
	}
	status := client.Status()
	if why, refused := errors.AsType[netcode.Refusal](status.Err); refused {
		return fmt.Errorf("the server refused: %w", why)
	} else if !errors.Is(status.Err, netcode.ErrQuit) {
		return status.Err
	}
	_, err = fmt.Fprintln(stdout, status.Answer)
	return err
}
