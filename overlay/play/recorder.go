package play

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// clientRecorder makes a match's recordings on the client: clips, a running recording, and rounds from the server.
type clientRecorder struct {
	game   *screen.Game
	client *client.Client
	store  screen.Store
	toasts *screen.Toasts

	running  *screen.Running // nil unless it is recording
	setup    []byte          // the map of the running recording
	length   time.Duration
	download *host.Download // nil unless one is under way
}

// metaOf describes a recording of frames like this one.
func metaOf(game *screen.Game, f *core.Frame) replay.Meta {
	return replay.Meta{Game: game.Server.Game, Setup: f.Setup, Title: game.MapName(f)}
}

// stemOf names a file after the player whose screen a frame is of.
func stemOf(kind string, f *core.Frame) string {
	me, _ := f.Player(f.Status.Seat)
	return screen.Stem(kind, me)
}

func (r *clientRecorder) saveClip(h overlay.History) {
	meta := metaOf(r.game, h.Last())
	frames := slices.Clone(h)
	stem := stemOf("clip", h.Last())
	r.toasts.Background(func() (string, error) {
		return r.store.Save("clip", stem, func(w io.Writer) error { return replay.SaveFrames(w, meta, frames) })
	})
}

func (r *clientRecorder) recording() bool { return r.running != nil }

func (r *clientRecorder) toggle(f *core.Frame) {
	if r.running != nil {
		r.stop()
		return
	}
	running, err := r.store.Record(stemOf("recording", f), metaOf(r.game, f))
	r.toasts.Tell("", err)
	r.running = running
	r.setup = f.Setup
	r.length = 0
}

func (r *clientRecorder) stop() {
	if r.running != nil {
		r.toasts.Background(r.running.Stop)
	}
	r.running = nil
}

func (r *clientRecorder) fetch() {
	if r.download == nil {
		r.download = host.AskForRound(r.client)
	}
}

// update follows each new frame.
func (r *clientRecorder) update(f *core.Frame, view *core.View) {
	if r.running != nil && !bytes.Equal(f.Setup, r.setup) { // a file holds one map
		r.stop()
		r.toggle(f)
	}
	if r.running != nil {
		r.length += f.Took
		r.running.Add(f)
		if r.running.Err() != nil {
			r.stop()
		}
	}
	r.pollDownload(view)
}

// pollDownload saves the round that was asked for, once all of it has come.
func (r *clientRecorder) pollDownload(view *core.View) {
	d := r.download
	if d == nil || !d.Poll(view) {
		return
	}
	r.download = nil
	if d.Err != nil {
		r.toasts.Tell("", d.Err)
		return
	}
	r.toasts.Background(func() (string, error) {
		return r.store.Save("round", "round-"+d.Info.RoundID, func(w io.Writer) error {
			_, err := w.Write(d.Data)
			return err
		})
	})
}

func (r *clientRecorder) note() string {
	d := r.download
	switch {
	case d != nil && d.Size > 0:
		return fmt.Sprintf("Downloading the round: %d%% of %d kB", 100*d.Received/d.Size, (d.Size+999)/1000)
	case d != nil:
		return "Asking for the round…"
	case r.running != nil:
		return "● Recording " + paint.Clock(r.length)
	}
	return ""
}
