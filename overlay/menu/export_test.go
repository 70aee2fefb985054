package menu

import (
	"time"

	"github.com/hindsight/hindsight/overlay/screen"
)

// The tests drive the real window, which imports this package, so they stand outside it.
type Main = mainMenu

func NewFinder(env *screen.Env, b browser, opened time.Time) screen.Screen {
	return &finder{page: New(env, Config{}).page(), browser: b, opened: opened}
}
