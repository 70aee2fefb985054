package menu

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/hindsight/hindsight/cmd/client/internal/form"
	"github.com/hindsight/hindsight/cmd/client/internal/screen"
	"github.com/hindsight/hindsight/cmd/client/internal/session"
	"github.com/hindsight/hindsight/cmd/client/internal/settings"
	"github.com/hindsight/hindsight/cmd/client/internal/words"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/passwords"
)

// passwordRow is that of a form for joining.
const passwordRow = 1

// namePage asks for a name, the first time that the player is about to meet others.
type namePage struct {
	page
	name string
	then func() screen.Screen
}

// named returns the next screen, after asking for a name if there is none yet.
func named(env *screen.Env, then func() screen.Screen) screen.Screen {
	if env.Settings.Name != "" {
		return then()
	}
	return &namePage{then: then}
}

func (p *namePage) Update(env *screen.Env) screen.Screen {
	var done, back bool
	p.card(env, "What should others call you?", "You can change it later, under Settings.", 480, 3, func() {
		done = p.Text("Name", &p.name, screen.DefaultName, netcode.MaxNameLength)
		done, back = p.Button("Continue") || done, p.Button("Back")
	})
	switch {
	case done:
		env.Change(func(s *settings.Settings) { s.Name = cmp.Or(netcode.CleanName(p.name), screen.DefaultName) })
		return p.then()
	case back || env.Escaped():
		return &menu{}
	}
	return p
}

// joinForm asks where to play.
type joinForm struct {
	page
	venue  session.Venue
	locked bool
	fault  string // with the last try
}

// askPassword returns the form for a game that is known to want one.
func askPassword(v session.Venue) *joinForm {
	return &joinForm{venue: v, locked: true, page: page{Form: form.Form{Focus: passwordRow}}}
}

func (f *joinForm) Update(env *screen.Env) screen.Screen {
	var join, watch, back bool
	note := fmt.Sprintf("A host name or an IP address, with :port unless that is %d. The host's screen shows it.", netcode.DefaultPort)
	f.card(env, words.Either(f.locked, "This game needs a password", "Join by address"), words.Either(f.locked, "Ask its host.", note), 560, 6+min(len(f.fault), 1), func() {
		join = f.Text("Address", &f.venue.Address, "192.168.1.20", 260)
		join = f.Secret("Password", &f.venue.Password, words.Either(f.locked, "", "if the server has one"), passwords.MaxLength) || join
		f.Fault(f.fault)
		join = f.Text("Room", &f.venue.Room, "any with a free seat", netcode.MaxNameLength) || join
		join, watch, back = f.Button(words.Either(f.venue.Spectate, "Watch", "Join")) || join, f.Button(words.Either(f.venue.Spectate, "Play instead", "Only watch")), f.Button("Back")
	})
	if back || env.Escaped() {
		return &menu{}
	}
	if !join && !watch {
		return f
	}
	f.venue.Spectate = f.venue.Spectate != watch
	f.venue.Address = strings.TrimSpace(f.venue.Address)
	if _, _, err := netcode.SplitAddress(f.venue.Address); err != nil || f.venue.Address == "" {
		env.Toasts.Tell("", cmp.Or(err, errors.New("type the address first")))
		return f
	}
	env.Change(func(s *settings.Settings) { s.Address = f.venue.Address })
	return Join(env, f.venue)
}
