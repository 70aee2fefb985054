package httpd

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"

	"github.com/hindsight/hindsight/netcode/server"
)

// SplitAddress reads the address of an HTTP server: as [server.SplitAddress] does, or as a URL that is copied from a
// browser or a curl command, whose path is ignored.
func SplitAddress(text string) (host string, port uint16, err error) {
	text = strings.TrimSpace(text)
	if !strings.Contains(text, "://") {
		return server.SplitAddress(strings.TrimSuffix(text, "/"))
	}
	link, err := url.Parse(text)
	switch {
	case err == nil && link.Scheme == "https":
		return "", 0, errors.New("the server has no TLS of its own, so its address cannot start with https://")
	case err != nil || link.Scheme != "http" || link.Host == "" || link.User != nil:
		return "", 0, fmt.Errorf("%q is not an address: write a host and a port, such as 127.0.0.1:9420", text)
	case link.Port() == "":
		return server.SplitAddress(net.JoinHostPort(link.Hostname(), "80"))
	}
	return server.SplitAddress(link.Host)
}

// ParseFlag is [SplitAddress] for the value of a flag. Given a bare port, its error shows how to write that on a host.
func ParseFlag(text, exampleHost string) (host string, port uint16, err error) {
	text = strings.TrimSpace(text)
	if _, err := strconv.Atoi(text); err == nil {
		return "", 0, errors.New("a port needs a colon before it, as in " + exampleHost + ":" + text)
	}
	return SplitAddress(text)
}
