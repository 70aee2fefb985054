package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/netcode"
)

var adminUsage = `Usage: server admin -connect ADDR -password-file FILE VERB...

Gives an order to a server that runs with -admin-password-file, over the game's own encrypted connection. It holds for
every room. Put -- before a word that starts with a dash.

` + match.OrderHelp()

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
	config := netcode.ClientConfig{Game: game.New()}
	config.Password, err = password()
	if err != nil {
		return err
	}
	answer, err := netcode.Order(ctx, *address, config, order...)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(stdout, answer)
	return err
}
