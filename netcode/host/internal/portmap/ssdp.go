package portmap

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"time"
)

// This file finds a router's UPnP description. The search of goupnp would believe any device on the network, keep answers
// without limit, and always wait for its whole time.

const (
	ssdpPort = 1900
	// A search is sent again after searchWait, which is more than the second for which a router may hold back its answer.
	searchWait  = 1200 * time.Millisecond
	searchTries = 2
)

var ssdpGroup = netip.AddrPortFrom(netip.AddrFrom4([4]byte{239, 255, 255, 250}), ssdpPort)

// searchTargets are all searched for at once, since some routers answer only for their own version.
var searchTargets = []string{
	"urn:schemas-upnp-org:device:InternetGatewayDevice:2",
	"urn:schemas-upnp-org:device:InternetGatewayDevice:1",
	ipConnection2, ipConnection1, pppConnection1,
}

// search returns where the first answer from the router says that its description is.
func search(ctx context.Context, way route) (*url.URL, error) {
	conn, err := net.ListenUDP("udp4", &net.UDPAddr{IP: way.local.Addr().AsSlice()})
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	packet := make([]byte, 2048)
	for range searchTries {
		for _, target := range searchTargets {
			const format = "M-SEARCH * HTTP/1.1\r\nHOST: %v\r\nMAN: \"ssdp:discover\"\r\nMX: 1\r\nST: %s\r\n\r\n"
			// A computer's firewall may let in only the answers of an address that it has written to.
			for _, to := range []netip.AddrPort{netip.AddrPortFrom(way.router, ssdpPort), ssdpGroup} {
				_, _ = conn.WriteToUDPAddrPort(fmt.Appendf(nil, format, ssdpGroup, target), to) // the other may get through
			}
		}
		err = conn.SetReadDeadline(time.Now().Add(searchWait))
		for err == nil {
			var n int
			var from netip.AddrPort
			n, from, err = conn.ReadFromUDPAddrPort(packet)
			location := locationIn(packet[:n], way.router)
			if location != nil && from.Addr().Unmap() == way.router {
				return location, nil
			}
		}
	}
	return nil, err
}

// locationIn returns the URL in an answer to a search, or nil unless that is on the router itself.
func locationIn(packet []byte, router netip.Addr) *url.URL {
	answer, err := http.ReadResponse(bufio.NewReader(bytes.NewReader(packet)), nil)
	if err != nil {
		return nil
	}
	defer answer.Body.Close()
	location, err := answer.Location()
	if err != nil || answer.StatusCode != http.StatusOK || !isOn(location, router) {
		return nil
	}
	return location
}

func isOn(u *url.URL, router netip.Addr) bool {
	return u.Scheme == "http" && u.Hostname() == router.String()
}
