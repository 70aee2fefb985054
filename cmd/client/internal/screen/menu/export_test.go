package menu

import (
	"time"

	"github.com/hindsight/hindsight/overlay/screen"
)

// The tests drive the real window, which imports this package, so they stand outside it.
type Main = menu

func NewFinder(b browser, opened time.Time) screen.Screen { return &finder{browser: b, opened: opened} }
