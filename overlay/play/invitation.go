package play

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/discovery"
	"github.com/hindsight/hindsight/netcode/invite"
	"github.com/hindsight/hindsight/netcode/server"
	"github.com/hindsight/hindsight/netcode/textfile"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/screen"
)

// invitation knows how others can join the match: by an address, by an invite, or by the link to a page.
type invitation struct {
	session    *screen.Session
	address    string // to tell friends; empty unless the player hosts
	lastInvite string // of this process's server, as last seen
}

// welcomeHost tells a host how friends join, and returns the sheet that says more, or nil.
func (i *invitation) welcomeHost(env *screen.Env) sheet {
	listening := i.session.Server.Addr()
	i.address = discovery.Addresses(listening)[0].String()
	if i.onInternet() {
		return &internetSheet{}
	}
	switch {
	case listening.Addr().IsLoopback():
		env.Toasts.Tell(fmt.Sprintf("Another window can join %s.", i.address), nil)
	case listening.Port() < server.DefaultPort || listening.Port() > discovery.LastPort:
		env.Toasts.Tell(fmt.Sprintf("Friends can join %s.", i.address), nil)
	default:
		env.Toasts.Tell(fmt.Sprintf("Friends can choose Find games, or join %s.", i.address), nil)
	}
	if i.session.Paged() {
		return &inviteSheet{}
	}
	return nil
}

// onInternet reports whether this process hosts the match for the internet.
func (i *invitation) onInternet() bool {
	return i.session.Server != nil && len(i.session.Server.Reach().Ways) > 0
}

// line returns the host's invite, or the one that a guest came by with their room in it, or "".
func (i *invitation) line(env *screen.Env, live *core.Frame) string {
	if i.session.Server != nil {
		return i.session.Server.Invite()
	}
	in, err := invite.Parse(i.session.Venue.Address)
	if err != nil || in.Check(env.Now) != nil {
		return ""
	}
	in.Room = live.Status.Room
	return in.String()
}

// reachNote returns the server's summary, to follow other words.
func (i *invitation) reachNote() string {
	summary := i.session.Server.Reach().Summary
	return strings.ToLower(summary[:1]) + summary[1:]
}

// warnOfChange tells a host when the invite that they have copied leads the wrong way.
func (i *invitation) warnOfChange(env *screen.Env) {
	if !i.onInternet() || i.session.Server.Invite() == i.lastInvite {
		return
	}
	old, err := invite.Parse(i.lastInvite)
	i.lastInvite = i.session.Server.Invite()
	now, _ := invite.Parse(i.lastInvite) // the server's own is sound
	old.Expires = now.Expires
	if err == nil && old.String() != now.String() {
		env.Toasts.Tell("The ways to this match have changed. Copy the invite again for new guests.", nil)
	}
}

// copyInvite puts an invite on the clipboard or, where there is none, in a file.
func copyInvite(env *screen.Env, line string) {
	path := filepath.Join(env.Data, "invite.txt")
	inPage := env.Page != nil
	env.Toasts.Background(func() (string, error) {
		err := form.Copy(line)
		if err == nil || inPage {
			return "Copied the invite. Paste it to your friends.", err
		}
		if notSaved := textfile.Replace(path, []byte(line+"\n")); notSaved != nil {
			return "", fmt.Errorf("the invite can be neither copied nor saved: %w", errors.Join(err, notSaved))
		}
		return "There is no clipboard to copy to, so the invite is in " + path, nil
	})
}

// pages returns the links at which browsers can join this match, with no query. One through a relay comes first.
func (i *invitation) pages(env *screen.Env) (links []string) {
	if i.session.Socket != nil {
		return []string{weblink.Link{Invite: env.Page.Link.Invite}.On(env.Page.Address())}
	}
	if i.session.Server != nil && i.session.Server.InviteLink() != "" {
		links = append(links, i.session.Server.InviteLink())
	}
	if i.session.Paged() {
		links = append(links, withoutLoopback(i.session.Server.Links())...)
	}
	return links
}

// entries returns the menu's rows on inviting others.
func (i *invitation) entries(env *screen.Env, live *core.Frame, over *sheets) (entries []Entry) {
	if line := i.line(env, live); line != "" {
		entries = append(entries, Entry{Label: "Copy invite", Do: func() { copyInvite(env, line) }})
	}
	if i.onInternet() {
		entries = append(entries, Entry{Label: "Internet", Note: i.reachNote(), Do: func() { over.open(&internetSheet{}) }})
	}
	if len(i.pages(env)) > 0 {
		entries = append(entries, Entry{Label: "Invite guests", Note: "link and QR code", Do: func() { over.open(&inviteSheet{}) }})
	}
	return entries
}

// hudNote says in a few words where the player hosts. It is empty for a guest.
func (i *invitation) hudNote() string {
	switch {
	case !i.session.Venue.Hosted:
		return ""
	case i.onInternet():
		return "Internet: " + i.reachNote()
	}
	return "Hosting at " + i.address
}

// menuNote tells a host at which addresses friends can join. It is empty for a guest.
func (i *invitation) menuNote() string {
	if !i.session.Venue.Hosted {
		return ""
	}
	listening := i.session.Server.Addr()
	if listening.Addr().IsLoopback() {
		return "Only this computer can join, at " + i.address + ". For friends, leave and choose Host a game."
	}
	var addresses []string
	for _, addr := range discovery.Addresses(listening) {
		addresses = append(addresses, addr.String())
	}
	return "Friends on this network can join at " + strings.Join(withoutLoopback(addresses), " or ") + "."
}

// withoutLoopback drops the last of a server's addresses, which is loopback, unless there is no other.
func withoutLoopback(addresses []string) []string {
	if len(addresses) > 1 {
		return addresses[:len(addresses)-1]
	}
	return addresses
}
