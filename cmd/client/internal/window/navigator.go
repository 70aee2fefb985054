package window

import (
	"github.com/hindsight/hindsight/cmd/client/internal/lessons"
	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/cmd/client/internal/screen/play"
	"github.com/hindsight/hindsight/cmd/client/internal/viewing"
	"github.com/hindsight/hindsight/overlay/lab"
	"github.com/hindsight/hindsight/overlay/menu"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/viewer"
)

// navigator leads from any screen to any other, so that they need not know each other.
type navigator struct {
	*menu.Menus
	env *screen.Env
}

func (n navigator) Play(s *screen.Session) screen.Screen { return play.New(n.env, s) }

func (n navigator) Watch(which screen.Recordings) (screen.Screen, error) {
	r, err := viewer.Open(n.env.Game.Net, viewing.Config(), which)
	if err != nil {
		return nil, err
	}
	return viewer.New(n.env, r), nil
}

func (n navigator) Lab() screen.Screen { return lab.New(n.env, lessons.Config()) }

// first returns the screen that the command line, or the link, asks for.
func (n navigator) first(o Options) screen.Screen {
	switch {
	case o.Replay != nil:
		return viewer.New(n.env, o.Replay)
	case o.Lab:
		return n.Lab()
	case o.Page != nil:
		return n.Arrive()
	case o.Play || o.Connect != "":
		return n.Join(screen.Venue{
			Address:  o.Connect,
			Password: o.Client.Password,
			Room:     o.Client.Room,
			Spectate: o.Client.Spectate,
			Match:    prefs.Of(o.Settings).Solo,
		})
	}
	return n.Menu()
}
