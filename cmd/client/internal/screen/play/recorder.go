package play

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/screen"
)

// clientRecorder makes a match's recordings on the client: clips, a running recording, and rounds from the server.
type clientRecorder struct {
	client *netcode.Client
	store  screen.Store
	toasts *screen.Toasts

	running  *screen.Running // nil unless it is recording
	setup    []byte          // the map of the running recording
	length   time.Duration
	download *host.Download // nil unless one is under way
}

// metaOf describes a recording of frames like this one.
func metaOf(f *netcode.Frame) replay.Meta {
	meta, _ := match.Meta(&f.View) // a match has its map
	return meta
}

func (r *clientRecorder) saveClip(h overlay.History) {
	meta := metaOf(h.Last())
	frames := slices.Clone(h)
	r.toasts.Background(func() (string, error) {
		return r.store.Save("clip", "clip", func(w io.Writer) error { return replay.SaveFrames(w, meta, frames) })
	})
}

func (r *clientRecorder) recording() bool { return r.running != nil }

func (r *clientRecorder) toggle(f *netcode.Frame) {
	if r.running != nil {
		r.stop()
		return
	}
	running, err := r.store.Record(metaOf(f))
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
func (r *clientRecorder) update(f *netcode.Frame, view *netcode.View) {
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
func (r *clientRecorder) pollDownload(view *netcode.View) {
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
		return "● Recording " + render.Clock(r.length)
	}
	return ""
}
