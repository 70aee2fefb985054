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

// This file is the second player at the screen.

// partner follows their coming and going.
type partner struct {
	seating  controls.Seating
	asked    bool  // for a seat, on behalf of the venue
	welcomed bool  // the players have been told who has which controls
	told     error // the last reason for having no seat that they have been told
}

// Players returns those at the screen, for a game's input function: one, or two while there is a partner. Each has the
// last frame as theirs, which was drawn through a camera. Give each one's input to their own Client.
func (m *Match) Players(env *screen.Env, camera paint.Camera) []controls.Player {
	whole := controls.Player{
		Frame:    m.History.Last(),
		Camera:   camera,
		Client:   m.Session.Client,
		Controls: &env.Controls,
		Covered:  env.UI.Captured(),
	}
	if whole.Frame.Status.Partner == 0 {
		return []controls.Player{whole}
	}
	first, second := m.partner.seating.Split(whole)
	second.Frame = whole.Frame.AsPartner()
	second.Client = whole.Client.Partner()
	return []controls.Player{first, second}
}

func (m *Match) mayHavePartner(env *screen.Env) bool {
	return env.Game.Server.Game.AllowPartner && !m.Session.Venue.Spectate
}

// hasPartner reports whether there is a second player, or one is on their way.
func (m *Match) hasPartner() bool {
	status := m.Session.Client.Status()
	return status.Partner != 0 || status.PartnerJoining
}

// readPartnerKeys handles the key, and the second gamepad's button, that add a player.
func (m *Match) readPartnerKeys(env *screen.Env) {
	if !m.mayHavePartner(env) || m.Overlay.Frozen() {
		return
	}
	alone := !m.hasPartner()
	switch {
	case env.Pressed(controls.Partner) || alone && !m.Covered() && m.partner.seating.SecondStart(&env.Controls):
		m.sheet = nil
		m.togglePartner(env)
	case alone && !m.Covered():
		m.partner.seating.Follow(&env.Controls)
	}
}

func (m *Match) partnerEntry(env *screen.Env) Entry {
	label := "Add a second player"
	if m.hasPartner() {
		label = "Remove the second player"
	}
	return Entry{Label: label, Note: env.Keys.Labels(controls.Partner), Do: func() { m.togglePartner(env) }}
}

func (m *Match) togglePartner(env *screen.Env) {
	c := m.Session.Client
	if m.hasPartner() {
		_ = c.Partner().Close() // that closes no socket, so it cannot fail
		env.Toasts.Tell("The second player has left.", nil)
		return
	}
	m.partner.told = nil
	first, _ := m.History.Last().Player(c.Status().Seat)
	err := c.AddPartner(first.Name, "") // the server tells the two names apart by a number
	if err != nil {
		env.Toasts.Tell("", fmt.Errorf("cannot add a second player: %w", err))
	}
}

// followPartner tells the players what has become of the second seat.
func (m *Match) followPartner(env *screen.Env, f *core.Frame) {
	p, status := &m.partner, &f.Status
	_, onRoster := f.Player(status.Seat)
	if !m.mayHavePartner(env) || status.Phase != core.Live || !onRoster {
		return
	}
	if !p.asked && m.Session.Venue.Partner && !m.hasPartner() {
		m.togglePartner(env)
	}
	p.asked = true
	m.Session.Venue.Partner = m.hasPartner() // so that both come back after a failure

	if status.PartnerErr != nil && !errors.Is(status.PartnerErr, p.told) {
		p.told = status.PartnerErr
		env.Toasts.Tell("", fmt.Errorf("the second player has no seat: %w", status.PartnerErr))
	}
	who, listed := f.Player(status.Partner)
	if listed && !p.welcomed {
		second := m.Players(env, paint.Camera{})[1]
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
