package portmap

import (
	"context"
	"encoding/xml"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/huin/goupnp"
	"github.com/huin/goupnp/soap"

	"github.com/hindsight/hindsight/netcode/hosts"
)

// The services that forward ports. They agree on the actions that are used here.
const (
	ipConnection2  = "urn:schemas-upnp-org:service:WANIPConnection:2"
	ipConnection1  = "urn:schemas-upnp-org:service:WANIPConnection:1"
	pppConnection1 = "urn:schemas-upnp-org:service:WANPPPConnection:1"
)

// Bounds on what a router's answers can cost.
const (
	maxAnswer    = 256 << 10 // bytes
	maxServices  = 4
	requestLimit = 3 * time.Second
)

// Errors of UPnP's services.
const (
	upnpNotAllowed    refusal = 606 // which may hold only for that port
	upnpNoSuchEntry   refusal = 714
	upnpConflict      refusal = 718
	upnpOnlyPermanent refusal = 725
	upnpOtherConflict refusal = 729
)

type upnpRouter struct {
	soap    *soap.SOAPClient
	service string
	local   netip.AddrPort
	name    string
}

func findUPnP(ctx context.Context, way route, name string) (router, error) {
	location, err := search(ctx, way)
	if err != nil {
		return nil, err
	}
	return openUPnP(ctx, way, location, name)
}

// openUPnP returns the first of a router's services that has an outer address, or else its first. A router may list both a
// PPP and an IP connection, of which only one is in use.
func openUPnP(ctx context.Context, way route, location *url.URL, name string) (router, error) {
	client := boundedClient(way)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, location.String(), nil)
	if err != nil {
		return nil, err
	}
	answer, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer answer.Body.Close()
	var first router
	for _, service := range servicesIn(answer.Body, location, way.router) {
		r := upnpRouter{service.NewSOAPClient(), service.ServiceType, way.local, name}
		r.soap.HTTPClient = *client
		outer, _ := r.outer(ctx)
		if outer.IsGlobalUnicast() {
			return r, nil
		}
		if first == nil {
			first = r
		}
	}
	if first == nil {
		return nil, errors.New("the router describes no service that forwards ports")
	}
	return first, nil
}

// servicesIn returns those of a description that forward ports, and are on the router itself.
func servicesIn(description io.Reader, location *url.URL, router netip.Addr) (services []*goupnp.Service) {
	var root goupnp.RootDevice
	decoder := xml.NewDecoder(description)
	decoder.DefaultSpace = goupnp.DeviceXMLNamespace
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil } // what matters is ASCII
	if decoder.Decode(&root) != nil {
		return nil
	}
	base, err := url.Parse(strings.TrimSpace(root.URLBaseStr))
	if err != nil || !isOn(base, router) {
		base = location
	}
	root.SetURLBase(base)
	for _, kind := range []string{ipConnection2, ipConnection1, pppConnection1} {
		for _, service := range root.Device.FindService(kind) {
			if isOn(&service.ControlURL.URL, router) && len(services) < maxServices {
				services = append(services, service)
			}
		}
	}
	return services
}

// boundedClient uses no proxy, follows no redirect, and reads only so much for so long.
func boundedClient(way route) *http.Client {
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: way.local.Addr().AsSlice()}}
	dial := func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dialer.DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return boundedConn{conn, io.LimitReader(conn, maxAnswer)}, nil
	}
	return &http.Client{
		Transport:     &http.Transport{DialContext: dial, DisableKeepAlives: true, DisableCompression: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Timeout:       requestLimit,
	}
}

type boundedConn struct {
	net.Conn
	bounded io.Reader
}

func (c boundedConn) Read(b []byte) (int, error) { return c.bounded.Read(b) }

func (upnpRouter) protocol() string { return "UPnP" }

