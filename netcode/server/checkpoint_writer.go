package server

import (
	"errors"
	"log/slog"
	"os"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/checkpoint"
	"github.com/hindsight/hindsight/netcode/internal/migrate"
)

// This file decides when a room's checkpoint is written, and follows each write to its end.

const (
	checkpointInterval = time.Second
	// leastInterval spaces the checkpoints that a request, or someone's coming or going, calls for.
	leastInterval = 200 * time.Millisecond
	// diskPatience is how long players wait for a write, and closePatience how long an admin or a room that ends does.
	diskPatience, closePatience = time.Second, 5 * time.Second
	// provenAfter is for how long a restored room must run before a crash no longer counts against its checkpoint.
	provenAfter = 15 * time.Second
)

var errDiskSilent = errors.New("the disk does not answer")

// checkpointWriter keeps a room's checkpoint fresh. The zero value keeps none.
type checkpointWriter struct {
	folder  *checkpoint.Folder
	writing *checkpointWrite // nil unless one is under way
	began   time.Time        // the latest write
	log     checkpoint.Log   // belongs to the write that is under way
	urgent  bool             // something that a player is told of is not in the latest write
	failing bool

	// commits counts the calls of Room.Commit. The players may be told of the first released of them.
	commits, released uint64

	// started counts the writes that have begun, and landed is the number of the last that has reached the disk.
	started, landed uint64

	restores  int
	restored  time.Time
	lost      []checkpoint.Span  // the ticks that restores have passed over
	migration *migrate.Migration // from the checkpoint that was restored, if any
	suspended bool               // it has written its last, for the next server
}

// checkpointWrite is one checkpoint on its way to the disk.
type checkpointWrite struct {
	commits  uint64      // that it holds
	requests []requestAt // likewise
	done     chan struct{}
	err      error // set once done is closed
}

// requestAt is the id that a seat's next request had.
type requestAt struct {
	log  *requestLog
	next uint64
}

// wait returns how the write has come out. Any goroutine may call it.
func (w *checkpointWrite) wait() error {
	select {
	case <-w.done:
		return w.err
	case <-time.After(closePatience):
		return errDiskSilent
	}
}

// hurry asks for a write soon, and returns the number that it will have.
func (k *checkpointWriter) hurry() uint64 {
	k.urgent = true
	return k.started + 1
}

// troubled reports whether there should be checkpoints, and the disk fails or does not answer.
func (k *checkpointWriter) troubled(now time.Time) bool {
	silent := k.writing != nil && now.Sub(k.began) >= diskPatience
	return k.folder != nil && (k.failing || silent)
}

// waits reports whether it is worth waiting for the disk.
func (k *checkpointWriter) waits(now time.Time) bool { return k.folder != nil && !k.troubled(now) }

// due reports whether to start the next write.
func (k *checkpointWriter) due(now time.Time) bool {
	age := now.Sub(k.began)
	switch {
	case k.folder == nil || k.writing != nil:
		return false
	case k.failing:
		return age >= checkpointInterval
	case k.released < k.commits:
		return true
	case k.urgent:
		return age >= leastInterval
	}
	return age >= checkpointInterval
}

// start writes a checkpoint on a goroutine of its own. With a fault, it removes the last one and reports the fault.
func (k *checkpointWriter) start(now time.Time, saved *checkpoint.Room, fault error, players []*player, watched bool) {
	k.started++
	w := &checkpointWrite{commits: k.commits, done: make(chan struct{})}
	for _, p := range players {
		w.requests = append(w.requests, requestAt{&p.requests, p.requests.next})
	}
	if now.Sub(k.restored) < provenAfter {
		saved.Restores = k.restores
	}
	folder := k.folder
	binding := k.urgent || watched // a power cut must not bring back what spectators have seen without fog
	k.writing = w
	k.began = now
	k.urgent = false
	go func() {
		defer close(w.done)
		if fault != nil {
			folder.Remove(saved.Name)
			w.err = fault
			return
		}
		w.err = k.log.Save(folder, saved, binding)
	}()
}

// collect takes the end of the write that is under way, if that has come.
func (k *checkpointWriter) collect(log func() *slog.Logger) {
	w := k.writing
	if w == nil {
		return
	}
	select {
	case <-w.done:
	default:
		return
	}
	if w.err != nil && !k.failing {
		log().Error("checkpoints are failing; the match goes on, but would not survive a crash", "error", w.err.Error())
	} else if w.err == nil && k.failing {
		log().Info("checkpoints work again")
	}
	k.writing, k.failing = nil, w.err != nil
	if w.err == nil {
		k.landed = k.started
		k.released = max(k.released, w.commits)
		for _, at := range w.requests {
			at.log.kept = at.next
		}
	}
}

// await returns once no write is under way, with how the last came out.
func (k *checkpointWriter) await() error {
	if k.writing == nil {
		return nil
	}
	err := k.writing.wait()
	if !errors.Is(err, errDiskSilent) {
		k.writing = nil
	}
	return err
}

// checkpointsFail reports whether the room is meant to survive a crash, and would not.
func (r *Room) checkpointsFail() bool {
	noFolder := r.shared.config.Checkpoints != "" && r.shared.checkpoints == nil
	return noFolder || r.writer.troubled(r.now)
}

// keep does what is due at the end of a turn.
func (r *Room) keep() {
	r.writer.collect(r.Log)
	if r.writer.due(r.now) {
		r.startCheckpoint()
	}
	r.release()
}

// checkpointNow returns once the disk has the room as it stands. It is for any goroutine but the room's own, and the room
// plays on while it waits.
func (r *Room) checkpointNow() error {
	earlier := true // whatever write is under way began before this call
	for {
		w, started := r.nextWrite()
		if w == nil {
			return nil
		}
		err := w.wait()
		if started || !earlier || errors.Is(err, errDiskSilent) {
			return err
		}
		earlier = false
	}
}

// nextWrite returns the write that is under way, or else starts one. It returns nil if the room keeps no checkpoint.
func (r *Room) nextWrite() (w *checkpointWrite, started bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	k := &r.writer
	if r.closed || r.rules == nil || k.folder == nil {
		return nil, false
	}
	k.collect(r.Log)
	k.urgent = true
	if k.writing != nil {
		return k.writing, false
	}
	r.guard(r.now, r.startCheckpoint)
	return k.writing, true
}

// lastCheckpoint writes one of the room as it stands, for the next server.
func (r *Room) lastCheckpoint() {
	k := &r.writer
	err := k.await()
	if k.writing == nil {
		k.restores, k.urgent = 0, true // it has not crashed
		r.startCheckpoint()
		err = k.await()
	}
	if err != nil {
		r.Log().Error("the room could not be kept", "error", err.Error())
	}
}

// dropCheckpoint keeps a room that has ended from coming back. If something was wrong with it, the file is set aside.
func (r *Room) dropCheckpoint(why error) {
	k := &r.writer
	if k.folder == nil {
		return
	}
	_ = k.await()
	path := k.folder.Path(r.name)
	if why == nil {
		k.folder.Remove(r.name)
	} else if _, err := os.Stat(path); err == nil {
		r.shared.setAside(path, why)
	}
}
