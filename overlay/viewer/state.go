package viewer

import (
	"time"

	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/overlay"
)

// State is what an [Inspector] shows, for a game's tests. Nothing that it refers to may be changed.
type State struct {
	Recording *replay.Recording // the one that leads
	Loaded    bool              // the marks and the shots are complete, and no verification is running
	At        time.Duration
	Playing   bool
	Shots     []replay.Shot
	Chosen    int // index into Shots, or -1
	Focus     overlay.Focus
	// Main is the only picture or the server's truth, and Sides are the players' screens, each as last drawn.
	Main  overlay.Picture
	Sides [2]overlay.Picture
}

// State returns what is on show.
func (v *Inspector) State() State {
	p := v.playback
	return State{
		Recording: p.recording.Recording,
		Loaded:    v.notes.read == nil && v.verifier.pending == nil,
		At:        p.transport.at,
		Playing:   p.transport.playing,
		Shots:     p.list.shots,
		Chosen:    p.list.chosen,
		Focus:     p.view.Focus,
		Main:      p.picture.main.drawn,
		Sides:     [2]overlay.Picture{p.picture.sides[0].drawn, p.picture.sides[1].drawn},
	}
}

// Seek goes to a time in the recording.
func (v *Inspector) Seek(at time.Duration) { v.playback.transport.seek(at) }
