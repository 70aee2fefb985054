package menu

import (
	"cmp"

	"github.com/hindsight/hindsight/cmd/client/internal/chooser"
	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/netcode/passwords"
	"github.com/hindsight/hindsight/overlay/screen"
)

// hostForm asks what kind of match to host.
type hostForm struct {
	page
	chooser  *chooser.Chooser
	password string
	fault    string // with the password
}

func newHostForm(env *screen.Env) screen.Screen {
	return &hostForm{chooser: chooser.New(env, prefs.Of(env.Settings).Host)}
}

func (f *hostForm) Update(env *screen.Env) screen.Screen {
	const note = "Friends on this network will see the match under Find games. " +
		"Your system may ask whether to let them through its firewall."
	var start, back bool
	c := f.chooser
	f.begin(env)
	c.Sheet(env, &f.Form, "Host a LAN game", note, 10+faultRows(f.fault), func() {
		c.Rows(&f.Form)
		c.HostRows(&f.Form, true)
		guests := "need the game"
		if c.Web {
			guests = "may join in a browser"
		}
		if f.Step("Guests", guests) != 0 {
			c.Web = !c.Web
		}
		start = f.Secret("Password", &f.password, "none", passwords.MaxLength)
		f.Fault(f.fault)
		start = f.Button("Start") || start
		back = f.Button("Back")
	})
	switch {
	case back || env.Escaped():
		return &menu{}
	case start:
		return f.start(env)
	}
	return f
}

func (f *hostForm) start(env *screen.Env) screen.Screen {
	if err := passwords.Validate(f.password); err != nil {
		f.fault = env.Toasts.Report(err)
		return f
	}
	c := f.chooser
	c.Load() // the map's file may have been mended meanwhile
	if c.Err != nil {
		return f
	}
	prefs.Change(env, func(p *prefs.Prefs) { p.Host = c.Match })
	title := cmp.Or(env.Settings.Name, screen.DefaultName) + "'s game"
	return Join(env, screen.Venue{Hosted: true, Match: c.Match, Password: f.password, Title: title})
}
