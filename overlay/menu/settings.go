package menu

import (
	"fmt"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/settings"
)

// SettingsSheet changes the settings, in the menu or in a match. Each is saved at once.
type SettingsSheet struct {
	// Own has a function for each row of the game's own settings.
	Own []func(*screen.Env, *form.Form)

	form     form.Form
	name     *string // as it is being typed
	keys     *keysSheet
	textSize int
}

// Update shows the sheet, and reports whether the player is done.
func (s *SettingsSheet) Update(env *screen.Env) (done bool) {
	if s.keys != nil {
		if s.keys.update(env) {
			s.keys = nil
		}
		return false
	}
	if s.name == nil {
		s.name = new(env.Settings.Name)
		s.textSize = env.Settings.TextSize
	}
	f := &s.form
	screen.Sheet(env, f, "Settings", "", 520, 7+len(s.Own), func() {
		s.nameRow(env)
		for _, row := range s.Own {
			row(env, f)
		}
		if f.Switch("Full screen", env.Settings.FullScreen) {
			env.ToggleFullScreen()
		}
		delayRow(env, f)
		if f.Button("Keys") {
			s.keys = &keysSheet{}
		}
		s.textSizeRow(env)
		sendScreenRow(env, f)
		done = f.Button("Back")
	})
	done = done || env.Escaped()
	if done && s.textSize != env.Settings.TextSize {
		env.Change(func(all *settings.Settings) { all.TextSize = s.textSize })
	}
	return done
}

func (s *SettingsSheet) nameRow(env *screen.Env) {
	s.form.Text("Name", s.name, screen.DefaultName, core.MaxNameLength)
	name := core.CleanName(*s.name)
	if name != env.Settings.Name {
		env.Change(func(all *settings.Settings) { all.Name = name })
	}
}

// textSizeRow chooses a size that holds once the sheet is left. Any sooner, the rows would move under the pointer.
func (s *SettingsSheet) textSizeRow(env *screen.Env) {
	text := fmt.Sprintf("%d%%", s.textSize)
	if s.textSize != env.Settings.TextSize {
		text += ", once you go back"
	}
	by := s.form.Step("Text size", text)
	s.textSize = min(max(s.textSize+25*by, 100), settings.MaxTextSize)
}

func delayRow(env *screen.Env, f *form.Form) {
	text := "adapts to the link"
	if env.Settings.Delay > 0 {
		text = fmt.Sprintf("fixed at %d ms", env.Settings.Delay)
	}
	if by := f.Step("Interpolation delay", text); by != 0 {
		ms := min(max(env.Settings.Delay+25*by, 0), settings.MaxDelay)
		env.Change(func(s *settings.Settings) { s.Delay = ms })
	}
}

// sendScreenRow changes whether the player's screen is sent when a moment that they were in is disputed.
func sendScreenRow(env *screen.Env, f *form.Form) {
	text, next := "ask me", settings.Yes
	switch env.Settings.SendScreen {
	case settings.Yes:
		text, next = "send it", settings.No
	case settings.No:
		text = "keep it to myself"
	}
	if f.Step("Screen in disputes", text) != 0 {
		env.Change(func(s *settings.Settings) { s.SendScreen = next })
	}
}

// settingsPage is the sheet as a screen of its own.
type settingsPage struct {
	page
	sheet SettingsSheet
}

func (m *Menus) settingsPage() screen.Screen {
	return &settingsPage{page: m.page(), sheet: SettingsSheet{Own: m.config.SettingsRows}}
}

func (p *settingsPage) Update(env *screen.Env) screen.Screen {
	p.begin(env)
	if p.sheet.Update(env) {
		return env.Go.Menu()
	}
	return p
}
