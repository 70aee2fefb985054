package window

import (
	"github.com/hindsight/hindsight/cmd/client/internal/inspect"
	"github.com/hindsight/hindsight/cmd/client/internal/recording"
	"github.com/hindsight/hindsight/cmd/client/internal/screen"
	"github.com/hindsight/hindsight/cmd/client/internal/screen/labview"
	"github.com/hindsight/hindsight/cmd/client/internal/screen/menu"
	"github.com/hindsight/hindsight/cmd/client/internal/screen/play"
	"github.com/hindsight/hindsight/cmd/client/internal/session"
)

// navigator leads from any screen to any other, so that they need not know each other.
type navigator struct{ env *screen.Env }

func (navigator) Menu() screen.Screen { return menu.New() }

func (n navigator) Failed(f screen.Failure) screen.Screen { return menu.Failed(n.env, f) }

func (n navigator) Replays() screen.Screen { return menu.Replays(n.env) }

func (n navigator) Join(v session.Venue) screen.Screen { return menu.Join(n.env, v) }

func (n navigator) Play(s *session.Session) screen.Screen { return play.New(n.env, s) }

func (n navigator) Watch(r *recording.Recording) screen.Screen { return inspect.NewViewer(n.env, r) }

func (n navigator) Lab() screen.Screen { return labview.New(n.env) }

// first returns the screen that the command line, or the link, asks for.
func (n navigator) first(o Options) screen.Screen {
	switch {
	case o.Replay != nil:
		return n.Watch(o.Replay)
	case o.Lab:
		return n.Lab()
	case o.Page != nil:
		return menu.Arrive(n.env)
	case o.Play || o.Connect != "":
		return n.Join(session.Venue{
			Address:  o.Connect,
			Password: o.Client.Password,
			Room:     o.Client.Room,
			Spectate: o.Client.Spectate,
			Match:    o.Settings.Solo,
		})
	}
	return n.Menu()
}
