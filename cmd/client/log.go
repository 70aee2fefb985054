package main

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"gopkg.in/natefinch/lumberjack.v2"
)

// Each running client has a log of its own, which is set aside when it is full: at most 2 MB for each of them.
const (
	maxLogs      = 8
	logMegabytes = 1
)

// openLog returns the client's log in its data folder. Without one the game goes on, after a word on stderr.
func openLog(data string, stderr io.Writer) (log *slog.Logger, closeLog func()) {
	dir := filepath.Join(data, "logs")
	err := os.MkdirAll(dir, 0o700)
	for n := 1; n <= maxLogs && err == nil; n++ {
		name := filepath.Join(dir, fmt.Sprintf("client%d", n))
		lock, locked := flock.New(name+".lock"), false
		locked, err = lock.TryLock()
		if locked {
			file := behind(&lumberjack.Logger{Filename: name + ".log", MaxSize: logMegabytes, MaxBackups: 1})
			return slog.New(slog.NewTextHandler(file, nil)), func() { _ = errors.Join(file.Close(), lock.Close()) }
		}
	}
	if err == nil {
		err = fmt.Errorf("%d clients are using this data folder already", maxLogs)
	}
	_, _ = fmt.Fprintf(stderr, "client: no log is kept: %v\n", err)
	return slog.New(slog.DiscardHandler), func() {}
}

// lineQueue writes on a goroutine of its own. The netcode logs while it holds the lock that every frame needs, so a
// slow disk must cost lines, not frames.
type lineQueue struct {
	lines chan []byte // a nil one ends the log
	done  chan error
}

func behind(w io.WriteCloser) *lineQueue {
	const waiting = 1024
	q := &lineQueue{make(chan []byte, waiting), make(chan error)}
	go func() {
		for line := <-q.lines; line != nil; line = <-q.lines {
			_, _ = w.Write(line) // there is nowhere to log that the log has failed
		}
		q.done <- w.Close()
	}()
	return q
}

func (q *lineQueue) Write(line []byte) (int, error) {
	select {
	case q.lines <- append([]byte{}, line...):
	default:
	}
	return len(line), nil
}

func (q *lineQueue) Close() error {
	q.lines <- nil
	return <-q.done
}
