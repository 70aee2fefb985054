package replay

import (
	"time"

	"github.com/hindsight/hindsight/netcode"
)

// Follow records a room from its first tick to its last, in one file. Embed the result in the room's rules. The meta
// needs its Game, and the Setup if there is one. How the recording ended goes to the room's log. The file counts
// toward the budget but is not cut short by it, so a room that never empties should use Start for each round instead.
func (a *Archive) Follow(room *netcode.Room, meta Meta) netcode.Observer {
	meta.Room, meta.MaxRewind = room.Name(), room.MaxRewind()
	return &follower{room, a.Start(meta)}
}

type follower struct {
	room  *netcode.Room
	round *Round
}

func (f *follower) Ticked() { f.round.Add(f.room.Record()) }

func (f *follower) Closed() {
	const patience = 5 * time.Second
	f.round.Finish()
	select {
	case <-f.round.Done():
	case <-time.After(patience):
		f.room.Log().Error("recording is unfinished, because the disk does not answer")
		return
	}
	if path, err := f.round.Wait(); err != nil {
		f.room.Log().Error("recording failed", "error", err.Error())
	} else {
		f.room.Log().Info("recorded", "file", path)
	}
}
