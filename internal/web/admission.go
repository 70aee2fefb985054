package web

import (
	"fmt"
	"net/http"
	"net/netip"

	"github.com/hindsight/hindsight/internal/httpd"
	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/server"
)

const (
	unnamedProxy = "This request came through a proxy that the server does not know, so it cannot tell its guests apart. " +
		"The host must give the proxy's address to -web-proxy."
	silentProxy = "The proxy that -web-proxy names has not said whose request this is. " +
		"The host must have it send X-Forwarded-For."
	unknownName = "The server does not know itself by this name. " +
		"Open the page by the server's IP address, or ask the host to give this link to -web-url."
)

// admit reports whether a request may have any route, and answers it if not.
func (s *Server) admit(w http.ResponseWriter, r *http.Request) bool {
	if !s.allow(w, r, request) {
		return false
	}
	why := s.objection(r)
	if why != "" {
		http.Error(w, why, http.StatusForbidden)
	}
	return why == ""
}

// objection returns why a request is refused, in words for the guest, or "".
func (s *Server) objection(r *http.Request) string {
	peer, guest := httpd.PeerOf(r), s.config.Proxies.AddrOf(r)
	switch {
	case httpd.IsForwarded(r) && !s.config.Proxies.Has(peer):
		s.proxyWarnings.Do(func() {
			s.log.Warn("a forwarded request was refused: if the proxy is yours, give its address to -web-proxy", "proxy", peer)
		})
		return unnamedProxy
	case httpd.IsForwarded(r) && len(httpd.ForwardedFor(r)) == 0:
		s.proxyWarnings.Do(func() {
			s.log.Warn("a forwarded request was refused: a proxy of -web-proxy must send X-Forwarded-For", "proxy", peer)
		})
		return silentProxy
	case s.computer.IsLocal(guest) && !s.names.Match(r):
		// A guest on the internet may use any name that leads here: a stranger's page gains nothing by their browser.
		s.nameWarnings.Do(func() {
			s.log.Warn("a request for another name was refused: if the name is yours, give it to -web-url",
				"name", fmt.Sprintf("%.100s", r.Host))
		})
		return unknownName
	case s.bar == nil:
		return ""
	}
	why := s.bar(server.Applicant{Addr: netip.AddrPortFrom(guest, 0)})
	if why != "" {
		return "The server has turned you away: " + why + "."
	}
	return ""
}

// isOnInternet reports whether a request's guest must not learn the server's private addresses. Some routers and container
// engines put their own address in place of the guest's, and then only the address that the guest has asked for shows it.
func (s *Server) isOnInternet(r *http.Request) bool {
	guest := s.config.Proxies.AddrOf(r)
	askedFor, _ := netip.ParseAddr(httpd.HostOf(r)) // a name shows nothing
	return !s.computer.IsLocal(guest) || hosts.IsPublic(askedFor) || s.mayStandForAnyone(guest)
}

// mayStandForAnyone reports whether a guest's address may be that of whatever is in front of the server: a proxy that has
// named nobody, or a tunnel that ends on this computer.
func (s *Server) mayStandForAnyone(guest netip.Addr) bool {
	return s.config.Proxies.Has(guest) || s.config.URL != "" && s.computer.Has(guest)
}
