package replay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
)

// How much may wait for the disk.
const (
	queuedFrames = 1024 // 4 s of the fastest client's
	queuedChunks = 10   // 18 s of a server's ticks
)

// patience is for how long rows wait to be written if no more come, as in a stall or a room that hangs.
const patience = chunkSpan + 100*time.Millisecond

// task is one thing for a recorder's goroutine to write.
type task struct {
	frame  *core.Frame
	ticks  []*core.PackedRecord // a chunk of them
	header *core.PackedRecord   // the first tick, for which only the file's header is written so far
}

// Recorder writes a recording on a goroutine of its own, so that a slow disk delays nobody. What comes faster than it
// can be written is dropped, and the recording says so. Its methods are safe for concurrent use.
type Recorder struct {
	queue   chan task
	stop    chan struct{}
	done    chan struct{}
	once    sync.Once
	dropped atomic.Int64
	unended atomic.Bool // the file is to get no summary
	err     atomic.Pointer[error]
}

// NewRecorder starts a client's recording. It closes w when it ends.
func NewRecorder(w io.WriteCloser, meta Meta) *Recorder {
	return startRecorder(meta, queuedFrames, func(*writer) (io.WriteCloser, error) { return w, nil })
}

// startRecorder has nothing to do if open returns no file.
func startRecorder(meta Meta, queueLength int, open func(*writer) (io.WriteCloser, error)) *Recorder {
	r := &Recorder{queue: make(chan task, queueLength), stop: make(chan struct{}), done: make(chan struct{})}
	w := newWriter(nil, meta)
	go func() {
		defer close(r.done)
		out, err := open(w)
		if out != nil {
			w.out = out
			err = cmp.Or(r.guard(w), out.Close())
		}
		err = explain(err)
		if err != nil {
			r.err.Store(&err)
		}
	}()
	return r
}

// guard keeps a fault in the writer from ending the process, and with it every match.
func (r *Recorder) guard(w *writer) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("the recorder failed: %v", p)
		}
	}()
	return r.run(w)
}

func (r *Recorder) run(w *writer) error {
	overdue := time.NewTimer(patience)
	defer overdue.Stop()
	for w.err == nil {
		select {
		case next := <-r.queue:
			w.take(next)
			if w.chunk.rows == 1 {
				overdue.Reset(patience)
			}
		case <-overdue.C:
			w.flush()
		case <-r.stop:
			for range len(r.queue) {
				w.take(<-r.queue)
			}
			if r.unended.Load() {
				w.flush()
				return w.err
			}
			w.summary.dropped = r.dropped.Load()
			return w.close()
		}
	}
	return w.err
}

func (w *writer) take(next task) {
	switch {
	case next.frame != nil:
		w.add(row{frame: next.frame})
	case next.ticks != nil:
		w.writeTicks(next.ticks)
	case !w.begun && w.err == nil:
		w.begin(row{record: next.header.Unpack()})
	}
}

// Add takes the next frame. It never blocks.
func (r *Recorder) Add(f *core.Frame) { r.offer(task{frame: f}, 1) }

// offer queues a task, or counts its rows as dropped if there is no room.
func (r *Recorder) offer(next task, rows int) {
	if r.Err() != nil {
		return
	}
	select {
	case r.queue <- next:
	default:
		r.dropped.Add(int64(rows))
	}
}

// Err returns why the recording has stopped early, or nil. What was written until then still plays.
func (r *Recorder) Err() error {
	if err := r.err.Load(); err != nil {
		return *err
	}
	return nil
}

func (r *Recorder) finish() { r.once.Do(func() { close(r.stop) }) }

// Close ends the recording, and waits until it is written.
func (r *Recorder) Close() error {
	r.finish()
	<-r.done
	return r.Err()
}

// Create makes a new file for a recording in a folder, and the folder if need be. The name is the stem, the date and
// the time, and a number if that is taken: no file is ever overwritten. Of the stem it keeps only ASCII letters, digits
// and hyphens.
func Create(dir, stem string) (*os.File, error) {
	return create(dir, fileStem(stem)+"-"+time.Now().Format(dateInName))
}

func fileStem(stem string) string {
	const longest = 40
	stem = strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '-' {
			return r
		}
		return -1
	}, stem)
	return cmp.Or(strings.Trim(stem[:min(len(stem), longest)], "-"), "replay")
}

// Save writes a recording to a file from [Create], and returns its path. If that fails, it leaves no file.
func Save(dir, stem string, write func(io.Writer) error) (path string, err error) {
	f, err := Create(dir, stem)
	if err != nil {
		return "", err
	}
	if err := cmp.Or(write(f), f.Close()); err != nil {
		_ = os.Remove(f.Name()) // the failure to write is the news
		return "", explain(err)
	}
	return f.Name(), nil
}

const dateInName = "20060102-150405"

func create(dir, name string) (*os.File, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, fmt.Errorf("cannot make the folder for recordings: %w", explain(err))
	}
	for n, suffix := 2, ""; ; n++ {
		f, err := os.OpenFile(filepath.Join(dir, name+suffix+Extension), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if !errors.Is(err, fs.ErrExist) {
			return f, explain(err)
		}
		suffix = fmt.Sprint("-", n)
	}
}

// diskError is a failure to write, in plain words.
type diskError struct {
	words string
	cause error
}

func (e diskError) Error() string { return fmt.Sprintf("%s (%v)", e.words, e.cause) }

func (e diskError) Unwrap() error { return e.cause }

func explain(err error) error {
	const windowsDiskFull = syscall.Errno(112)
	_, explained := errors.AsType[diskError](err)
	fullOnWindows := os.PathSeparator == '\\' && errors.Is(err, windowsDiskFull)
	switch {
	case explained:
	case errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || fullOnWindows:
		return diskError{"the disk is full", err}
	case errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS):
		return diskError{"the folder may not be written to", err}
	}
	return err
}
