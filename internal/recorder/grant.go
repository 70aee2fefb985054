package recorder

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file is the server's side of a download.

// downloadPause is how long a seat must wait from one download to the next.
const downloadPause = 10 * time.Second

// grant is a request that has been granted, and waits for the file to be read.
type grant struct {
	seat    schema.Seat
	request uint64
	file    *roundFile
}

// roundFile is the shared copy of a recording, made once for everyone who asks.
type roundFile struct {
	read    chan struct{} // closed once the rest is set
	data    []byte
	refusal Refusal
	cause   error // of the refusal, for the log
}

// Grant answers a request of [RequestKind]. Unless it is refused, the file follows once it is ready.
func (r *Recorder) Grant(seat schema.Seat, request uint64) Refusal {
	now := r.room.State().Tick
	t := r.last
	endless := r.part > 0
	if endless {
		t = r.latestPart(seat, now)
	}
	switch {
	case r.config.Archive == nil:
		return RefusedNotRecorded
	case !r.config.Share:
		return RefusedNotShared
	case t == nil && r.running != nil && r.running.played.Has(seat):
		return RefusedRunning
	case t == nil || !t.played.Has(seat):
		return RefusedNotPlayed
	case t.failed:
		return RefusedFailed
	case now < r.allowed[seat]:
		return RefusedTooSoon
	}
	member, _ := r.room.Member(seat)
	reader := Reader{Page: hosts.LinkFor(member.Addr.Addr(), r.config.Page)}
	if r.config.Personal {
		reader.Seat = seat
		reader.After = r.vacated[seat]
	}
	file := t.copyFor(reader, &r.config)
	t.wanted = endless
	t.granted = t.granted.With(seat)
	r.allowed[seat] = now + r.ticks(downloadPause)
	r.waiting = slices.DeleteFunc(r.waiting, func(g grant) bool { return g.seat == seat })
	r.waiting = append(r.waiting, grant{seat, request, file})
	r.room.Log().Info("sharing recording", "seat", seat, "round", t.number, "round_id", t.ID)
	return ""
}

// latestPart returns the part of an endless match that is likeliest to hold what a player has just seen. That is the part
// before the running one while the running one is only seconds old, unless the player has had it.
func (r *Recorder) latestPart(seat schema.Seat, now schema.Tick) *roundRecording {
	last := r.last
	if last == nil || last.failed || !last.played.Has(seat) || last.granted.Has(seat) {
		return r.running
	}
	if r.running != nil && now-r.running.began >= r.ticks(shortestPart) {
		return r.running
	}
	return last
}

// copyFor returns the round's shared copy for a reader, and starts to make it if need be.
func (t *roundRecording) copyFor(reader Reader, config *Config) *roundFile {
	if t.copies == nil {
		t.copies = map[Reader]*roundFile{}
	}
	if t.copies[reader] == nil {
		t.copies[reader] = &roundFile{read: make(chan struct{})}
		go t.copies[reader].load(t.Round, reader, config)
	}
	return t.copies[reader]
}

// load waits for the round's file to be finished, which it is only once the round can never be played on.
func (f *roundFile) load(round *replay.Round, reader Reader, config *Config) {
	defer close(f.read)
	var data []byte
	path, err := round.Wait()
	if err == nil {
		data, err = config.Copy(path, reader, core.MaxTransfer)
	}
	f.cause = err
	switch {
	case errors.Is(err, fs.ErrNotExist):
		f.refusal = RefusedGone
	case errors.Is(err, RefusedNotPlayed):
		f.refusal = RefusedNotPlayed
	case errors.Is(err, ErrTooLarge) || len(data) > core.MaxTransfer:
		f.refusal = RefusedTooLarge
	case err != nil:
		f.refusal = RefusedFailed
	default:
		f.data = data
	}
}

func (r *Recorder) serveDownloads() {
	r.waiting = slices.DeleteFunc(r.waiting, func(g grant) bool {
		select {
		case <-g.file.read:
		default:
			return false
		}
		p := core.Transfer{Kind: transferRound, Tag: g.request, Data: g.file.data}
		if g.file.refusal != "" {
			p.Kind = transferRefusal
			p.Data = []byte(g.file.refusal)
			cause := cmp.Or(g.file.cause, error(g.file.refusal))
			r.room.Log().Warn("recording was not shared", "seat", g.seat, "refusal", string(g.file.refusal), "error", cause.Error())
		}
		r.room.Send(g.seat, p)
		return true
	})
}
