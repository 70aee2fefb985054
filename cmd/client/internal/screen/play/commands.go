package play

import (
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/screen"
)

// readCommands handles the keys that work the window rather than the player.
func (p *Screen) readCommands(env *screen.Env) {
	if p.sheet != noSheet {
		env.SteerMenus()
	}
	if (p.chat.open || p.sheet == settingsSheet) && !env.Closing {
		return // they take any key
	}
	if p.sheet == noSheet && !p.overlay.Frozen() && p.openChat(env) {
		return
	}
	actions := []*controls.Action{controls.Unplug, controls.Freeze, controls.Record}
	if p.inspection.inspector == nil { // the inspector has its own use for these
		actions = append(actions, controls.Help, controls.Overlay, controls.Clip)
	}
	for _, action := range actions {
		if env.Pressed(action) {
			p.do(env, action)
		}
	}
	if env.Closing && p.friends() > 0 && p.sheet != leaveSheet {
		p.askBeforeClosing(env)
	} else if !p.overlay.Frozen() && (env.Escaped() || env.Pad.Pressed(controls.PadStart)) {
		p.escape()
	}
}

// askBeforeClosing keeps the window open, and asks the host whether to end the match for their friends.
func (p *Screen) askBeforeClosing(env *screen.Env) {
	env.Closing = false
	p.chat.open = false
	p.thaw()
	p.open(leaveSheet)
	p.menu.quitting = true
}

// escape opens the menu, goes back to it from one of its lists, or returns to play.
func (p *Screen) escape() {
	switch p.sheet {
	case noSheet, matchSheet, playersSheet:
		p.open(menuSheet)
	default:
		p.sheet = noSheet
		p.reader.IgnorePad()
	}
}

// do carries out what a function key, or its entry in the menu, asks for.
func (p *Screen) do(env *screen.Env, action *controls.Action) {
	was := p.sheet
	p.sheet = noSheet
	switch action {
	case controls.Help:
		if was != helpSheet {
			p.sheet = helpSheet
		}
	case controls.Overlay:
		p.overlay.Open = !p.overlay.Open
	case controls.Unplug:
		p.session.Link.SetUnplugged(!p.session.Link.Unplugged())
	case controls.Clip:
		p.recorder.saveClip(p.history)
	case controls.Record:
		p.recorder.toggle(p.history.Last())
	case controls.FullScreen:
		env.ToggleFullScreen()
	case controls.Freeze:
		if p.overlay.Frozen() {
			p.thaw()
		} else {
			p.overlay.Freeze(p.history)
		}
	}
}
