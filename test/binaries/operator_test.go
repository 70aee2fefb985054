//go:build unix

package binaries_test

import (
	"bufio"
	"errors"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/replay"
)

// playIn joins a room, and waits until some ticks have been played there.
func playIn(t *testing.T, address, room string) *netcode.Dialed {
	t.Helper()
	client, err := netcode.Dial(t.Context(), address, netcode.ClientConfig{Game: game.New(), Name: "Ada", Room: room}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = client.Close() })
	eventually(t, "the client to play", func() bool { return client.Status().Phase == netcode.Live })
	return client
}

func TestSignalTellsEveryRoomWhyFinishesItsRecordingAndExitsCleanly(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		recordings := t.TempDir()
		server, address := serve(t, "-rooms", "2", "-record", recordings, "-http", "127.0.0.1:0")
		clients := []*netcode.Dialed{playIn(t, address, "a"), playIn(t, address, "b")}
		if err := errors.Join(server.Process.Signal(signal), server.Wait()); err != nil {
			t.Fatalf("%v: %v", signal, err)
		}
		for _, c := range clients {
			eventually(t, "the client to hear", func() bool { return c.Status().Phase == netcode.Closed })
			if err := c.Status().Err; !errors.Is(err, netcode.ErrShutdown) {
				t.Errorf("%v: a player is told %q", signal, err)
			}
		}
		files, _ := filepath.Glob(filepath.Join(recordings, "*.replay"))
		if len(files) != len(clients) {
			t.Errorf("%v: the recordings are %q", signal, files)
		}
		for _, file := range files {
			if info, err := replay.Stat(file); err != nil || info.Truncated || info.Ticks == 0 {
				t.Errorf("%v: %s has %d ticks, truncated %t: %v", signal, file, info.Ticks, info.Truncated, err)
			}
		}
	}
}

func TestHTTPShowsTheRunningServerAndATakenPortIsExplained(t *testing.T) {
	t.Parallel()
	cmd := command(t, "server", "-listen", "127.0.0.1:0", "-http", "127.0.0.1:0", "-name", "Cellar", "-record", "off", "-data", t.TempDir())
	log, err := cmd.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	words := strings.Fields(firstLine(t, cmd))
	line, _ := bufio.NewReader(log).ReadString('\n')
	_, web, ok := strings.Cut(strings.TrimSpace(line), `msg="serving HTTP" addr=`)
	if !ok {
		t.Fatalf("the log starts with %q", line)
	}
	playIn(t, words[len(words)-1], "")
	for path, says := range map[string]string{"/healthz": "ok", "/status": `"name": "Cellar"`, "/metrics": "hindsight_rooms 1"} {
		response, err := http.Get("http://" + web + path)
		if err != nil {
			t.Fatal(err)
		}
		page, err := io.ReadAll(response.Body)
		response.Body.Close()
		if err != nil || !strings.Contains(string(page), says) {
			t.Errorf("%s: %v, want %q in %s", path, err, says, page)
		}
	}

	for _, m := range []struct {
		flag, value string
		status      int
		says        string
	}{
		{"-http", web, 1, "is already in use"},
		{"-http", "9420", 2, "needs a colon"},
		{"-skill", "brutal", 2, "easy, normal or hard"},
		{"-name", strings.Repeat("n", 129), 2, "the limit is 128"},
	} {
		stdout, stderr, status := finish(t, "server", m.flag, m.value, "-listen", "127.0.0.1:0", "-data", t.TempDir())
		if status != m.status || stdout != "" || !strings.Contains(stderr, m.says) || strings.Count(stderr, "\n") != 1 {
			t.Errorf("%s: status %d, output %q, error %q; want status %d and one line with %q", m.flag, status, stdout, stderr, m.status, m.says)
		}
	}
}
