package portmap

import (
	"context"
	"fmt"
	"net/netip"
	"time"

	natpmp "github.com/jackpal/go-nat-pmp"
)

// pmpLimit leaves time for three tries of a request. The library takes no context.
const pmpLimit = 900 * time.Millisecond

// Results of NAT-PMP (RFC 6886).
const (
	pmpOtherVersion refusal = 1
	pmpNoAddress    refusal = 3
)

type pmpRouter struct {
	client *natpmp.Client
	local  int // port
}

func findPMP(_ context.Context, way route) (router, error) {
	client := natpmp.NewClientWithLocalAndTimeout(way.router.AsSlice(), way.local.Addr().AsSlice(), pmpLimit)
	return pmpRouter{client, int(way.local.Port())}, nil
}

func (pmpRouter) protocol() string { return "NAT-PMP" }

// pmpError returns the refusal in one of the library's errors, which has it only as text, or else that error.
func pmpError(err error) error {
	var code refusal
	_, notRefused := fmt.Sscanf(err.Error(), "Non-zero result code %d", &code)
	if notRefused != nil || code == pmpOtherVersion {
		return err
	}
	return code
}

func (r pmpRouter) outer(context.Context) (netip.Addr, error) {
	answer, err := r.client.GetExternalAddress()
	if err == nil {
		return netip.AddrFrom4(answer.ExternalIPAddress), nil
	}
	err = pmpError(err)
	if err == pmpNoAddress { //nolint:errorlint // pmpError does not wrap
		return netip.Addr{}, nil
	}
	return netip.Addr{}, err
}

// forward never meets a port that is taken, since the router then chooses another by itself.
func (r pmpRouter) forward(_ context.Context, port uint16) (uint16, error) {
	answer, err := r.client.AddPortMappingWithDuration("udp", r.local, int(port), lease)
	if err != nil {
		return 0, pmpError(err)
	}
	if answer.MappedExternalPort == 0 || answer.PortMappingLifetimeInSeconds == 0 || int(answer.InternalPort) != r.local {
		return 0, refusal(0)
	}
	return answer.MappedExternalPort, nil
}

// forwards cannot ask. Renewing costs one packet too, and so each check renews, however short a lease was granted.
func (pmpRouter) forwards(context.Context, uint16) bool { return false }

func (r pmpRouter) remove(context.Context, uint16) {
	_, _ = r.client.AddPortMapping("udp", r.local, 0, 0) // failing that, the lease runs out
}
