// Package httpd serves HTTP beside a game, within limits that keep its clients from taking the files and memory that the
// game needs.
package httpd

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strconv"
	"syscall"
	"time"
)

const (
	requestTimeout = 5 * time.Second
	idleTimeout    = 30 * time.Second
	maxHeaderBytes = 8 << 10
)

// ErrPortInUse is what [errors.Is] finds in an error from Listen if another port might do.
var ErrPortInUse = errors.New("already in use")

// Listen opens a TCP port for [Serve]. The host 0.0.0.0 means IPv4 alone; "" and "::" mean both families.
// An error advises on the flag, or whatever else has chosen the port.
func Listen(host string, port uint16, flag string) (net.Listener, error) {
	const wsaAddrInUse, wsaAddrNotAvail = syscall.Errno(10048), syscall.Errno(10049) // Windows has its own numbers
	addr, err := net.ResolveTCPAddr("tcp", net.JoinHostPort(host, strconv.Itoa(int(port))))
	if err != nil {
		return nil, fmt.Errorf("cannot serve HTTP at %q, because no computer has that name", host)
	}
	network := "tcp"
	if addr.IP.To4() != nil {
		network = "tcp4" // Go would take 0.0.0.0 for IPv6 too, which a firewall for IPv4 leaves open
	}
	socket, err := net.ListenTCP(network, addr)
	switch {
	case errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, wsaAddrInUse):
		return nil, fmt.Errorf("TCP port %d is %w: stop what uses it, or give %s another port", port, ErrPortInUse, flag)
	case errors.Is(err, syscall.EADDRNOTAVAIL) || errors.Is(err, wsaAddrNotAvail):
		return nil, fmt.Errorf("cannot serve HTTP at %s, because that is not an address of this computer", host)
	case errors.Is(err, os.ErrPermission):
		return nil, fmt.Errorf("this user may not listen on TCP port %d: give %s one above 1023", port, flag)
	case err != nil:
		return nil, err
	}
	return socket, nil
}

// Serve answers requests in the background, until stop is called. A failure is logged, and the game goes on.
// Beyond maxConnections, a new connection takes the place of the one that has been silent the longest.
func Serve(socket net.Listener, handler http.Handler, maxConnections int, log *slog.Logger) (stop func()) {
	server := &http.Server{
		Handler: handler, ReadTimeout: requestTimeout, WriteTimeout: requestTimeout, IdleTimeout: idleTimeout,
		MaxHeaderBytes: maxHeaderBytes, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		err := server.Serve(newEvictingListener(socket, maxConnections))
		if !errors.Is(err, http.ErrServerClosed) {
			log.Error("HTTP has stopped", "error", err.Error())
		}
	}()
	return func() {
		_ = server.Close() // an answer that is cut short loses nothing
		<-done
	}
}
