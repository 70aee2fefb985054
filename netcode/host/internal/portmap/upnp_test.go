package portmap

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/expect"
)

var (
	loopback = netip.MustParseAddr("127.0.0.1")
	nearby   = route{loopback, netip.AddrPortFrom(loopback, 7420)}
)

// describe returns a description with a service for each pair of a type and a control URL.
func describe(pairs ...string) string {
	var services strings.Builder
	for i := 0; i < len(pairs); i += 2 {
		fmt.Fprintf(&services, "<service><serviceType>%s</serviceType><controlURL>%s</controlURL></service>", pairs[i], pairs[i+1])
	}
	return `<?xml version="1.0" encoding="ISO-8859-1"?><root xmlns="urn:schemas-upnp-org:device-1-0"><device><deviceList><device>` +
		"<serviceList>" + services.String() + "</serviceList></device></deviceList></device></root>"
}

// oldRouter has the habits that miniupnpd lacks. It uses the second of its connections, takes only permanent leases, and
// hands a port to whoever asks last.
type oldRouter struct {
	sync.Mutex
	clients      map[string]string // by outer port
	addsOnce     bool              // it takes a renewal for a conflict
	tellsNoOwner bool
}

func (r *oldRouter) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	r.Lock()
	defer r.Unlock()
	body, _ := io.ReadAll(request.Body)
	argument := func(name string) string {
		return regexp.MustCompile(name + ">([^<]*)").FindStringSubmatch(string(body))[1]
	}
	answer := func(text string) {
		fmt.Fprintf(w, `<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>%s</s:Body></s:Envelope>`, text)
	}
	refuse := func(code int) {
		w.WriteHeader(http.StatusInternalServerError)
		answer(fmt.Sprintf("<s:Fault><detail><UPnPError><errorCode>%d</errorCode></UPnPError></detail></s:Fault>", code))
	}
	_, action, _ := strings.Cut(strings.Trim(request.Header.Get("SOAPAction"), `"`), "#")
	switch {
	case request.URL.Path == "/":
		fmt.Fprint(w, describe(ipConnection1, "/idle", pppConnection1, "/ppp"))
	case request.URL.Path == "/idle":
		answer("<r><NewExternalIPAddress></NewExternalIPAddress></r>")
	case action == "GetExternalIPAddress":
		answer("<r><NewExternalIPAddress> 203.0.113.7 </NewExternalIPAddress></r>")
	case action == "AddPortMapping" && argument("NewLeaseDuration") != "0":
		refuse(725)
	case action == "AddPortMapping" && r.addsOnce && r.clients[argument("NewExternalPort")] != "":
		refuse(718)
	case action == "GetSpecificPortMappingEntry" && r.tellsNoOwner:
		refuse(401)
	case action == "AddPortMapping":
		r.clients[argument("NewExternalPort")] = argument("NewInternalClient")
		answer("<r/>")
	case r.clients[argument("NewExternalPort")] == "":
		refuse(714)
	case action == "DeletePortMapping":
		delete(r.clients, argument("NewExternalPort"))
		answer("<r/>")
	default:
		const format = "<r><NewInternalPort>7420</NewInternalPort><NewInternalClient>%s</NewInternalClient></r>"
		answer(fmt.Sprintf(format, r.clients[argument("NewExternalPort")]))
	}
}

func mapperFor(t *testing.T, handler http.Handler) *mapper {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	location, _ := url.Parse(server.URL + "/")
	find := func(ctx context.Context, way route) (router, error) { return openUPnP(ctx, way, location, "Test") }
	return &mapper{route: func() (route, error) { return nearby, nil }, finders: []finder{find}}
}

func TestOldRouterForwardsAnotherPortAndKeepsTheNeighboursOwn(t *testing.T) {
	r := &oldRouter{clients: map[string]string{"7420": "192.168.1.99"}}
	m := mapperFor(t, r)
	expect.Equal(t, "the address", m.step(t.Context()).Outer.String(), "203.0.113.7:27420")
	expect.Equal(t, "the mappings", fmt.Sprint(r.clients), "map[27420:127.0.0.1 7420:192.168.1.99]")
	m.release()
	expect.Equal(t, "the mappings at the end", fmt.Sprint(r.clients), "map[7420:192.168.1.99]")
}

