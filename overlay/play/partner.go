package play

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// partner is the second player at the screen.
type partner struct {
	session  *screen.Session
	seating  controls.Seating
	asked    bool  // for a seat, on behalf of the venue
	welcomed bool  // the players have been told who has which controls
	told     error // the last reason for having no seat that they have been told
}

// Players returns those at the screen, for a game's input function: one, or two while there is a partner. Each has the
// last frame as theirs, which was drawn through a camera. Give each one's input to their own Client.
func (m *Match) Players(env *screen.Env, camera paint.Camera) []controls.Player {
	return m.partner.players(env, m.History.Last(), camera)
}

func (p *partner) players(env *screen.Env, live *core.Frame, camera paint.Camera) []controls.Player {
	whole := controls.Player{
		Frame:    live,
		Camera:   camera,
		Client:   p.session.Client,
		Controls: &env.Controls,
		Covered:  env.UI.Captured(),
	}
	if whole.Frame.Status.Partner == 0 {
		return []controls.Player{whole}
	}
	first, second := p.seating.Split(whole)
	second.Frame = whole.Frame.AsPartner()
	second.Client = whole.Client.Partner()
	return []controls.Player{first, second}
}

func (p *partner) allowed(env *screen.Env) bool {
	return env.Game.Server.Game.AllowPartner && !p.session.Venue.Spectate
}

// present reports whether there is a second player, or one is on their way.
func (p *partner) present() bool {
	status := p.session.Client.Status()
	return status.Partner != 0 || status.PartnerJoining
}

// readKeys reports whether the key, or a second gamepad's button, asks to add or remove the second player. covered says that
// a sheet has the gamepads.
func (p *partner) readKeys(env *screen.Env, covered bool) (toggle bool) {
	if !p.allowed(env) {
		return false
	}
	if env.Pressed(controls.Partner) {
		return true
	}
	if covered || p.present() {
		return false
	}
	if p.seating.SecondStart(&env.Controls) {
		return true
	}
	p.seating.Follow(&env.Controls)
	return false
}

func (p *partner) entry(env *screen.Env, live *core.Frame) Entry {
	label := "Add a second player"
	if p.present() {
		label = "Remove the second player"
	}
	return Entry{Label: label, Note: env.Keys.Labels(controls.Partner), Do: func() { p.toggle(env, live) }}
}

func (p *partner) toggle(env *screen.Env, live *core.Frame) {
	c := p.session.Client
	if p.present() {
		_ = c.Partner().Close() // that closes no socket, so it cannot fail
		env.Toasts.Tell("The second player has left.", nil)
		return
	}
	p.told = nil
	first, _ := live.Player(c.Status().Seat)
	err := c.AddPartner(first.Name, "") // the server tells the two names apart by a number
	if err != nil {
		env.Toasts.Tell("", fmt.Errorf("cannot add a second player: %w", err))
	}
}

// follow tells the players what has become of the second seat.
func (p *partner) follow(env *screen.Env, f *core.Frame) {
	status := &f.Status
	_, onRoster := f.Player(status.Seat)
	if !p.allowed(env) || status.Phase != core.Live || !onRoster {
		return
	}
	if !p.asked && p.session.Venue.Partner && !p.present() {
		p.toggle(env, f)
	}
	p.asked = true
	p.session.Venue.Partner = p.present() // so that both come back after a failure

	if status.PartnerErr != nil && !errors.Is(status.PartnerErr, p.told) {
		p.told = status.PartnerErr
		env.Toasts.Tell("", fmt.Errorf("the second player has no seat: %w", status.PartnerErr))
	}
	who, listed := f.Player(status.Partner)
	if listed && !p.welcomed {
		second := p.players(env, f, paint.Camera{})[1]
		env.Toasts.Tell(fmt.Sprintf("%s has joined, and plays with %s.", who.Name, devicesOf(&second)), nil)
	}
	p.welcomed = listed
}

// devicesOf says what the second player plays with.
func devicesOf(p *controls.Player) string {
	if p.Pad().PluggedIn() {
		return "a gamepad"
	}
	var keys []string
	for _, a := range p.Controls.Keys.Actions() {
		if !a.IsTool() {
			keys = append(keys, p.Labels(a)...)
		}
	}
	if len(keys) == 0 {
		return "a gamepad, once one is plugged in"
	}
	return strings.Join(keys, "  ")
}
