package inspect

import (
	"github.com/hindsight/hindsight/cmd/client/internal/recording"
	"github.com/hindsight/hindsight/overlay/screen"
)

// Viewer is the screen that plays recordings from files.
type Viewer struct{ *Inspector }

// NewViewer returns the viewer of a recording and of those that were opened with it. It will close them.
func NewViewer(env *screen.Env, r *recording.Recording) *Viewer {
	env.Client.Log.Info("watching", "file", r.Path, "round_id", r.Info().RoundID)
	return &Viewer{watch(env, r)}
}

// Update implements screen.Screen.
func (v *Viewer) Update(env *screen.Env) screen.Screen {
	if leave := v.Inspector.Update(env); leave {
		return env.Go.Replays()
	}
	return v
}
