//go:build unix

package binaries_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/testlength"
)

// clog fills a pipe with empty lines, so that the next write to it blocks.
func clog(t *testing.T, w *os.File) {
	t.Helper()
	fd := int(w.Fd())
	err := syscall.SetNonblock(fd, true)
	for err == nil {
		_, err = syscall.Write(fd, []byte("\n"))
	}
	if restored := syscall.SetNonblock(fd, false); !errors.Is(err, syscall.EAGAIN) || restored != nil {
		t.Fatal(err, restored)
	}
}

func cloggedPipe(t *testing.T) *os.File {
	t.Helper()
	_, w := pipe(t)
	clog(t, w)
	return w
}

var droppedMetric = regexp.MustCompile(`(?m)^hindsight_log_lines_dropped_total (\d+)$`)

func (s *watched) droppedLines(t *testing.T) string {
	t.Helper()
	_, page := s.fetch(t, "GET", "/metrics")
	found := droppedMetric.FindStringSubmatch(page)
	if found == nil {
		t.Fatalf("dropped lines are not counted in %s", page)
	}
	return found[1]
}

func TestStuckLogStopsNoRoomAndTellsWhatItDroppedOnceItFlows(t *testing.T) {
	testlength.SkipUnlessLong(t) // it takes hundreds of joins to fill the queue
	t.Parallel()
	s := serveWatched(t, "-bots", "0", "-rooms", "1024")
	clog(t, s.logIn)
	// Each visit logs a few lines, and its room must tick for the visitor to go live.
	for visit := 0; s.droppedLines(t) == "0"; visit++ {
		if visit == 1000 {
			t.Fatalf("%d visits have not filled the queue", visit)
		}
		if err := playIn(t, s.address, fmt.Sprint(visit)).Close(); err != nil {
			t.Fatal(err)
		}
	}
	playIn(t, s.address, "last")
	for line := ""; !strings.Contains(line, `level=WARN msg="log lines were dropped" lines=`); {
		var err error
		line, err = s.log.ReadString('\n')
		if err != nil {
			t.Fatalf("the log never told of the lines that it dropped: %v", err)
		}
	}
}

func TestSignalStopsAServerWhoseLogIsStuck(t *testing.T) {
	t.Parallel()
	s := serveWatched(t)
	clog(t, s.logIn)
	player := playIn(t, s.address, "")
	send(t, s.Cmd, syscall.SIGTERM)
	wantGoodbye(t, player)
	wantExit(t, s.Cmd, 0)
}

func TestClosedLogCostsOnlyItsLines(t *testing.T) {
	t.Parallel()
	s := serveWatched(t)
	if err := s.logOut.Close(); err != nil {
		t.Fatal(err)
	}
	playIn(t, s.address, "")
	eventually(t, "a line to be dropped", func() bool { return s.droppedLines(t) != "0" })
	send(t, s.Cmd, syscall.SIGTERM)
	wantExit(t, s.Cmd, 0)
}

func TestLogThatFlowsAgainDuringShutdownGetsItsLastLines(t *testing.T) {
	t.Parallel()
	s := serveWatched(t, "-record", t.TempDir())
	clog(t, s.logIn)
	player := playIn(t, s.address, "")
	send(t, s.Cmd, syscall.SIGTERM)
	wantGoodbye(t, player)
	time.Sleep(200 * time.Millisecond) // a server that did not wait for its log would be gone by now
	_ = s.logIn.Close()                // so that the log ends when the server does
	log, err := io.ReadAll(s.log)
	if err != nil || !bytes.Contains(log, []byte("msg=stopping")) || !bytes.Contains(log, []byte("msg=recorded")) {
		t.Errorf("the log lacks the stop or the recording: %v\n%s", err, bytes.TrimSpace(log))
	}
	wantExit(t, s.Cmd, 0)
}

func TestSignalStopsAServerWhoseInvitationIsStuck(t *testing.T) {
	t.Parallel()
	cmd := command(t, "server", "-listen", "127.0.0.1:0", "-data", t.TempDir())
	log, w := pipe(t)
	cmd.Stdout, cmd.Stderr = cloggedPipe(t), w
	start(t, cmd)
	if _, err := log.Read(make([]byte, 1)); err != nil {
		t.Fatal(err)
	}
	send(t, cmd, syscall.SIGTERM)
	wantExit(t, cmd, 0)
}

func TestFailureEndsAProgramThatCannotSaySo(t *testing.T) {
	t.Parallel()
	cmd := command(t, "server", "-map", "nowhere", "-listen", "127.0.0.1:0", "-data", t.TempDir())
	cmd.Stderr = cloggedPipe(t)
	start(t, cmd)
	wantExit(t, cmd, 1)
}

func TestSimReportsWhileItsLogIsStuckOrClosed(t *testing.T) {
	t.Parallel()
	unread, closed := pipe(t)
	_ = unread.Close()
	for name, log := range map[string]*os.File{"stuck": cloggedPipe(t), "closed": closed} {
		var report strings.Builder
		cmd := command(t, "server", "sim", "-players", "2", "-duration", "3s", "-log", "text", "-data", t.TempDir())
		cmd.Stdout, cmd.Stderr = &report, log
		start(t, cmd)
		wantExit(t, cmd, 0)
		if !strings.HasPrefix(report.String(), "2 of 2 players live") {
			t.Errorf("with a %s log, the report is %q", name, &report)
		}
	}
}

func TestSignalEndsASimWhoseReportNobodyReads(t *testing.T) {
	t.Parallel()
	cmd := command(t, "server", "sim", "-players", "1", "-duration", "1m", "-data", t.TempDir())
	progress, w := pipe(t)
	cmd.Stdout, cmd.Stderr = cloggedPipe(t), w
	start(t, cmd)
	if _, err := progress.Read(make([]byte, 1)); err != nil {
		t.Fatal(err)
	}
	send(t, cmd, syscall.SIGTERM)
	wantExit(t, cmd, 1)
	_ = w.Close()
	if said, err := io.ReadAll(progress); err != nil || !bytes.Contains(said, []byte("nothing is reading the output")) {
		t.Errorf("it said %q, %v; want the reason", said, err)
	}
}