func TestRouterThatRefusesARenewalKeepsOnePortAndEndsWithNone(t *testing.T) {
	for _, tellsNoOwner := range []bool{false, true} {
		r := &oldRouter{clients: map[string]string{"7420": "192.168.1.99"}, addsOnce: true, tellsNoOwner: tellsNoOwner}
		m := mapperFor(t, r)
		for range 3 {
			expect.Equal(t, "the address", m.step(t.Context()).Outer.String(), "203.0.113.7:27420")
			m.renewed = time.Time{}
		}
		m.release()
		expect.Equal(t, "the mappings at the end", fmt.Sprint(r.clients), "map[7420:192.168.1.99]")
	}
}

func TestMappingToTheComputersOldAddressIsRemoved(t *testing.T) {
	r := &oldRouter{clients: map[string]string{}}
	m := mapperFor(t, r)
	m.step(t.Context())
	old := m.held.(upnpRouter)
	old.local = netip.MustParseAddrPort("192.0.2.20:7420") // from which nothing can be sent
	old.soap.HTTPClient = *boundedClient(route{local: old.local})
	m.held = old
	m.way.local = old.local
	r.clients["7420"] = "192.0.2.20"
	expect.Equal(t, "the address", m.step(t.Context()).Outer.String(), "203.0.113.7:7420")
	expect.Equal(t, "the mappings", fmt.Sprint(r.clients), "map[7420:127.0.0.1]")
}

func TestMappingIsRemovedThoughTheRouterIsSlowToSayWhoseItIs(t *testing.T) {
	r := &oldRouter{clients: map[string]string{}}
	var slow atomic.Bool
	m := mapperFor(t, http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if slow.Load() && strings.Contains(request.Header.Get("SOAPAction"), "GetSpecific") {
			_, _ = io.Copy(io.Discard, request.Body) // so that the server notices the request's end
			<-request.Context().Done()
			return
		}
		r.ServeHTTP(w, request)
	}))
	m.step(t.Context())
	slow.Store(true)
	m.release()
	expect.Equal(t, "the mappings at the end", len(r.clients), 0)
}

func TestDescriptionThatIsTooLongOrRedirectsIsNotUsed(t *testing.T) {
	sound := &oldRouter{clients: map[string]string{}}
	for name, describer := range map[string]http.HandlerFunc{
		"too long": func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, strings.Replace(describe(pppConnection1, "/ppp"), "<device>", strings.Repeat(" ", maxAnswer)+"<device>", 1))
		},
		"redirected": func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/moved", http.StatusFound) },
	} {
		routes := http.NewServeMux()
		routes.Handle("/{$}", describer)
		routes.Handle("/ppp", sound)
		routes.HandleFunc("/moved", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, describe(pppConnection1, "/ppp")) })
		expect.Equal(t, name, mapperFor(t, routes).step(t.Context()).Outcome, Silent)
	}
}

// Nothing is sent here: the answers are only read.
func FuzzAnswersLeadOnlyToTheRouter(f *testing.F) {
	for _, link := range []string{"http://127.0.0.1:5000/d", "http://127.0.0.2/d", "//127.0.0.2/d", "http://127.0.0.1@127.0.0.2/", "/d"} {
		f.Add("HTTP/1.1 200 OK\r\nLOCATION: " + link + "\r\n\r\n")
		f.Add(describe(ipConnection2, link))
		f.Add(strings.Replace(describe(ipConnection2, "/d"), "<device>", "<URLBase>"+link+"</URLBase><device>", 1))
	}
	f.Fuzz(func(t *testing.T, answer string) {
		if location := locationIn([]byte(answer), loopback); location != nil {
			expect.Equal(t, "the description's host", location.Hostname(), "127.0.0.1")
		}
		for _, service := range servicesIn(strings.NewReader(answer), &url.URL{Scheme: "http", Host: "127.0.0.1"}, loopback) {
			expect.Equal(t, "the service's host", service.ControlURL.URL.Hostname(), "127.0.0.1")
		}
	})
}
