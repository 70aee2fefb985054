//go:build unix

package binaries_test

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/testlength"
	"github.com/hindsight/hindsight/netcode"
)

// If the tests themselves run under nohup, their programs must not inherit that. They do not inherit a handler.
func init() {
	if signal.Ignored(syscall.SIGHUP) {
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
}

func send(t *testing.T, cmd *exec.Cmd, s syscall.Signal) {
	t.Helper()
	if err := cmd.Process.Signal(s); err != nil {
		t.Fatal(err)
	}
}

// killed stands for the status of a program that a signal has ended.
const killed = -1

func wantExit(t *testing.T, cmd *exec.Cmd, status int) {
	t.Helper()
	limit := time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() })
	_ = cmd.Wait() // the state has the news
	if !limit.Stop() {
		t.Fatalf("%q did not end", cmd.Args)
	}
	if cmd.ProcessState.ExitCode() != status {
		t.Errorf("%q ended with %v, want status %d", cmd.Args, cmd.ProcessState, status)
	}
}

func wantGoodbye(t *testing.T, c *netcode.Client) {
	t.Helper()
	eventually(t, "the client to hear", func() bool { return c.Status().Phase == netcode.Closed })
	if err := c.Status().Err; !errors.Is(err, netcode.ErrShutdown) {
		t.Errorf("a player is told %q, want %q", err, netcode.ErrShutdown)
	}
}

func TestASignalEndsAnExportThatNobodyReads(t *testing.T) {
	t.Parallel()
	cmd := command(t, "server", "replay", "export", "../../netcode/replay/testdata/server-v1.replay")
	firstLine(t, cmd)
	send(t, cmd, syscall.SIGTERM)
	wantExit(t, cmd, killed)
}

func TestHangupStaysIgnoredUnderNohup(t *testing.T) {
	t.Parallel()
	cmd := exec.CommandContext(t.Context(), "nohup", filepath.Join(bin, "server"), "-listen", "127.0.0.1:0", "-data", t.TempDir())
	words := strings.Fields(firstLine(t, cmd))
	send(t, cmd, syscall.SIGHUP)
	playIn(t, words[len(words)-1], "")
	send(t, cmd, syscall.SIGTERM)
	wantExit(t, cmd, 0)
}

func TestHangupClosesTheWindowInGoodOrder(t *testing.T) {
	testlength.SkipUnlessLong(t)
	win := newWindow(t)
	w, _, address := watchFloor(t)
	win.launch("-connect", address, "-name", "twin", "-data", t.TempDir())
	eventually(t, "the window to join", func() bool { return len(w.twins()) == 1 })
	send(t, win.client, syscall.SIGHUP)
	wantExit(t, win.client, 0)
}

// A stuck log keeps the server for two seconds after the first signal, and it then exits with 0.
func TestSecondSignalExitsWithoutWaitingButASecondHangupDoesNot(t *testing.T) {
	t.Parallel()
	for second, want := range map[syscall.Signal]int{syscall.SIGINT: 1, syscall.SIGTERM: 1, syscall.SIGHUP: 0} {
		s := serveWatched(t)
		clog(t, s.logIn)
		client := playIn(t, s.address, "")
		send(t, s.Cmd, syscall.SIGHUP)
		wantGoodbye(t, client)
		send(t, s.Cmd, second)
		wantExit(t, s.Cmd, want)
	}
}
