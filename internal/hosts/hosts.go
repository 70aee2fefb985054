// Package hosts says which addresses count as one computer, for limits and bans.
package hosts

import (
	"net/netip"

	"github.com/hindsight/hindsight/netcode/hosts"
)

// Of is [hosts.Of].
func Of(addr netip.Addr) netip.Prefix { return hosts.Of(addr) }

// ParseRange is [hosts.ParseRange].
func ParseRange(text string) (netip.Prefix, error) { return hosts.ParseRange(text) }
