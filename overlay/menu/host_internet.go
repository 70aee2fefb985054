package menu

import (
	"errors"
	"strings"

	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/invite"
	"github.com/hindsight/hindsight/netcode/passwords"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/settings"
)

// Whom a hosted match is open to, in the order in which the form offers them.
const (
	toThisNetwork = iota
	toTheInternet
	toTheRelay
)

var audienceNames = []string{toThisNetwork: "this network", toTheInternet: "the internet", toTheRelay: "a relay's guests"}

// internetChoice is the part of the host's form on the internet. It always starts at this network, so that no port is opened
// out of habit.
type internetChoice struct {
	audience int
	relay    host.Relay
	fault    string
}

func (c *internetChoice) rowCount() int {
	if c.audience == toThisNetwork {
		return 1
	}
	return 3 + faultRows(c.fault)
}

// rows reports whether Enter was pressed in a field.
func (c *internetChoice) rows(f *form.Form) (start bool) {
	shown := c.audience // rowCount has been asked already
	f.Pick("Open to", &c.audience, audienceNames...)
	if shown == toThisNetwork {
		c.fault = ""
		return false
	}
	hint := "optional: its address"
	if shown == toTheRelay {
		hint = "its address"
	}
	start = f.Text("Relay", &c.relay.Address, hint, invite.MaxRelay)
	start = f.Secret("Relay's password", &c.relay.Password, "from whoever runs it", passwords.MaxLength) || start
	f.Fault(c.fault)
	return start
}

// note says what starting will do.
func (c *internetChoice) note(password string) string {
	var note string
	switch c.audience {
	case toThisNetwork:
		return "Friends on this network will see the match under Find games. " +
			"Your system may ask whether to let them through its firewall."
	case toTheInternet:
		note = "The game will ask your router to forward its port until the match ends, and give you an invite to send. " +
			"A relay helps where that fails."
	default:
		note = "Friends will come through the relay, with an invite that you send them. Your router is asked for nothing."
	}
	if password == "" {
		note += " Without a password, anyone who gets the invite or finds your address can join."
	}
	return note
}

// choose puts the choice into a venue, and remembers the relay's address. It reports false if something is wrong.
func (c *internetChoice) choose(env *screen.Env, v *screen.Venue) bool {
	v.MapPort = c.audience == toTheInternet
	v.Relay = nil
	if c.audience == toThisNetwork {
		return true
	}
	c.relay.Address = strings.TrimSpace(c.relay.Address)
	if err := c.check(); err != nil {
		c.fault = env.Toasts.Report(err)
		return false
	}
	if c.relay.Address != "" {
		v.Relay = new(c.relay)
	}
	env.Change(func(s *settings.Settings) { s.Relay = c.relay.Address })
	return true
}

func (c *internetChoice) check() error {
	switch {
	case c.relay.Address == "" && c.audience == toTheRelay:
		return errors.New("type the relay's address")
	case c.relay.Address == "":
		return nil
	}
	if err := host.CheckRelay(c.relay.Address); err != nil {
		return err
	}
	if passwords.Normalize(c.relay.Password) == "" {
		return errors.New("type the relay's password, which is not saved")
	}
	return passwords.Validate(c.relay.Password)
}
