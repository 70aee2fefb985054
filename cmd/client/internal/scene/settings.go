package scene

import (
	"fmt"
	"slices"

	"github.com/hindsight/hindsight/cmd/client/internal/form"
	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/cmd/client/internal/settings"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/widget"
)

// settingsPage changes the settings, each of which is saved at once.
type settingsPage struct {
	page
	name string // as it is being typed
}

func newSettingsPage(a *app) *settingsPage { return &settingsPage{name: a.Settings.Name} }

func (p *settingsPage) update(a *app) screen {
	var keys, back bool
	p.card(a, "Settings", "", 520, 6, func() {
		p.Text("Name", &p.name, defaultName, netcode.MaxNameLength)
		if netcode.CleanName(p.name) != a.Settings.Name {
			a.change(func(s *settings.Settings) { s.Name = netcode.CleanName(p.name) })
		}
		volumeRow(a, &p.Form)
		if p.Step("Full screen", either(a.Settings.FullScreen, "on", "off")) != 0 {
			a.toggleFullScreen()
		}
		delay := "adapts to the link"
		if a.Settings.Delay > 0 {
			delay = fmt.Sprintf("fixed at %d ms", a.Settings.Delay)
		}
		if by := p.Step("Interpolation delay", delay); by != 0 {
			ms := min(max(a.Settings.Delay+25*by, 0), settings.MaxDelay)
			a.change(func(s *settings.Settings) { s.Delay = ms })
		}
		keys, back = p.Button("Keys"), p.Button("Back")
	})
	var next screen = p
	if keys {
		next = &keysPage{}
	} else if back || a.escaped() {
		next = &menu{}
	}
	return next
}

func volumeRow(a *app, f *form.Form) {
	text := fmt.Sprintf("%d%%", a.Settings.Volume)
	if a.sound != nil && a.sound.Err() != nil {
		text += " (no device)"
	}
	if by := f.Step("Volume", text); by != 0 {
		volume := min(max(a.Settings.Volume+10*by, 0), 100)
		a.change(func(s *settings.Settings) { s.Volume = volume })
	}
}

// keysPage changes which key does what.
type keysPage struct {
	page
	waiting bool // for the key of the action that has the focus
}

func (p *keysPage) update(a *app) screen {
	ui := &a.ui
	save := func() { a.change(func(s *settings.Settings) { s.Keys = a.keys.Names() }) }
	waiting := p.waiting
	if waiting {
		if i := slices.IndexFunc(ui.Input.Keys, input.Bindable); i >= 0 {
			a.keys.Bind(input.Action(p.Focus), ui.Input.Keys[i])
			save()
		}
		p.waiting = len(ui.Input.Keys) == 0 && !ui.Input.Pressed && !a.pad.Pressed(input.PadB)
	}
	p.begin(a)
	if waiting {
		ui.Input = widget.NoInput() // this frame's keys are spoken for
	}
	var back bool
	note := "Choose an action, then press its new key. An action that had that key gets the old one. The list scrolls."
	sheet(a, &p.Form, "Keys", note, 520, int(input.NumActions)+2, func() {
		for action := range input.NumActions {
			keys := a.keys.Labels(action)
			if p.waiting && int(action) == p.Focus {
				keys = "press a key, or Esc to keep it"
			}
			p.waiting = p.Command(action.Title(), keys) || p.waiting
		}
		if p.Button("Restore the usual keys") {
			a.keys = input.Keys{}
			save()
		}
		back = p.Button("Back")
	})
	if back || a.escaped() {
		return newSettingsPage(a)
	}
	return p
}
