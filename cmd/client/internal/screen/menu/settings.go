package menu

import (
	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	stock "github.com/hindsight/hindsight/overlay/menu"
	"github.com/hindsight/hindsight/overlay/screen"
)

type settingsPage struct {
	page
	sheet stock.SettingsSheet
}

func (p *settingsPage) Update(env *screen.Env) screen.Screen {
	p.begin(env)
	p.sheet.Own = prefs.Rows()
	if p.sheet.Update(env) {
		return &menu{}
	}
	return p
}
