package screen

import (
	"fmt"

	"github.com/hindsight/hindsight/cmd/client/internal/form"
	"github.com/hindsight/hindsight/cmd/client/internal/settings"
	"github.com/hindsight/hindsight/netcode"
)

// DefaultName is that of a player who has given none.
const DefaultName = "Player"

// SettingsSheet changes the settings, in the menu or in a match. Each is saved at once.
type SettingsSheet struct {
	form     form.Form
	name     *string // as it is being typed
	keys     *keysSheet
	textSize int
}

// Update shows the sheet, and reports whether the player is done.
func (s *SettingsSheet) Update(env *Env) (done bool) {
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
	Sheet(env, f, "Settings", "", 520, 8, func() {
		s.nameRow(env)
		volumeRow(env, f)
		if switchRow(f, "Full screen", env.Settings.FullScreen) {
			env.ToggleFullScreen()
		}
		delayRow(env, f)
		if f.Button("Keys") {
			s.keys = &keysSheet{}
		}
		s.textSizeRow(env)
		shake := env.Settings.Shake
		if switchRow(f, "Screen shake", shake) {
			env.Change(func(all *settings.Settings) { all.Shake = !shake })
		}
		done = f.Button("Back")
	})
	done = done || env.Escaped()
	if done && s.textSize != env.Settings.TextSize {
		env.Change(func(all *settings.Settings) { all.TextSize = s.textSize })
	}
	return done
}

func (s *SettingsSheet) nameRow(env *Env) {
	s.form.Text("Name", s.name, DefaultName, netcode.MaxNameLength)
	name := netcode.CleanName(*s.name)
	if name != env.Settings.Name {
		env.Change(func(all *settings.Settings) { all.Name = name })
	}
}

// textSizeRow chooses a size that holds once the sheet is left. Any sooner, the rows would move under the pointer.
func (s *SettingsSheet) textSizeRow(env *Env) {
	text := fmt.Sprintf("%d%%", s.textSize)
	if s.textSize != env.Settings.TextSize {
		text += ", once you go back"
	}
	by := s.form.Step("Text size", text)
	s.textSize = min(max(s.textSize+25*by, 100), settings.MaxTextSize)
}

// switchRow shows a setting that is on or off, and reports whether the player wants it changed.
func switchRow(f *form.Form, label string, on bool) bool {
	text := "off"
	if on {
		text = "on"
	}
	return f.Step(label, text) != 0
}

func volumeRow(env *Env, f *form.Form) {
	text := fmt.Sprintf("%d%%", env.Settings.Volume)
	if env.Sound != nil && env.Sound.Err() != nil {
		text += " (no device)"
	}
	if by := f.Step("Volume", text); by != 0 {
		volume := min(max(env.Settings.Volume+10*by, 0), 100)
		env.Change(func(s *settings.Settings) { s.Volume = volume })
	}
}

func delayRow(env *Env, f *form.Form) {
	text := "adapts to the link"
	if env.Settings.Delay > 0 {
		text = fmt.Sprintf("fixed at %d ms", env.Settings.Delay)
	}
	if by := f.Step("Interpolation delay", text); by != 0 {
		ms := min(max(env.Settings.Delay+25*by, 0), settings.MaxDelay)
		env.Change(func(s *settings.Settings) { s.Delay = ms })
	}
}
