package server_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/internal/walktest"
	"github.com/hindsight/hindsight/netcode"
)

// severable is a socket whose reads fail for good, once it has been given the error.
type severable struct {
	*walktest.Socket
	fail  chan error
	reads atomic.Int64 // that failed
}

func (s *severable) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	select {
	case err := <-s.fail:
		s.fail <- err
		s.reads.Add(1)
		return 0, s.Peer, err
	case packet := <-s.In:
		return copy(b, packet), s.Peer, nil
	}
}

func TestSocketThatEndsStopsItsServerWithTheCause(t *testing.T) {
	for _, cause := range []error{io.EOF, syscall.EBADF} {
		synctest.Test(t, func(t *testing.T) {
			config, log := walktest.Server(), &bytes.Buffer{}
			config.Log = slog.New(slog.NewTextHandler(log, nil))
			serverEnd, clientEnd := walktest.Wire()
			socket := &severable{Socket: serverEnd, fail: make(chan error, 1)}
			server, client := walktest.ServeAndDial(t, socket, clientEnd, config, netcode.ClientConfig{Game: config.Game})
			time.Sleep(time.Second)
			socket.fail <- cause
			<-server.Done()
			time.Sleep(200 * time.Millisecond)
			if told := client.Status().Err; !errors.Is(told, netcode.ErrShutdown) || !strings.Contains(log.String(), cause.Error()) {
				t.Errorf("the player is told %v, and the log is:\n%s", told, log)
			}
			if err := server.Close(); !errors.Is(err, cause) || !errors.Is(err, netcode.ErrSocketFailed) || socket.reads.Load() != 1 {
				t.Errorf("Close gave %v, after %d failed reads", err, socket.reads.Load())
			}
		})
	}
}

func TestErrorsAboutOnePacketNeitherEndASocketNorSpin(t *testing.T) {
	for _, passing := range []error{syscall.ECONNREFUSED, os.ErrDeadlineExceeded} {
		synctest.Test(t, func(t *testing.T) {
			socket := &walktest.BrokenSocket{Err: &net.OpError{Op: "read", Err: passing}}
			server, err := netcode.Serve(socket, walktest.Server())
			if err != nil {
				t.Fatal(err)
			}
			time.Sleep(200 * time.Millisecond)
			if reads := socket.Reads.Load(); reads < 200 || reads > 300 || server.Close() != nil {
				t.Errorf("%d reads in 200 ms, want about one a millisecond and no failure", reads)
			}
		})
	}
}

func TestErrorThatNeverPassesEndsASocketAfterAll(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, err := netcode.Serve(&walktest.BrokenSocket{Err: syscall.ECONNRESET}, walktest.Server())
		if err != nil {
			t.Fatal(err)
		}
		time.Sleep(3 * time.Second)
		if err := server.Close(); !errors.Is(err, syscall.ECONNRESET) {
			t.Errorf("Close gave %v", err)
		}
	})
}

// stuckLog blocks every line that holds some words, until it is released.
type stuckLog struct {
	words   string
	release chan struct{}
	stuck   atomic.Bool
}

func (l *stuckLog) Enabled(context.Context, slog.Level) bool { return true }
func (l *stuckLog) WithAttrs([]slog.Attr) slog.Handler       { return l }
func (l *stuckLog) WithGroup(string) slog.Handler            { return l }

func (l *stuckLog) Handle(_ context.Context, r slog.Record) error {
	if r.Message == l.words {
		l.stuck.Store(true)
		<-l.release
	}
	return nil
}

// tee is a socket that also sends to a second peer, at another address.
type tee struct {
	*walktest.Socket
	other *walktest.Socket
}

func (s tee) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	select {
	case packet := <-s.In:
		return copy(b, packet), s.Peer, nil
	case packet := <-s.other.In:
		return copy(b, packet), s.other.Peer, nil
	case <-s.Closed:
		return 0, s.Peer, net.ErrClosed
	}
}

func (s tee) WriteToUDPAddrPort(b []byte, to netip.AddrPort) (int, error) {
	if to == s.other.Peer {
		return s.other.WriteToUDPAddrPort(b, to)
	}
	return s.Socket.WriteToUDPAddrPort(b, to)
}

// If a lock spanned the server this would hang, since virtual time stands still for a mutex.
func TestPlayGoesOnWhileHandshakesAreStuck(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config, log := walktest.Server(), &stuckLog{words: "join refused", release: make(chan struct{})}
		defer close(log.release)
		config.Password, config.Log = "right", slog.New(log)
		serverEnd, playerEnd := walktest.Wire()
		otherEnd, strangerEnd := walktest.Wire()
		otherEnd.Peer = netip.MustParseAddrPort("127.0.0.2:1")
		server, player := walktest.ServeAndDial(t, tee{serverEnd, otherEnd}, playerEnd, config, netcode.ClientConfig{Game: config.Game, Password: "right"})
		time.Sleep(time.Second)
		stranger, err := netcode.DialSocket(strangerEnd, []netip.AddrPort{walktest.Addr}, netcode.ClientConfig{Game: config.Game})
		if err != nil {
			t.Fatal(err)
		}
		defer stranger.Close()
		time.Sleep(3 * time.Second)
		if s := player.Status(); !log.stuck.Load() || s.Stale || player.Stats().InputsMissed > 0 || len(server.Status().Rooms) != 1 {
			t.Errorf("the door is stuck: %t; the player is %+v, %+v", log.stuck.Load(), s, player.Stats())
		}
	})
}
