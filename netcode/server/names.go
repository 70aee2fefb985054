package server

import (
	"context"
	"net/netip"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/driver"
	"github.com/hindsight/hindsight/netcode/internal/words"
)

// This file is how a server reads the addresses and names that people type.

// DefaultPort is the UDP port of an address that names none.
const DefaultPort = driver.DefaultPort

// SplitAddress reads an address as people type it: a host name, IPv4 or IPv6, with or without brackets and a port.
// The host is empty for an address such as ":7420".
func SplitAddress(address string) (host string, port uint16, err error) {
	return driver.SplitAddress(address)
}

// Resolve returns the places where the server at an address may be. See [SplitAddress].
func Resolve(ctx context.Context, address string) ([]netip.AddrPort, error) {
	return driver.Resolve(ctx, address)
}

// SameName reports whether a server takes two names, of rooms or of players, for one: a reader could mistake them.
func SameName(a, b string) bool { return words.SameName(core.CleanName(a), core.CleanName(b)) }
