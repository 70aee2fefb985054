package menu

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/invite"
	"github.com/hindsight/hindsight/netcode/passwords"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/settings"
)

// passwordRow is the password's row in each form for joining.
const passwordRow = 1

// namePage asks for a name, the first time that the player is about to meet others.
type namePage struct {
	page
	name string
	then opener
}

// askingName opens a screen, after asking for a name if the player has none yet.
func (m *Menus) askingName(then opener) opener {
	return func() screen.Screen {
		if m.env.Settings.Name != "" {
			return then()
		}
		return &namePage{page: m.page(), then: then}
	}
}

// opener makes a screen.
type opener func() screen.Screen

func (p *namePage) Update(env *screen.Env) screen.Screen {
	var done, back bool
	p.card(env, "What should others call you?", "You can change it later, under Settings.", 480, 3, func() {
		done = p.Text("Name", &p.name, screen.DefaultName, core.MaxNameLength)
		done = p.Button("Continue") || done
		back = p.Button("Back")
	})
	switch {
	case done:
		env.Change(func(s *settings.Settings) { s.Name = cmp.Or(core.CleanName(p.name), screen.DefaultName) })
		return p.then()
	case back || env.Escaped():
		return env.Go.Menu()
	}
	return p
}

// joinForm asks where to play.
type joinForm struct {
	page
	venue  screen.Venue
	locked bool   // the game is known to want a password
	fault  string // with the last try

	refused, addressFault string // the address that was last refused, and why
}

func (m *Menus) joinForm() screen.Screen {
	return &joinForm{page: m.page(), venue: screen.Venue{Address: m.env.Settings.Address}}
}

// askPassword returns the form for a game that is known to want a password.
func (m *Menus) askPassword(v screen.Venue) *joinForm {
	f := &joinForm{page: m.page(), venue: v, locked: true}
	f.Focus = passwordRow
	return f
}

// retryPassword returns the form to try again after a password has not worked. locked says that the server wants one.
func (m *Menus) retryPassword(v screen.Venue, fault string, locked bool) screen.Screen {
	f := m.askPassword(v)
	f.Selected = true
	f.fault = fault
	f.locked = locked
	return f
}

// wrongPassword returns what to say of a password that was refused. A player who gave none has made no mistake.
func wrongPassword(tried string) string {
	if tried == "" {
		return ""
	}
	return "That password is wrong."
}

func (f *joinForm) Update(env *screen.Env) screen.Screen {
	title := "Join by invite or address"
	note := fmt.Sprintf("Paste the invite that the host has sent you. Or type a host name or an IP address, "+
		"with :port unless that is %d.", server.DefaultPort)
	passwordHint := "if the server has one"
	if f.locked {
		title = "This game needs a password"
		note = "Ask its host."
		passwordHint = ""
	}
	joinLabel, otherLabel := "Join", "Only watch"
	if f.venue.Spectate {
		joinLabel, otherLabel = "Watch", "Play instead"
	}
	var join, other, back bool
	in, fault := f.readAddress()
	if in != nil && !f.locked {
		note = describeInvite(in)
	}
	f.card(env, title, note, 560, 6+faultRows(f.fault)+faultRows(fault), func() {
		selected := f.Selected
		f.Selected = selected || in != nil // an invite is one thing, which the next key or paste replaces
		join = f.Text("Invite or address", &f.venue.Address, "hsinvite1… or 192.168.1.20", maxPasted)
		f.Selected = selected && f.Selected
		f.Fault(fault)
		join = f.Secret("Password", &f.venue.Password, passwordHint, passwords.MaxLength) || join
		f.Fault(f.fault)
		join = f.Text("Room", &f.venue.Room, "any with a free seat", core.MaxNameLength) || join
		join = f.Button(joinLabel) || join
		other = f.Button(otherLabel)
		back = f.Button("Back")
	})
	switch {
	case back || env.Escaped():
		return env.Go.Menu()
	case other:
		f.venue.Spectate = !f.venue.Spectate
		return f.join(env)
	case join:
		return f.join(env)
	}
	return f
}

// maxPasted leaves room for the longest invite, and for a few lines of chat around it.
const maxPasted = 1000

// readAddress returns the invite in the field, if there is a sound one, and strips the field of all else. It also returns
// what is wrong with the field.
func (f *joinForm) readAddress() (sound *invite.Invite, fault string) {
	in, err := invite.Parse(f.venue.Address)
	if err == nil {
		f.venue.Address = in.String()
		sound = &in
	}
	switch {
	case f.venue.Address == f.refused:
		fault = f.addressFault
	case err != nil && !errors.Is(err, invite.ErrNone):
		fault = "T" + err.Error()[1:] + "." // each starts with "the invite"
	}
	return sound, fault
}

// describeInvite says whom joining will contact.
func describeInvite(in *invite.Invite) string {
	var ways []string
	for _, addr := range in.Direct {
		ways = append(ways, "at "+addr.String())
	}
	if in.Relay != "" {
		ways = append(ways, "through the relay "+in.Relay)
	}
	room := "a game"
	if in.Room != "" {
		room = "the room " + in.Room
	}
	return fmt.Sprintf("This is an invite to %s %s. Only that host can answer it.", room, strings.Join(ways, ", or "))
}

// refuseInvite returns the form, with the reason why its invite is of no use.
func (m *Menus) refuseInvite(v screen.Venue, why string) screen.Screen {
	return &joinForm{page: m.page(), venue: v, refused: v.Address, addressFault: why}
}

func (f *joinForm) join(env *screen.Env) screen.Screen {
	f.venue.Address = strings.TrimSpace(f.venue.Address)
	if f.venue.Address == "" {
		env.Toasts.Tell("", errors.New("paste an invite or type an address first"))
		return f
	}
	_, err := invite.Parse(f.venue.Address)
	if errors.Is(err, invite.ErrNone) {
		_, _, err = server.SplitAddress(f.venue.Address)
		env.Toasts.Tell("", err)
	}
	if err != nil {
		return f
	}
	env.Change(func(s *settings.Settings) { s.Address = f.venue.Address })
	return env.Go.Join(f.venue)
}
