// Package traverse gets packets between a host and a guest who are behind routers, with the help of a relay. [Host] and
// [Guest] are the sockets of the two.
//
// For each call, ICE looks for a direct path between the guest's socket and the game's port, and TURN opens one through the
// relay. ICE only opens the routers: once it has found a path, the game's packets take that as plain UDP, and neither ICE nor the
// relay has any more to do with them.
//
// In a browser the package has only [ParseRelay].
package traverse

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/idna"

	"github.com/hindsight/hindsight/internal/signalling"
	"github.com/hindsight/hindsight/netcode/internal/driver"
	"github.com/hindsight/hindsight/netcode/invite"
)

// Relay is the address of one.
type Relay struct {
	name string  // the same for every spelling
	url  url.URL // of its HTTP server
	port uint16  // its own, or zero if the address is a URL, which may be a proxy's
}

// String returns the address as an invite holds it.
func (r Relay) String() string { return r.name }

// URL returns that of the relay's HTTP server, with a slash at the end.
func (r Relay) URL() string { return r.url.String() }

// ParseRelay reads a relay's address: a host name or IP address, with a port unless that is the usual one, or a URL.
func ParseRelay(address string) (Relay, error) {
	parse := parsePlain
	if strings.Contains(address, "://") {
		parse = parseURL
	}
	r, err := parse(strings.TrimSpace(address))
	if err != nil {
		return Relay{}, err
	}
	ip, err := netip.ParseAddr(r.url.Hostname())
	switch {
	case r.url.Hostname() == "" || err == nil && ip.IsUnspecified():
		return Relay{}, errors.New("a relay's address needs the name or IP address at which guests reach it, as in relay.example.org")
	case strings.Contains(r.url.Host, "%"):
		return Relay{}, errors.New("a relay's address cannot name a network interface, which guests would not have")
	case len(r.name) > invite.MaxRelay:
		return Relay{}, fmt.Errorf("a relay's address has at most %d characters", invite.MaxRelay)
	}
	return r, nil
}

func parsePlain(address string) (Relay, error) {
	host, port, err := driver.SplitAddressOr(address, signalling.DefaultPort)
	if err != nil {
		return Relay{}, err
	}
	if port == 0 {
		return Relay{}, errors.New("no relay can be at port 0")
	}
	name := net.JoinHostPort(strings.ToLower(host), strconv.Itoa(int(port)))
	return Relay{name: name, url: url.URL{Scheme: "http", Host: name, Path: "/"}, port: port}, nil
}

func parseURL(address string) (Relay, error) {
	u, err := url.Parse(address)
	switch {
	case err != nil || u.Scheme != "https" && u.Scheme != "http":
		return Relay{}, fmt.Errorf("%.100q is not a relay's address: write a host and a port, or a URL that starts with https://", address)
	case u.User != nil || strings.ContainsAny(address, "?#"):
		return Relay{}, errors.New("a relay's URL has no user's name, and nothing from ? or # on")
	}
	port, err := strconv.ParseUint(cmp.Or(u.Port(), "443"), 10, 16)
	if err != nil || port == 0 {
		return Relay{}, errors.New("the port of a relay's URL is a number from 1 to 65535")
	}
	host := u.Hostname()
	_, err = netip.ParseAddr(host)
	if err != nil {
		host, err = idna.Lookup.ToASCII(host)
	}
	if err != nil {
		return Relay{}, fmt.Errorf("%.100q is no host's name", u.Hostname())
	}
	host = strings.TrimSuffix(net.JoinHostPort(strings.ToLower(host), u.Port()), ":")
	clean := url.URL{Scheme: u.Scheme, Host: host, Path: strings.TrimRight(u.Path, "/") + "/"}
	return Relay{name: strings.TrimSuffix(clean.String(), "/"), url: clean}, nil
}
