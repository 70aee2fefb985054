package play

// The tests drive the real window, which imports this package, so they stand outside it.

// FreezeAtOnce freezes as a fast machine does, on which the inspector is ready before another frame is drawn.
func (m *Match) FreezeAtOnce() {
	m.Overlay.Freeze(m.History)
	m.startInspection()
	made := <-m.inspection.made
	m.inspection.made <- made
}
