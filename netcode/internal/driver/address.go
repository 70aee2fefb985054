package driver

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/idna"
	"golang.org/x/text/unicode/norm"
)

// DefaultPort is the UDP port of an address that names none.
const DefaultPort = 7420

var (
	blanksAtPunctuation = regexp.MustCompile(`\s*([:\[\]])\s*`)
	fourNumbers         = regexp.MustCompile(`^0*(\d+)\.0*(\d+)\.0*(\d+)\.0*(\d+)\.?$`)
	onlyNumbers         = regexp.MustCompile(`^[\p{Nd}.,]+$`)
	hostName            = regexp.MustCompile(`^[\w.-]+$`)
	escapedZone         = regexp.MustCompile(`%25([^\]])`)
)

func errNoAddress(usualPort uint16) error {
	return fmt.Errorf("write a host name or IP address, and :port if it is not %d", usualPort)
}

// SplitAddress reads an address as people type or paste it.
func SplitAddress(address string) (host string, port uint16, err error) {
	return SplitAddressOr(address, DefaultPort)
}

// SplitAddressOr is [SplitAddress] for a service that has another usual port.
func SplitAddressOr(address string, usualPort uint16) (host string, port uint16, err error) {
	if strings.TrimSpace(address) == "" {
		return "", usualPort, nil
	}
	host, port, err = splitLink(plainSpelling(address), usualPort)
	if err != nil {
		return "", 0, fmt.Errorf("%.100q is not an address: %w", strings.TrimSpace(address), err)
	}
	return host, port, nil
}

// plainSpelling undoes what input methods, documents and chat programs do to an address.
func plainSpelling(address string) string {
	address = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Cf):
			return -1
		case r == '。':
			return '.'
		}
		return r
	}, norm.NFKC.String(address))
	address = strings.Trim(address, " \"'`“”‘’<>(),;")
	return blanksAtPunctuation.ReplaceAllString(address, "$1")
}

// splitLink reads an address that may have a scheme before it and a slash after it.
func splitLink(link string, usualPort uint16) (host string, port uint16, err error) {
	scheme, address, isLink := strings.Cut(link, "://")
	if isLink {
		address = escapedZone.ReplaceAllString(address, "%$1")
	} else {
		scheme, address = "", link
	}
	path := ""
	if i := strings.IndexAny(address, "/?#"); i >= 0 {
		address, path = address[:i], strings.Trim(address[i:], "/.")
	}
	host, port, err = splitHostPort(address, usualPort)
	if err != nil {
		return "", 0, err
	}
	isPage := strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https")
	switch {
	case isPage && port != usualPort:
		withPort := net.JoinHostPort(host, strconv.Itoa(int(port)))
		return "", 0, fmt.Errorf("it is a link to a page, whose port may not be the game's: "+
			"open it in a browser, or write %s, or %s if you mean that port", host, withPort)
	case isPage && path != "":
		return "", 0, fmt.Errorf("it is a link to a page: "+
			"open it in a browser, or write only %s, and give any room separately", address)
	case path != "":
		return "", 0, fmt.Errorf("leave out what follows %s", address)
	}
	return host, port, nil
}

func splitHostPort(address string, usualPort uint16) (host string, port uint16, err error) {
	host = address
	digits := strconv.Itoa(int(usualPort))
	zone := ""
	if i := strings.IndexByte(address, '%'); i >= 0 {
		zone = address[i:]
	}
	switch colons := strings.Count(address, ":"); {
	case address == "":
		return "", 0, errNoAddress(usualPort)
	case strings.HasPrefix(address, "[") && strings.HasSuffix(address, "]") && len(address) > 2:
		host = address[1 : len(address)-1]
	case colons == 1, strings.HasPrefix(address, "["):
		host, digits, err = net.SplitHostPort(address)
		if err != nil {
			return "", 0, errNoAddress(usualPort)
		}
	case strings.Contains(zone, ":"):
		i := strings.LastIndexByte(address, ':')
		host, digits = address[:i], address[i+1:]
	}
	host, err = readHost(host, usualPort)
	if err != nil {
		return "", 0, err
	}
	number, err := strconv.ParseUint(strings.TrimSuffix(digits, "."), 10, 16) // the address may have ended a sentence
	if err != nil {
		return "", 0, errors.New("its port is not a number from 0 to 65535")
	}
	return host, uint16(number), nil
}

// readHost returns a host as the resolver takes it. Numbers with leading zeros are decimal, as routers show them.
func readHost(host string, usualPort uint16) (string, error) {
	if host == "" || host == "*" {
		return "", nil
	}
	host = fourNumbers.ReplaceAllString(host, "$1.$2.$3.$4")
	if _, err := netip.ParseAddr(host); err == nil {
		return host, nil
	}
	if _, err := strconv.ParseUint(host, 10, 16); err == nil {
		return "", fmt.Errorf("a port needs a colon before it, as in :%s", host)
	}
	switch {
	case onlyNumbers.MatchString(host):
		return "", errors.New("an IP address is four numbers from 0 to 255 in the digits 0 to 9, " +
			"with dots between them and a colon before any port")
	case strings.Contains(host, ":"):
		return "", errors.New("it has several colons, but is no IPv6 address; " +
			"one of those needs brackets before a port, as in [::1]:7420")
	case strings.Contains(host, " "):
		return "", fmt.Errorf("it has a space in it: %w", errNoAddress(usualPort))
	case hostName.MatchString(host):
		return host, nil
	}
	ascii, err := idna.Lookup.ToASCII(host)
	if err != nil || !hostName.MatchString(ascii) {
		return "", errNoAddress(usualPort)
	}
	return ascii, nil
}

// checkZone refuses a zone that this computer does not have, which the system would pass over in silence.
func checkZone(ip netip.Addr) error {
	if ip.Zone() == "" {
		return nil
	}
	_, err := net.InterfaceByName(ip.Zone())
	if index, notNumber := strconv.Atoi(ip.Zone()); err != nil && notNumber == nil {
		_, err = net.InterfaceByIndex(index)
	}
	if err != nil {
		return fmt.Errorf("this computer has no network interface %.40q: "+
			"after the %% in the address, write the name or number of one of its own", ip.Zone())
	}
	return nil
}

// Resolve returns the places where the server at an address may be. See [SplitAddress].
func Resolve(ctx context.Context, address string) ([]netip.AddrPort, error) {
	host, port, err := SplitAddress(address)
	if err != nil {
		return nil, err
	}
	if port == 0 {
		return nil, errors.New("no server can be at port 0")
	}
	ips, err := lookUp(ctx, host)
	if err != nil {
		return nil, err
	}
	addrs := make([]netip.AddrPort, len(ips))
	for i, ip := range ips {
		addrs[i] = netip.AddrPortFrom(ip.Unmap(), port)
	}
	return addrs, nil
}

func lookUp(ctx context.Context, host string) ([]netip.Addr, error) {
	ip, err := netip.ParseAddr(host)
	switch {
	// A server's own wildcard address, pasted back, means this machine.
	case host == "", ip.IsUnspecified(), strings.EqualFold(strings.TrimSuffix(host, "."), "localhost"):
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1}), netip.IPv6Loopback()}, nil
	case err == nil:
		return []netip.Addr{ip}, checkZone(ip)
	}
	ips, err := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	if err != nil {
		return nil, explain(fmt.Sprintf("cannot find a computer named %q: check the spelling, or use its IP address", host), err)
	}
	return ips, nil
}
