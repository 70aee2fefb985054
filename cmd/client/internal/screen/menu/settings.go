package menu

import "github.com/hindsight/hindsight/cmd/client/internal/screen"

type settingsPage struct {
	page
	sheet screen.SettingsSheet
}

func (p *settingsPage) Update(env *screen.Env) screen.Screen {
	p.begin(env)
	if p.sheet.Update(env) {
		return &menu{}
	}
	return p
}
