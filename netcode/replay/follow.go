package replay

import (
	"bytes"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/server"
)

// Follow records a room from its first tick to its last, in one file for each map that it plays. Embed the result in the
// room's rules. The meta needs its Game. How each recording ended, and what the budget removed, goes to the room's log. A
// file counts toward the budget but is not cut short by it, so a room that never empties should use Start for each round
// instead.
func (a *Archive) Follow(room *server.Room, meta Meta) server.Observer {
	meta.Room = room.Name()
	meta.MaxRewind = room.MaxRewind()
	if meta.Setup == nil {
		meta.Setup = room.Setup()
	}
	return &follower{archive: a, room: room, meta: meta, setup: room.Setup()}
}

type follower struct {
	archive *Archive
	room    *server.Room
	meta    Meta
	setup   []byte   // the room's, as the running round began
	running *Round   // nil until the first tick, so that a room that never ticks records nothing
	writing []*Round // those whose outcome is not logged yet
}

func (f *follower) Ticked() {
	setup := f.room.Setup()
	if !bytes.Equal(setup, f.setup) {
		f.finish()
		f.setup = setup
		f.meta.Setup = setup
	}
	if f.running == nil {
		f.running = f.archive.Start(f.meta)
		f.writing = append(f.writing, f.running)
	}
	f.running.Add(f.room.Record())
	f.writing = slices.DeleteFunc(f.writing, func(r *Round) bool { return r.Report(f.room.Log) })
}

func (f *follower) finish() {
	if f.running != nil {
		f.running.Finish()
		f.running = nil
	}
}

func (f *follower) Closed() {
	patience := time.After(5 * time.Second)
	f.finish()
	for _, round := range f.writing {
		select {
		case <-round.Done():
			round.Report(f.room.Log)
		case <-patience:
			f.room.Log().Error("recording is unfinished, because the disk does not answer")
			return
		}
	}
}
