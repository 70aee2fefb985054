package recorder

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
)

// This file is the client's side of a download.

// RequestKind is the kind of the request that AskForRound makes. It lies apart from those of a game's rules.
const RequestKind uint8 = 100

// The kinds of transfer. The lower kind goes first, and package killcam has the kinds before and after these.
const (
	transferRefusal uint8 = 1 // why a download that was granted cannot be sent after all
	transferRound   uint8 = 2
)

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

// Download follows a request for the recording of the last finished round, or the latest part of an endless match.
type Download struct {
	Received, Size int // bytes; Size is zero until the first have come

	// Once it is done: the whole file and what it is, or else a Refusal, ErrInterrupted, or why it could not be asked for.
	Data []byte
	Info replay.Info
	Err  error

	client  *client.Client
	request uint64
	resumes int64
}

// AskForRound starts a download, in place of any earlier one.
func AskForRound(client *client.Client) *Download {
	d := &Download{client: client, resumes: client.Stats().Resumes}
	d.request, d.Err = client.Request(core.Request{Kind: RequestKind})
	return d
}

// Poll brings the download up to date, and reports whether it is done. Call it once a frame, with that frame's view.
func (d *Download) Poll(view *core.View) (done bool) {
	if d.Data != nil || d.Err != nil {
		return true
	}
	p, size := d.client.Collect(transferRound)
	if size > 0 && p.Tag == d.request {
		d.Received = len(p.Data)
		d.Size = size
		if d.Received == size {
			d.check(p.Data)
			return true
		}
	}
	p, size = d.client.Collect(transferRefusal)
	if size > 0 && size == len(p.Data) && p.Tag == d.request {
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
	if view.Stats.Resumes > d.resumes || view.Status.Phase == core.Closed {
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
	d.Data = data
	d.Info = r.Info()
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
