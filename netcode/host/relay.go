//go:build !js

package host

import (
	"context"
	"errors"
	"fmt"
	"net/netip"

	"github.com/hindsight/hindsight/internal/signalling"
	"github.com/hindsight/hindsight/internal/web/gateway"
	"github.com/hindsight/hindsight/netcode/internal/traverse"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/passwords"
	"github.com/hindsight/hindsight/netcode/server"
)

// relaySocket implements relayLink.
type relaySocket struct{ *traverse.Host }

func (s relaySocket) Status() RelayStatus { return RelayStatus(s.Host.Status()) }

// withRelay returns serve, for a server that also registers with a relay.
func (s *Server) withRelay(relay Relay, serve serveFunc) (serveFunc, error) {
	address, err := traverse.ParseRelay(relay.Address)
	if err != nil {
		return nil, UsageError{Err: err}
	}
	if passwords.Normalize(relay.Password) == "" {
		return nil, UsageError{Err: errors.New("the relay's password is missing: its owner gives that to hosts")}
	}
	err = passwords.Validate(relay.Password)
	if err != nil {
		return nil, UsageError{Err: fmt.Errorf("the relay's password cannot be right: %w", err)}
	}
	return func(udp link.Socket, config server.Config) (*server.Listener, error) {
		registration := traverse.HostConfig{Relay: address, Password: relay.Password, Key: config.Key}
		registration.Banned = func(guest netip.Addr) bool {
			return s.shared.moderator.Bar(server.Applicant{Addr: netip.AddrPortFrom(guest, 0)}) != ""
		}
		if relay.Changed != nil {
			registration.Changed = func(status traverse.HostStatus) { relay.Changed(RelayStatus(status)) }
		}
		var takeCall func(context.Context, signalling.Introduction) // set before the host registers
		registration.Pages = func(ctx context.Context, call signalling.Introduction) { takeCall(ctx, call) }
		socket := traverse.NewHost(udp, registration)
		var served link.Socket = socket
		if s.page != nil {
			takeCall = s.page.TakeCall
		} else { // pages come through the relay, though this server serves none
			pages := gateway.New(socket)
			takeCall = pages.TakeCall
			served = pages
		}
		listener, err := serve(served, config)
		if err != nil {
			return nil, err
		}
		s.relay = relaySocket{socket}
		socket.Start()
		return listener, nil
	}, nil
}
