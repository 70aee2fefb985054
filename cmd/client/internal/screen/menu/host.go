package menu

import (
	"cmp"

	"github.com/hindsight/hindsight/cmd/client/internal/screen"
	"github.com/hindsight/hindsight/cmd/client/internal/session"
	"github.com/hindsight/hindsight/cmd/client/internal/settings"
	"github.com/hindsight/hindsight/cmd/client/internal/words"
	"github.com/hindsight/hindsight/netcode/passwords"
)

// hostForm asks what kind of match to host.
type hostForm struct {
	page
	chooser  *screen.Chooser
	password string
	fault    string // with the password
}

func newHostForm(env *screen.Env) *hostForm {
	return &hostForm{chooser: screen.NewChooser(env, env.Settings.Host)}
}

func (f *hostForm) Update(env *screen.Env) screen.Screen {
	var start, back bool
	c, note := f.chooser, "Friends on this network will see the match under Find games. Your system may ask whether to let them through its firewall."
	f.begin(env)
	c.Sheet(env, &f.Form, "Host a LAN game", note, 10+min(len(f.fault), 1), func() {
		c.Rows(&f.Form)
		c.HostRows(&f.Form, true)
		if f.Step("Guests", words.Either(c.Web, "may join in a browser", "need the game")) != 0 {
			c.Web = !c.Web
		}
		start = f.Secret("Password", &f.password, "none", passwords.MaxLength)
		f.Fault(f.fault)
		start, back = f.Button("Start") || start, f.Button("Back")
	})
	if back || env.Escaped() {
		return &menu{}
	}
	if !start {
		return f
	}
	if err := passwords.Validate(f.password); err != nil {
		f.fault = env.Toasts.Report(err)
		return f
	}
	if c.Load(); c.Err != nil { // its file may have been mended meanwhile
		return f
	}
	env.Change(func(s *settings.Settings) { s.Host = c.Match })
	return Join(env, session.Venue{Hosted: true, Match: c.Match, Password: f.password, Title: cmp.Or(env.Settings.Name, screen.DefaultName) + "'s game"})
}
