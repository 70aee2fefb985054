package tab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"time"

	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/invite"
)

// This file opens the way to a page's server, and words its failures.

// A carrier gets 10 s to open. They are counted in steps, so that a page which stands still meanwhile does not use them up.
const (
	connectStep  = 25 * time.Millisecond
	connectSteps = 400
)

// Anywhere is the address to give to a client on a [Socket], which heeds none.
var Anywhere = netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), 1)

var errNoRelay = errors.New("this invite names no relay, and a browser needs one: " +
	"join with the desktop game, or ask the host to use a relay")

// Invited reports whether the page's server is the host of an invite, rather than the one that served it.
func (p *Page) Invited() bool { return p.Link.Invite != "" }

// ReadInvite returns the invite in a text, or why a page cannot use it.
func ReadInvite(text string) (invite.Invite, error) {
	in, err := invite.Parse(text)
	if err == nil && in.Relay == "" {
		err = errNoRelay
	}
	return in, err
}

// Connect returns a socket whose carrier is open. in is zero unless the page is invited.
func (p *Page) Connect(ctx context.Context, in invite.Invite) (Socket, error) {
	call := ""
	if in.Relay != "" {
		call = weblink.CallAddress(in.Relay, in.HostID)
	}
	socket := p.Dial(call)
	p.socket.Store(&socket)
	for range connectSteps {
		socket.Connect()
		if socket.Carrier() != "" {
			return socket, nil
		}
		if socket.Refused() || ctx.Err() != nil {
			break
		}
		time.Sleep(connectStep)
	}
	_ = socket.Close() // it has carried nothing
	return nil, cmp.Or(ctx.Err(), error(core.ErrUnreachable))
}

// reworded is an error in other words.
type reworded struct {
	text string
	error
}

func (r reworded) Error() string { return r.text }
func (r reworded) Unwrap() error { return r.error }

// Explain puts a failure to reach the server into words that hold for a page, which has no address to check and no UDP port to
// open. It returns any other error as it is.
func (p *Page) Explain(err error) error {
	if !errors.Is(err, core.ErrUnreachable) && !errors.Is(err, core.ErrTimeout) {
		return err
	}
	problem := ""
	if socket := p.socket.Load(); socket != nil {
		problem = strings.TrimSuffix(strings.TrimSpace(fmt.Sprintf("%.300s", (*socket).Problem())), ".")
	}
	switch {
	case problem != "":
		return reworded{problem, err}
	case errors.Is(err, core.ErrUnreachable):
		return reworded{"the game's server does not answer: it may have stopped, or this device may have lost its network", err}
	}
	return reworded{strings.ReplaceAll(err.Error(), " at "+Anywhere.String(), ""), err}
}
