package prefs

import (
	"fmt"

	"github.com/hindsight/hindsight/cmd/client/internal/sound"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/screen"
)

// Rows returns the arena's rows of the settings sheet.
func Rows() []func(*screen.Env, *form.Form) {
	return []func(*screen.Env, *form.Form){colourRow, volumeRow, musicRow, shakeRow}
}

func volumeRow(env *screen.Env, f *form.Form) {
	volume := Of(env.Settings).Volume
	text := fmt.Sprintf("%d%%", volume)
	if sound.Speaker != nil && sound.Speaker.Err() != nil {
		text += " (no device)"
	}
	if by := f.Step("Volume", text); by != 0 {
		Change(env, func(p *Prefs) { p.Volume = min(max(volume+10*by, 0), 100) })
	}
}

func musicRow(env *screen.Env, f *form.Form) {
	volume := Of(env.Settings).Music
	by := f.Step("Music", fmt.Sprintf("%d%%", volume))
	if by != 0 {
		Change(env, func(p *Prefs) { p.Music = min(max(volume+10*by, 0), 100) })
	}
}

func shakeRow(env *screen.Env, f *form.Form) {
	shake := Of(env.Settings).Shake
	if f.Switch("Screen shake", shake) {
		Change(env, func(p *Prefs) { p.Shake = !shake })
	}
}
