//go:build !js

package host

import (
	"strings"

	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/internal/httpd"
	"github.com/hindsight/hindsight/netcode/host/internal/monitor"
)

const maxMonitorConnections = 64

// tcpFlag is where a flag asks for HTTP to be served.
type tcpFlag struct {
	on   bool
	host string
	port uint16
}

// parser returns the function that sets it. An error shows how to write a port on a host.
func (t *tcpFlag) parser(host string) func(string) error {
	return func(text string) (err error) {
		t.on = strings.TrimSpace(text) != ""
		t.host, t.port, err = httpd.ParseFlag(text, host)
		return err
	}
}

// httpFlag is where -http asks for the monitor to be served.
type httpFlag struct{ tcpFlag }

func addHTTPFlag(f *cli.Flags) *httpFlag {
	h := &httpFlag{}
	f.Func("http", "serve /metrics, /healthz and /status at this TCP `address`, such as 127.0.0.1:9420", h.parser("127.0.0.1"))
	return h
}

// startFunc starts a server with some options.
type startFunc func(Options) (*Server, error)

// start starts a server, and its monitor if one was asked for. Call stop once the server is closed.
func (h *httpFlag) start(start startFunc, o Options, droppedLines func() int64) (s *Server, stop func(), err error) {
	if !h.on {
		s, err = start(o)
		return s, func() {}, err
	}
	socket, err := httpd.Listen(h.host, h.port, "-http")
	if err != nil {
		return nil, nil, err
	}
	m := monitor.New(&o.Server, cli.Version())
	m.CountDroppedLines(droppedLines)
	s, err = start(o)
	if err != nil {
		_ = socket.Close()
		return nil, nil, err
	}
	o.Server.Log.Info("serving HTTP", "addr", socket.Addr().String())
	return s, httpd.Serve(socket, m.Handler(s.Status, h.host), maxMonitorConnections, o.Server.Log), nil
}
