package weblink

import (
	"fmt"
	"strings"

	"github.com/hindsight/hindsight/internal/signalling"
)

// RelayPage returns the address of the page that a relay serves. relay is as an invite has it: a host and port, or a URL.
func RelayPage(relay string) string {
	if !strings.Contains(relay, "://") {
		relay = "http://" + relay
	}
	return strings.TrimSuffix(relay, "/") + "/"
}

// CallAddress returns where a page asks a relay for the host that has an id.
func CallAddress(relay, hostID string) string {
	return fmt.Sprintf("%s%s?host=%x&page=1", RelayPage(relay), signalling.GuestRoute, hostID)
}
