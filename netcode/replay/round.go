package replay

import (
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Round is one round's recording in an [Archive]. Only Wait ever blocks.
type Round struct {
	ID string // its Meta's RoundID

	archive    *Archive
	owner      string // as in its label
	failures   int    // that the archive had had when it began
	recorder   *Recorder
	chunkTicks schema.Tick

	// These belong to the recorder until that is done.
	path  string
	wrote bool // false if it found nothing to do

	mu      sync.Mutex
	removed []entry              // by the budget, for this round's sake, and not logged yet
	waiting []*core.PackedRecord // for their chunk to be complete
	due     schema.Tick          // the first of the next chunk
	overdue *time.Timer          // flushes those if no more come; nil until the first tick
}

func (a *Archive) newRound(meta Meta, origin Origin) *Round {
	r := &Round{ID: meta.RoundID, archive: a, failures: a.health.count()}
	game := ""
	if meta.Game != nil {
		game, _, _ = strings.Cut(meta.Game.Name, "/") // a version may follow
		r.chunkTicks = schema.Tick(meta.Game.Ticks(chunkSpan))
	}
	r.owner = digest(fmt.Sprintf("%q %q %q", game, a.series(), origin.Owner))
	return r
}

// begin starts the recorder, with a function that opens its file or returns nil if there is nothing to write.
func (r *Round) begin(meta Meta, open func(*writer) (*os.File, error)) {
	a := r.archive
	a.open.Store(r.ID, true)
	r.recorder = startRecorder(meta, queuedChunks, func(w *writer) (io.WriteCloser, error) {
		a.mu.Lock()
		defer a.mu.Unlock()
		file, err := open(w)
		if file == nil {
			a.open.Delete(r.ID)
			return nil, err
		}
		r.path = file.Name()
		r.wrote = true
		return archived{file, r}, nil
	})
}

// archived is the file of a round.
type archived struct {
	*os.File
	round *Round
}

func (f archived) Close() error {
	stat, _ := f.Stat()
	err := f.File.Close()
	if stat != nil && stat.Size() == 0 {
		_ = os.Remove(f.Name()) // a full disk would otherwise gather one for each round
	}
	a := f.round.archive
	a.mu.Lock()
	defer a.mu.Unlock()
	a.prune(f.round)
	a.open.Delete(f.round.ID)
	return err
}

// Add takes the next tick. It hands the ticks on a chunk at a time, since waking the writer for each would cost more than
// writing it.
func (r *Round) Add(rec *core.PackedRecord) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.overdue == nil {
		r.overdue = time.AfterFunc(patience, r.Flush)
		r.recorder.offer(task{header: rec}, 0)
	}
	if len(r.waiting) > 0 && rec.Tick >= r.due {
		r.handOver()
	}
	if len(r.waiting) == 0 {
		r.due = rec.Tick + r.chunkTicks
		r.overdue.Reset(patience)
	}
	r.waiting = append(r.waiting, rec)
}

// Err returns why the recording has stopped early, or nil.
func (r *Round) Err() error { return r.recorder.Err() }

// Flush has the ticks so far written at once, in the background, so that a crash would not lose them.
func (r *Round) Flush() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.handOver()
}

// handOver gives the recorder the ticks that wait. The lock is held.
func (r *Round) handOver() {
	if len(r.waiting) > 0 {
		r.overdue.Stop()
		r.recorder.offer(task{ticks: r.waiting}, len(r.waiting))
		r.waiting = make([]*core.PackedRecord, 0, len(r.waiting))
	}
}

// Finish ends the recording, and marks the round as over. What is left of it is written in the background. If the room has
// checkpoints, wait until no crash could bring the round back: see [server.Room.Committed].
func (r *Round) Finish() {
	r.Flush()
	r.recorder.finish()
}

// Suspend is Finish for a round that another server will [Archive.Continue]. Until then its file counts as truncated, so
// nobody takes the round for one that is over.
func (r *Round) Suspend() {
	r.recorder.unended.Store(true)
	r.Finish()
}

// Done is closed once the recording is written, or has failed.
func (r *Round) Done() <-chan struct{} { return r.recorder.done }

// Wait waits until then, and returns the file's path, or why the recording failed.
func (r *Round) Wait() (path string, err error) {
	<-r.recorder.done
	return r.path, r.recorder.Err()
}

// Report logs each file that the budget has removed for the round since the last call, and how the recording ended once it
// has. A recording that succeeded gets a line with its file and any more attributes. An Archive that fails gets one line,
// and another when it works again. Call Report now and then, until it reports that the recording is done.
func (r *Round) Report(log func() *slog.Logger, more ...any) (done bool) {
	select {
	case <-r.Done():
		done = true
	default:
	}
	for _, e := range r.takeRemoved() {
		log().Info("removed an old recording to stay within the budget", "removed", e.path, "bytes", e.Size())
	}
	if !done {
		return false
	}
	a := r.archive
	path, err := r.Wait()
	switch {
	case err != nil:
		if a.health.fail() {
			log().Error("recording failed; the match goes on", "folder", a.Dir, "error", err.Error())
		}
	case r.wrote:
		if a.health.succeed(r.failures) {
			log().Info("recording works again", "folder", a.Dir)
		}
		log().With(more...).Info("recorded", "file", path)
	}
	return true
}

func (r *Round) noteRemoved(e entry) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.removed = append(r.removed, e)
}

func (r *Round) takeRemoved() []entry {
	r.mu.Lock()
	defer r.mu.Unlock()
	removed := r.removed
	r.removed = nil
	return removed
}

// health is whether an Archive's recordings are failing, over all of its rooms.
type health struct {
	mu       sync.Mutex
	failing  bool
	failures int
}

func (h *health) count() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.failures
}

// fail notes a failure, and reports whether that is news.
func (h *health) fail() (news bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	news = !h.failing
	h.failing = true
	h.failures++
	return news
}

// succeed notes that a round was recorded, which began after so many failures, and reports whether that is a recovery.
// It is none if another round has failed meanwhile.
func (h *health) succeed(failures int) (recovered bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	recovered = h.failing && failures == h.failures
	if recovered {
		h.failing = false
	}
	return recovered
}
