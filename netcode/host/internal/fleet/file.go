package fleet

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hindsight/hindsight/internal/httpd"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/netcode/textfile"
)

const (
	maxMembers = 4096
	maxFile    = 1 << 20
)

// listing is a line of the file. Each address is a host and a port, in one spelling however it was written.
type listing struct{ game, http string }

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func read(path string) (string, error) {
	text, err := textfile.Read(path, maxFile)
	if err != nil {
		return "", fmt.Errorf("the fleet cannot be read: %w", err)
	}
	return string(text), nil
}

// parse returns the sound lines, and a complaint for each other.
func parse(text string) (listed map[listing]bool, faults []string) {
	listed = map[listing]bool{}
	for i, line := range strings.Split(lineEndings.Replace(text), "\n") {
		line, _, _ = strings.Cut(line, "#")
		words := strings.FieldsFunc(line, isSeparator)
		if len(words) == 0 {
			continue
		}
		l, err := parseListing(words)
		switch {
		case err != nil:
			faults = append(faults, fmt.Sprintf("line %d: %.200s", i+1, err))
		case len(listed) == maxMembers:
			return listed, append(faults, fmt.Sprintf("line %d and all after it: a fleet has at most %d members", i+1, maxMembers))
		default:
			listed[l] = true
		}
	}
	return listed, faults
}

// isSeparator takes in what a spreadsheet or jq puts around its fields.
func isSeparator(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;"`, r) }

func parseListing(words []string) (listing, error) {
	if !utf8.ValidString(strings.Join(words, " ")) || strings.ContainsRune(words[0], 0) {
		return listing{}, errors.New("it is not text: save the file as UTF-8")
	}
	if len(words) != 2 {
		return listing{}, errors.New("want a game address, a space and an HTTP address")
	}
	game, err := spell(words[0], server.SplitAddress)
	if err != nil {
		return listing{}, err
	}
	http, err := spell(words[1], httpd.SplitAddress)
	return listing{game, http}, err
}

// spell reads an address with split, and returns it in its one spelling.
func spell(address string, split func(string) (string, uint16, error)) (string, error) {
	host, port, err := split(address)
	if err != nil {
		return "", err
	}
	if host == "" || port == 0 {
		return "", fmt.Errorf("%q needs a host and a port above 0", address)
	}
	addr, err := netip.ParseAddr(host)
	if err == nil {
		return netip.AddrPortFrom(addr.Unmap(), port).String(), nil
	}
	return net.JoinHostPort(strings.ToLower(host), strconv.Itoa(int(port))), nil
}
