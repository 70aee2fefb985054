//go:build !js

package host

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/hindsight/hindsight/netcode/client"
)

const adminUsage = `Usage: server admin -connect ADDR -password-file FILE VERB...

Gives an order to a server that runs with -admin-password-file, over the game's own encrypted connection. It holds for
every room. Put -- before a word that starts with a dash.

`

func (p *Program) admin(ctx context.Context, args []string, stdout io.Writer) error {
	usage := adminUsage
	for _, o := range p.Game.orders() {
		usage += fmt.Sprintf("  %-20s %s\n", o.Verb+" "+o.Operand, o.Help)
	}
	f := p.newFlags(usage)
	address := f.Destination("connect", "127.0.0.1", "the server's `address`, or an invite")
	password := f.PasswordFile("password-file", "a `file` whose one line is the admin's password")
	order, err := f.Read(args, stdout, "VERB...")
	if err != nil {
		return err
	}
	if !f.Given("password-file") {
		return UsageError{Err: errors.New("-password-file is missing")}
	}
	config := client.Config{Game: p.Game.Game}
	config.Password, err = password()
	if err != nil {
		return err
	}
	answer, err := client.Order(ctx, *address, config, order...)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(stdout, answer)
	return err
}
