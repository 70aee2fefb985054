package scene

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/overlay"
)

// tape makes a match's recordings on the client: clips, a running recording, and rounds from the server.
type tape struct {
	app    *app
	client *netcode.Client

	recorder *replay.Recorder // nil unless it is recording
	path     string
	length   time.Duration
	download *match.Download // nil unless one is under way
}

// saved words the end of a job that writes a file.
func saved(what, path string, err error) (string, error) {
	if err != nil {
		return "", fmt.Errorf("the %s could not be saved: %w", what, err)
	}
	return fmt.Sprintf("Saved the %s as %s. It is under Replays in the menu.", what, filepath.Base(path)), nil
}

func (t *tape) clip(h overlay.History) {
	meta, _ := match.Meta(t.client) // a match has its map
	frames, dir := slices.Clone(h), match.ReplayDir(t.app.Data)
	t.app.background(func() (string, error) {
		path, err := replay.Save(dir, "clip", func(w io.Writer) error { return replay.SaveFrames(w, meta, frames) })
		return saved("clip", path, err)
	})
}

func (t *tape) toggle() {
	if t.recorder != nil {
		t.stop()
		return
	}
	file, err := replay.Create(match.ReplayDir(t.app.Data), "recording")
	if err != nil {
		t.app.tell("", fmt.Errorf("cannot record: %w", err))
		return
	}
	meta, _ := match.Meta(t.client)
	t.recorder, t.path, t.length = replay.NewRecorder(file, meta), file.Name(), 0
}

func (t *tape) stop() {
	if recorder, path := t.recorder, t.path; recorder != nil {
		t.app.background(func() (string, error) {
			err := recorder.Close()
			if stat, _ := os.Stat(path); err != nil && stat != nil && stat.Size() == 0 {
				return saved("recording", path, errors.Join(err, os.Remove(path)))
			}
			if err != nil {
				return "", fmt.Errorf("the recording has stopped early, and %s plays up to there: %w", filepath.Base(path), err)
			}
			return saved("recording", path, nil)
		})
	}
	t.recorder = nil
}

func (t *tape) fetch() {
	if t.download == nil {
		t.download = match.AskForRound(t.client)
	}
}

// update follows each new frame.
func (t *tape) update(f *netcode.Frame, view *netcode.View) {
	if t.recorder != nil {
		t.length += f.Took
		t.recorder.Add(f)
		if t.recorder.Err() != nil {
			t.stop()
		}
	}
	d := t.download
	if d == nil || !d.Poll(view) {
		return
	}
	t.download = nil
	if d.Err != nil {
		t.app.tell("", d.Err)
		return
	}
	dir := match.ReplayDir(t.app.Data)
	t.app.background(func() (string, error) {
		path, err := d.Save(dir)
		return saved("round", path, err)
	})
}

func (t *tape) note() string {
	switch d := t.download; {
	case d != nil && d.Size > 0:
		return fmt.Sprintf("Downloading the round: %d%% of %d kB", 100*d.Received/d.Size, (d.Size+999)/1000)
	case d != nil:
		return "Asking for the round…"
	case t.recorder != nil:
		return "● Recording " + clockText(t.length)
	}
	return ""
}

func clockText(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", int(d.Minutes()), int(d.Seconds())%60)
}
