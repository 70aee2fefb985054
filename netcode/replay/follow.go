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
	f := &follower{archive: a, room: room, meta: meta, setup: room.Setup()}
	f.start()
	return f
}

type follower struct {
	archive *Archive
	room    *server.Room
	meta    Meta
	setup   []byte // the room's, as the running round began
	running *Round
	writing []*Round // those whose outcome is not logged yet
}

func (f *follower) start() {
	f.running = f.archive.Start(f.meta)
	f.writing = append(f.writing, f.running)
}

func (f *follower) Ticked() {
	setup := f.room.Setup()
	if !bytes.Equal(setup, f.setup) {
		f.running.Finish()
		f.setup = setup
		f.meta.Setup = setup
		f.start()
	}
	f.running.Add(f.room.Record())
	f.writing = slices.DeleteFunc(f.writing, func(r *Round) bool { return r.Report(f.room.Log) })
}

func (f *follower) Closed() {
	patience := time.After(5 * time.Second)
	f.running.Finish()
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
