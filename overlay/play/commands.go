package play

import (
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/screen"
)

// ReadKeys handles the keys that work the tools and the menu, and a request to close the window. A game that is taking
// text, as for a chat, calls it only if env.Closing is set.
func (m *Match) ReadKeys(env *screen.Env) {
	if m.disputes.watching() && !env.Closing {
		return // the dispute's inspector has the keys
	}
	m.disputes.stopWatching()
	if m.Covered() {
		env.SteerMenus()
	}
	if _, typing := m.sheets.top.(*settingsSheet); typing && !env.Closing {
		return // the sheet takes any key, as text or for an action
	}
	if !m.Overlay.Frozen() && m.partner.readKeys(env, m.Covered()) {
		m.sheets.close()
		m.partner.toggle(env, m.History.Last())
	}
	if m.Attending() {
		m.sheets.open(m.disputes.readKeys(env, m.History.Last()))
	}
	actions := []*controls.Action{controls.Unplug, controls.Freeze, controls.Record}
	if m.freeze.inspector == nil { // the inspector has its own use for these
		actions = append(actions, controls.Help, controls.Overlay, controls.Clip)
	}
	for _, action := range actions {
		if env.Pressed(action) {
			m.do(action)
		}
	}
	_, asking := m.sheets.top.(*leaveSheet)
	if env.Closing && m.friends() > 0 && !asking {
		env.Closing = false
		m.freeze.thaw()
		m.sheets.open(&leaveSheet{quitting: true})
	} else if !m.Overlay.Frozen() && (env.Escaped() || env.Pad.Pressed(controls.PadStart)) {
		m.sheets.escape(env)
	}
}

// do carries out what a function key, or its entry in the menu, asks for.
func (m *Match) do(action *controls.Action) {
	_, helping := m.sheets.top.(helpSheet)
	m.sheets.close()
	switch action {
	case controls.Help:
		if !helping {
			m.sheets.open(helpSheet{})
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
		m.freeze.toggle(m.History)
	}
}
