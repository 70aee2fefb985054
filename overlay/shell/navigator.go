package shell

import (
	"cmp"

	"github.com/hindsight/hindsight/overlay/lab"
	"github.com/hindsight/hindsight/overlay/menu"
	"github.com/hindsight/hindsight/overlay/play"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/viewer"
)

// navigator leads from any screen to any other, so that they need not know each other.
type navigator struct {
	*menu.Menus
	env  *screen.Env
	game *Game
}

func (n navigator) Play(s *screen.Session) screen.Screen {
	config := play.Config{Viewer: n.game.Viewer, SettingsRows: n.game.Menu.SettingsRows, Help: n.game.Menu.Help}
	if n.game.Play != nil {
		return n.game.Play(n.env, s, config)
	}
	return play.New(n.env, s, config)
}

func (n navigator) Watch(which screen.Recordings) (screen.Screen, error) {
	r, err := viewer.Open(n.game.Server.Game, n.game.Viewer, which)
	if err != nil {
		return nil, err
	}
	return viewer.New(n.env, r), nil
}

func (n navigator) Lab() screen.Screen { return lab.New(n.env, n.game.Lab) }

// first returns the screen that the command line, or the link, asks for.
func (n navigator) first(o Options) screen.Screen {
	switch {
	case o.Replay != nil:
		return viewer.New(n.env, o.Replay)
	case o.Lab:
		return n.Lab()
	case o.Page != nil:
		return n.Arrive()
	case o.Play || o.Connect != "" || o.hosts():
		return n.Join(n.venue(o))
	}
	return n.Menu()
}

// venue returns where the command line asks to play.
func (n navigator) venue(o Options) screen.Venue {
	v := screen.Venue{Address: o.Connect, Password: o.Client.Password, Room: o.Client.Room, Spectate: o.Client.Spectate}
	if o.hosts() {
		v.Hosted = true
		v.Listen = o.Listen
		v.Title = cmp.Or(o.Settings.Name, screen.DefaultName) + "'s game"
	}
	if o.Web != nil {
		v.Web = true
		v.PageAt = *o.Web
	}
	if o.Connect == "" && n.game.LastMatch != nil {
		v.Match = n.game.LastMatch(o.Settings, v.Hosted)
	}
	return v
}
