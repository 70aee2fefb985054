package shell

import (
	"cmp"

	"github.com/hindsight/hindsight/internal/tab"
	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode/core"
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
	config.Follow = n.game.Follow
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
	if p := n.env.Page; p != nil {
		p.Watched = which.Files
		if which.Round == "" { // no link leads to the player's own files, so a reload asks for them
			p.Visit(tab.FileScreen, weblink.Link{Rounds: true})
		}
	}
	return viewer.New(n.env, r), nil
}

func (n navigator) Lab() screen.Screen {
	if n.env.Page != nil {
		n.env.Page.Visit(tab.LabScreen, weblink.Link{Lab: true})
	}
	return lab.New(n.env, n.game.Lab)
}

// first returns the screen that the command line, or the link, asks for.
func (n navigator) first(o Options) screen.Screen {
	switch {
	case o.Replay != nil:
		return viewer.New(n.env, o.Replay)
	case o.Lab:
		return n.Lab()
	case o.Page != nil:
		o.Client.Log.Info("arrived", "link", o.Page.Link.On(o.Page.Address()))
		n.env.Settings.Name = cmp.Or(core.CleanName(o.Page.Kept(tab.KeptName)), o.Settings.Name)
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