// do performs an action. Its arguments and its results are structs of strings, in the service's names and order.
func (r upnpRouter) do(ctx context.Context, action string, arguments, results any) error {
	err := r.soap.PerformActionCtx(ctx, r.service, action, arguments, results)
	if fault, ok := errors.AsType[*soap.SOAPFaultError](err); ok {
		return refusal(fault.Detail.UPnPError.Errorcode)
	}
	return err
}

func (r upnpRouter) outer(ctx context.Context) (netip.Addr, error) {
	var results struct{ NewExternalIPAddress string }
	err := r.do(ctx, "GetExternalIPAddress", nil, &results)
	addr, _ := netip.ParseAddr(strings.TrimSpace(results.NewExternalIPAddress)) // a router without one may send none
	return addr.Unmap().WithZone(""), err
}

// entry names a mapping.
type entry struct{ NewRemoteHost, NewExternalPort, NewProtocol string }

func entryFor(port uint16) *entry { return &entry{"", strconv.Itoa(int(port)), "UDP"} }

// owner is whose a mapping is.
type owner uint8

const (
	untold owner = iota // the router does not say
	nobody
	ours
	anothers
)

func (r upnpRouter) ownerOf(ctx context.Context, port uint16) owner {
	var results struct{ NewInternalClient, NewInternalPort string }
	err := r.do(ctx, "GetSpecificPortMappingEntry", entryFor(port), &results)
	target, _ := netip.ParseAddrPort(strings.TrimSpace(results.NewInternalClient) + ":" + strings.TrimSpace(results.NewInternalPort))
	switch {
	case errors.Is(err, upnpNoSuchEntry):
		return nobody
	case err != nil || !target.IsValid():
		return untold
	case target == r.local:
		return ours
	}
	return anothers
}

func (r upnpRouter) forwards(ctx context.Context, port uint16) bool {
	return r.ownerOf(ctx, port) == ours
}

// forward asks first whose the port is, since some routers would hand over another's.
func (r upnpRouter) forward(ctx context.Context, port uint16) (uint16, error) {
	if r.ownerOf(ctx, port) == anothers {
		return 0, errors.Join(errTaken, upnpConflict)
	}
	err := r.add(ctx, port, lease)
	if errors.Is(err, upnpOnlyPermanent) {
		err = r.add(ctx, port, 0)
	}
	if errors.Is(err, upnpConflict) || errors.Is(err, upnpOtherConflict) || errors.Is(err, upnpNotAllowed) {
		return 0, errors.Join(errTaken, err)
	}
	return port, err
}

func (r upnpRouter) add(ctx context.Context, port uint16, length time.Duration) error {
	return r.do(ctx, "AddPortMapping", &struct {
		NewRemoteHost, NewExternalPort, NewProtocol             string
		NewInternalPort, NewInternalClient                      string
		NewEnabled, NewPortMappingDescription, NewLeaseDuration string
	}{
		NewExternalPort:           strconv.Itoa(int(port)),
		NewProtocol:               "UDP",
		NewInternalPort:           strconv.Itoa(int(r.local.Port())),
		NewInternalClient:         r.local.Addr().String(),
		NewEnabled:                "1",
		NewPortMappingDescription: r.name,
		NewLeaseDuration:          strconv.Itoa(int(length.Seconds())),
	}, nil)
}

// remove takes the caller's word that the mapping is this server's, unless the router soon says otherwise.
func (r upnpRouter) remove(ctx context.Context, port uint16) {
	if !hosts.ThisComputer().Has(r.local.Addr()) { // the computer has been given another address, and must ask from that
		r.soap = &soap.SOAPClient{EndpointURL: r.soap.EndpointURL, HTTPClient: *boundedClient(route{})}
	}
	asking, cancel := context.WithTimeout(ctx, removalLimit/3)
	defer cancel()
	whose := r.ownerOf(asking, port)
	if whose == ours || whose == untold {
		_ = r.do(ctx, "DeletePortMapping", entryFor(port), nil) // failing that, the lease runs out
	}
}
