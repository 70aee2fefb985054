// Package viewer plays a recording of any game, explains its shots, sets it beside others of the same round, and cuts
// clips and GIFs from it. It is the whole of the replay viewer, and of a freeze in a match.
//
// Package shell opens it for a game, which needs this package only to give its own words in a [Config].
package viewer

import (
	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/viewer/internal/recording"
)

// Recording is one or more recordings of a round, ready to be shown. Give it to [New] or [Freeze], or else close it.
type Recording struct {
	lead    *recording.Recording
	config  *Config
	foreign error // why the game cannot draw it, or nil if it can
}

// Open opens the recordings of one round, for the window of a game. It needs no display. Those of another game, or
// of a version that this one cannot draw, are drawn from what they hold alone. An error names the file and the cause.
func Open(game *core.Game, config Config, which screen.Recordings) (*Recording, error) {
	open := func() (*recording.Recording, error) { return recording.Open(which.Paths...) }
	if len(which.Files) > 0 {
		open = func() (*recording.Recording, error) { return recording.Read(which.Files...) }
	}
	lead, err := open()
	if err != nil {
		return nil, err
	}
	lead.Start = weblink.Link{Round: which.Round, At: which.At, Shot: which.Shot}
	return prepare(game, config, lead), nil
}

// FromFrames makes a recording in memory of what a client of meta's game drew, for [Freeze]. It takes some tenths of a
// second, so call it off the frame loop.
func FromFrames(meta replay.Meta, config Config, frames []*core.Frame) (*Recording, error) {
	lead, err := recording.FromFrames(meta, frames)
	if err != nil {
		return nil, err
	}
	return prepare(meta.Game, config, lead), nil
}

// prepare finds out how a recording is to be drawn.
func prepare(game *core.Game, config Config, lead *recording.Recording) *Recording {
	model, err := config.model(game, lead.Info())
	if err != nil {
		lead.KeepAsRecorded()
		model = glanceAt(lead.Recording)
		config = Config{}
	}
	lead.Model = model
	return &Recording{lead: lead, config: config.withDefaults(), foreign: err}
}

// Close closes the files.
func (r *Recording) Close() { r.lead.Close() }

// Viewer is the screen that plays recordings from files.
type Viewer struct{ *Inspector }

// New returns the viewer of a recording, which it will close.
func New(env *screen.Env, r *Recording) *Viewer {
	env.Client.Log.Info("watching", "file", r.lead.Path, "round_id", r.lead.Info().RoundID)
	return &Viewer{watch(env, r)}
}

// Update implements screen.Screen.
func (v *Viewer) Update(env *screen.Env) screen.Screen {
	if leave := v.Inspector.Update(env); leave {
		return env.Go.Replays()
	}
	return v
}
