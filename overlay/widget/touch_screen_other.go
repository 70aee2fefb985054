//go:build !js

package widget

// wheelNotch is what Ebitengine reports for one notch of the wheel.
const wheelNotch = 1

func (s *touchScreen) read(in *Input, _ Keyboard, scale float64) { s.readEngine(in, scale) }
