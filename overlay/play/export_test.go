package play

import "github.com/hindsight/hindsight/overlay/screen"

// The tests drive the real window, which imports this package, so they stand outside it.

// FreezeAtOnce freezes as a fast machine does, on which the inspector is ready before another frame is drawn.
func (m *Match) FreezeAtOnce(env *screen.Env) {
	m.Overlay.Freeze(m.History)
	m.freeze.makeRecording(env, m.History)
	made := <-m.freeze.made
	m.freeze.made <- made
}
