package match

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// requestRound is the kind of the request that AskForRound makes. It lies apart from those of the arena's rules.
const requestRound uint8 = 100

// downloadPause is how long a seat must wait from one download to the next, in ticks.
const downloadPause = 10 * game.TickRate

// Refusal is why a server does not send a round. Its text is for the player.
type Refusal string

// The refusals.
const (
	RefusedNotShared   Refusal = "this server does not share its recordings"
	RefusedNotRecorded Refusal = "this server does not record its rounds"
	RefusedRunning     Refusal = "a round can be downloaded only once it is over"
	RefusedNotPlayed   Refusal = "you did not play in the last finished round"
	RefusedTooSoon     Refusal = "you asked only moments ago: try again in a few seconds"
	RefusedFailed      Refusal = "the server failed to record that round"
	RefusedGone        Refusal = "the server no longer has that round"
	RefusedTooLarge    Refusal = "that round's recording is too large to send"
)

func (r Refusal) Error() string { return string(r) }

// ErrInterrupted ends a download whose connection was lost.
var ErrInterrupted = errors.New("the connection was lost during the download: ask again")

// downloads is what a match recorder needs to hand out finished rounds.
type downloads struct {
	waiting []order
	allowed [schema.MaxSeat + 1]schema.Tick // when each seat may next ask
}

// order is a request that has been granted, and waits for the file to be read.
type order struct {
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

// Handle implements netcode.Rules.
func (h *host) Handle(seat schema.Seat, request netcode.Request) string {
	if request.Kind != requestRound {
		return h.Rules.Handle(seat, request)
	}
	return string(h.recorder.grant(seat, request.ID))
}

func (s *matchRecorder) grant(seat schema.Seat, request uint64) Refusal {
	now, t := s.room.State().Tick, s.last
	switch {
	case s.archive == nil:
		return RefusedNotRecorded
	case !s.options.ShareReplays:
		return RefusedNotShared
	case t == nil && s.running != nil && s.running.played.Has(seat):
		return RefusedRunning
	case t == nil || !t.played.Has(seat):
		return RefusedNotPlayed
	case t.failed:
		return RefusedFailed
	case now < s.allowed[seat]:
		return RefusedTooSoon
	}
	member, _ := s.room.Member(seat)
	file := t.copyNaming(hosts.LinkFor(member.Addr.Addr(), s.page))
	s.allowed[seat] = now + downloadPause
	s.waiting = append(slices.DeleteFunc(s.waiting, func(o order) bool { return o.seat == seat }), order{seat, request, file})
	s.room.Log().Info("sharing recording", "seat", seat, "round", t.number, "round_id", t.ID)
	return ""
}

// copyNaming returns the round's shared copy that names a page, and starts to make it if need be.
func (t *roundRecording) copyNaming(page string) *roundFile {
	if t.copies == nil {
		t.copies = map[string]*roundFile{}
	}
	if t.copies[page] == nil {
		t.copies[page] = &roundFile{read: make(chan struct{})}
		go t.copies[page].load(t.Round, page)
	}
	return t.copies[page]
}

// load waits for the round's file to be finished, which it is only once the round can never be played on.
func (f *roundFile) load(round *replay.Round, page string) {
	defer close(f.read)
	var data []byte
	path, err := round.Wait()
	if err == nil {
		data, err = SharedCopy(path, page, netcode.MaxParcel)
	}
	f.cause = err
	switch {
	case errors.Is(err, fs.ErrNotExist):
		f.refusal = RefusedGone
	case errors.Is(err, ErrTooLarge) || len(data) > netcode.MaxParcel:
		f.refusal = RefusedTooLarge
	case err != nil:
		f.refusal = RefusedFailed
	default:
		f.data = data
	}
}

func (s *matchRecorder) serveDownloads() {
	s.waiting = slices.DeleteFunc(s.waiting, func(o order) bool {
		select {
		case <-o.file.read:
		default:
			return false
		}
		p := netcode.Parcel{Kind: parcelRound, Tag: o.request, Data: o.file.data}
		if o.file.refusal != "" {
			p.Kind, p.Data = parcelRefusal, []byte(o.file.refusal)
			s.room.Log().Warn("recording was not shared", "seat", o.seat, "refusal", string(o.file.refusal), "error", cmp.Or(o.file.cause, error(o.file.refusal)).Error())
		}
		s.room.Send(o.seat, p)
		return true
	})
}

// Download follows a request for the recording of the last finished round.
type Download struct {
	Received, Size int // bytes; Size is zero until the first have come

	// Once it is done: the whole file and what it is, or else a Refusal, ErrInterrupted, or why it could not be asked for.
	Data []byte
	Info replay.Info
	Err  error

	client  *netcode.Client
	request uint64
	resumes int64
}

// AskForRound starts a download, in place of any earlier one.
func AskForRound(client *netcode.Client) *Download {
	d := &Download{client: client, resumes: client.Stats().Resumes}
	d.request, d.Err = client.Request(netcode.Request{Kind: requestRound})
	return d
}

// Poll brings the download up to date, and reports whether it is done. Call it once a frame, with that frame's view.
func (d *Download) Poll(view *netcode.View) (done bool) {
	if d.Data != nil || d.Err != nil {
		return true
	}
	if p, size := d.client.Collect(parcelRound); size > 0 && p.Tag == d.request {
		d.Received, d.Size = len(p.Data), size
		if d.Received == size {
			d.check(p.Data)
			return true
		}
	}
	if p, size := d.client.Collect(parcelRefusal); size > 0 && size == len(p.Data) && p.Tag == d.request {
		// Unlike a ticket's, this text has not been made safe to show.
		d.Err = RefusedFailed
		if slices.Contains([]Refusal{RefusedGone, RefusedTooLarge}, Refusal(p.Data)) {
			d.Err = Refusal(p.Data)
		}
	}
	for _, t := range view.Tickets {
		if t.ID == d.request && t.Refusal != "" {
			d.Err = Refusal(t.Refusal)
		}
	}
	if view.Stats.Resumes > d.resumes || view.Status.Phase == netcode.Closed {
		d.Err = cmp.Or(d.Err, ErrInterrupted)
	}
	return d.Err != nil
}

func (d *Download) check(data []byte) {
	r, err := replay.Read(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		d.Err = fmt.Errorf("what the server sent cannot be played: %w", err)
		return
	}
	d.Data, d.Info = data, r.Info()
}

// Save writes a finished download to a new file in a folder, and returns its path.
func (d *Download) Save(dir string) (path string, err error) {
	if d.Data == nil {
		return "", cmp.Or(d.Err, errors.New("the download has not finished"))
	}
	return replay.Save(dir, "round-"+d.Info.RoundID, func(w io.Writer) error {
		_, err := w.Write(d.Data)
		return err
	})
}
