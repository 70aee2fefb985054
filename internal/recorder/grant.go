package recorder

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode"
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
	file := t.copyNaming(hosts.LinkFor(member.Addr.Addr(), r.config.Page), r.config.Private)
	r.allowed[seat] = now + schema.Tick(downloadPause.Seconds()*float64(r.meta().Game.Rate()))
	r.waiting = slices.DeleteFunc(r.waiting, func(g grant) bool { return g.seat == seat })
	r.waiting = append(r.waiting, grant{seat, request, file})
	r.room.Log().Info("sharing recording", "seat", seat, "round", t.number, "round_id", t.ID)
	return ""
}

// copyNaming returns the round's shared copy that names a page, and starts to make it if need be.
func (t *roundRecording) copyNaming(page string, private Private) *roundFile {
	if t.copies == nil {
		t.copies = map[string]*roundFile{}
	}
	if t.copies[page] == nil {
		t.copies[page] = &roundFile{read: make(chan struct{})}
		go t.copies[page].load(t.Round, page, private)
	}
	return t.copies[page]
}

// load waits for the round's file to be finished, which it is only once the round can never be played on.
func (f *roundFile) load(round *replay.Round, page string, private Private) {
	defer close(f.read)
	var data []byte
	path, err := round.Wait()
	if err == nil {
		data, err = private.SharedCopy(path, page, core.MaxTransfer)
	}
	f.cause = err
	switch {
	case errors.Is(err, fs.ErrNotExist):
		f.refusal = RefusedGone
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
		p := netcode.Transfer{Kind: transferRound, Tag: g.request, Data: g.file.data}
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
