package beacon

import (
	"net/netip"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/hosts"
)

// subnetsLast is how long a reading of the machine's networks is used. A cable may be plugged in at any time.
const subnetsLast = time.Second

// subnets knows the networks that this machine is on.
type subnets struct {
	list   func() hosts.Computer // hosts.ThisComputer, unless set
	listed time.Time
	known  hosts.Computer
}

// contain reports whether an address is on this machine or on one of its networks.
func (s *subnets) contain(now time.Time, addr netip.Addr) bool {
	addr = hosts.Plain(addr)
	if addr.IsLoopback() {
		return true
	}
	if s.list == nil {
		s.list = hosts.ThisComputer
	}
	if now.Sub(s.listed) >= subnetsLast {
		s.listed = now
		s.known = s.list()
	}
	return slices.ContainsFunc(s.known, func(subnet netip.Prefix) bool { return subnet.Contains(addr) })
}
