package play

import (
	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/cmd/client/internal/screen"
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
	actions := []input.Action{input.Unplug, input.Freeze, input.Record}
	if p.inspection.inspector == nil { // the inspector has its own use for these
		actions = append(actions, input.Help, input.Overlay, input.Clip)
	}
	for _, action := range actions {
		if env.Pressed(action) {
			p.do(env, action)
		}
	}
	if env.Closing && p.friends() > 0 && p.sheet != leaveSheet {
		p.askBeforeClosing(env)
	} else if !p.overlay.Frozen() && (env.Escaped() || env.Pad.Pressed(input.PadStart)) {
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
func (p *Screen) do(env *screen.Env, action input.Action) {
	was := p.sheet
	p.sheet = noSheet
	switch action {
	case input.Help:
		if was != helpSheet {
			p.sheet = helpSheet
		}
	case input.Overlay:
		p.overlay.Open = !p.overlay.Open
	case input.Unplug:
		p.session.Link.SetUnplugged(!p.session.Link.Unplugged())
	case input.Clip:
		p.recorder.saveClip(p.history)
	case input.Record:
		p.recorder.toggle(p.history.Last())
	case input.FullScreen:
		env.ToggleFullScreen()
	case input.Freeze:
		if p.overlay.Frozen() {
			p.thaw()
		} else {
			p.overlay.Freeze(p.history)
		}
	}
}
