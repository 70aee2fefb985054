//go:build !js

package shell

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"gopkg.in/natefinch/lumberjack.v2"

	"github.com/hindsight/hindsight/internal/spool"
)

// Each running client has a log of its own, which is set aside when it is full: at most 2 MB for each of them.
const (
	maxLogs      = 8
	logMegabytes = 1
)

// openLog returns the client's log in its data folder. Without one the game goes on, after a word on stderr.
func openLog(program, data string, stderr io.Writer) (log *slog.Logger, closeLog func()) {
	name, lock, err := claimLog(filepath.Join(data, "logs"))
	if err != nil {
		_, _ = fmt.Fprintf(stderr, "%s: no log is kept: %v\n", program, err)
		return slog.New(slog.DiscardHandler), func() {}
	}
	file := &lumberjack.Logger{Filename: name, MaxSize: logMegabytes, MaxBackups: 1}
	lines := spool.New(file)
	return lines.Logger(false), func() {
		// A write that hangs holds the file's mutex. The end of the process then closes the file and frees the lock.
		if err := lines.Close(); !errors.Is(err, spool.ErrStuck) {
			_ = errors.Join(file.Close(), lock.Close())
		}
	}
}

// claimLog locks the first log in a folder that no other client is using, and returns its file's name.
func claimLog(dir string) (name string, lock *flock.Flock, err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", nil, err
	}
	for n := 1; n <= maxLogs; n++ {
		stem := filepath.Join(dir, fmt.Sprintf("client%d", n))
		lock := flock.New(stem + ".lock")
		locked, err := lock.TryLock()
		if err != nil {
			return "", nil, err
		}
		if locked {
			return stem + ".log", lock, nil
		}
	}
	return "", nil, fmt.Errorf("%d clients are using this data folder already", maxLogs)
}
