//go:build unix

package binaries_test

import (
	"errors"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/replay"
)

func TestSignalTellsEveryRoomWhyFinishesItsRecordingAndExitsCleanly(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		recordings := t.TempDir()
		server, address := serve(t, "-rooms", "2", "-record", recordings, "-http", "127.0.0.1:0")
		clients := []*netcode.Client{playIn(t, address, "a"), playIn(t, address, "b")}
		if err := errors.Join(server.Process.Signal(signal), server.Wait()); err != nil {
			t.Fatalf("%v: %v", signal, err)
		}
		for _, c := range clients {
			wantGoodbye(t, c)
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
	s := serveWatched(t, "-name", "Cellar")
	playIn(t, s.address, "")
	for route, says := range map[string]string{"/healthz": "ok", "/status": `"name": "Cellar"`, "/metrics": "hindsight_rooms 1"} {
		if _, page := s.fetch(t, "GET", route); !strings.Contains(page, says) {
			t.Errorf("%s: want %q in %s", route, says, page)
		}
	}

	for _, m := range []struct {
		flag, value string
		status      int
		says        string
	}{
		{"-http", s.web, 1, "is already in use"},
		{"-http", "9420", 2, "needs a colon"},
		{"-password", "", 2, "-password is empty"},
		{"-admin-password-file", "", 2, "names no file"},
		{"-skill", "brutal", 2, "easy, normal or hard"},
		{"-name", strings.Repeat("n", 129), 2, "the limit is 128"},
	} {
		stdout, stderr, status := finish(t, "server", m.flag, m.value, "-listen", "127.0.0.1:0", "-data", t.TempDir())
		if status != m.status || stdout != "" || !strings.Contains(stderr, m.says) || strings.Count(stderr, "\n") != 1 {
			t.Errorf("%s: status %d, output %q, error %q; want status %d and one line with %q",
				m.flag, status, stdout, stderr, m.status, m.says)
		}
	}
}
