package menus

import (
	"github.com/hindsight/hindsight/cmd/client/internal/chooser"
	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/cmd/client/internal/tutorial"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/menu"
	"github.com/hindsight/hindsight/overlay/screen"
)

// choice is the arena's [menu.Chooser]. It puts a prefs.Match into the venue.
type choice struct {
	*chooser.Chooser
	hosted bool
}

func newChoice(env *screen.Env, v *screen.Venue) menu.Chooser {
	saved := prefs.Of(env.Settings)
	if !v.Hosted {
		return &choice{Chooser: chooser.New(env, saved.Solo)}
	}
	v.Web = saved.Host.Web
	return &choice{Chooser: chooser.New(env, saved.Host), hosted: true}
}

func (c *choice) RowCount() int {
	if c.hosted {
		return 8
	}
	return 3
}

func (c *choice) Rows(f *form.Form) {
	c.Chooser.Rows(f)
	if c.hosted {
		c.HostRows(f, true)
	}
}

func (c *choice) Choose(env *screen.Env, v *screen.Venue) bool {
	c.Load() // the map's file may have been mended meanwhile
	if c.Err != nil {
		return false
	}
	if c.hosted {
		c.Web = v.Web
		prefs.Change(env, func(p *prefs.Prefs) { p.Host = c.Match })
	} else if c.Match != prefs.Of(env.Settings).Solo {
		prefs.Change(env, func(p *prefs.Prefs) { p.Solo = c.Match })
	}
	v.Match = c.Match
	if !c.hosted && prefs.Of(env.Settings).Newcomer {
		v.Match = tutorial.Match{} // which leads on to the match that was chosen
	}
	return true
}
