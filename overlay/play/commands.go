package play

import (
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/screen"
)

// ReadKeys handles the keys that work the tools and the menu, and a request to close the window. A game that is taking
// text, as for a chat, calls it only if env.Closing is set.
func (m *Match) ReadKeys(env *screen.Env) {
	if m.watchingDispute() && !env.Closing {
		return // its inspector has the keys
	}
	m.closeDispute()
	if m.Covered() {
		env.SteerMenus()
	}
	if _, typing := m.sheet.(*settingsSheet); typing && !env.Closing {
		return // it takes any key
	}
	m.readPartnerKeys(env)
	m.readDisputeKeys(env)
	actions := []*controls.Action{controls.Unplug, controls.Freeze, controls.Record}
	if m.inspection.inspector == nil { // the inspector has its own use for these
		actions = append(actions, controls.Help, controls.Overlay, controls.Clip)
	}
	for _, action := range actions {
		if env.Pressed(action) {
			m.do(action)
		}
	}
	_, asking := m.sheet.(*leaveSheet)
	if env.Closing && m.friends() > 0 && !asking {
		env.Closing = false
		m.thaw()
		m.sheet = &leaveSheet{quitting: true}
	} else if !m.Overlay.Frozen() && (env.Escaped() || env.Pad.Pressed(controls.PadStart)) {
		m.escape(env)
	}
}

// escape opens the menu, goes back to it from one of its lists, or returns to play.
func (m *Match) escape(env *screen.Env) {
	switch sheet := m.sheet.(type) {
	case nil:
		m.sheet = &menuSheet{}
	case ownSheet, *peopleSheet:
		m.OpenMenu()
	case *menuSheet:
		m.Resume(env)
		if sheet.front != nil {
			m.sheet = sheet.front
		}
	default:
		m.Resume(env)
	}
}

// do carries out what a function key, or its entry in the menu, asks for.
func (m *Match) do(action *controls.Action) {
	_, helping := m.sheet.(helpSheet)
	m.sheet = nil
	m.menuBehind = nil
	switch action {
	case controls.Help:
		if !helping {
			m.sheet = helpSheet{}
		}
	case controls.Overlay:
		m.Overlay.Open = !m.Overlay.Open
	case controls.Unplug:
		m.Session.Link.SetUnplugged(!m.Session.Link.Unplugged())
	case controls.Clip:
		m.recorder.saveClip(m.History)
	case controls.Record:
		m.recorder.toggle(m.History.Last())
	case controls.Freeze:
		if m.Overlay.Frozen() {
			m.thaw()
		} else {
			m.Overlay.Freeze(m.History)
		}
	}
}
