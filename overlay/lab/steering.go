package lab

import (
	"cmp"
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
)

// steer reads both players' controls. Ada has the first key of each action and Bo the second. The mouse, and the key of an
// action that has only one, serve Bo while the mouse is on his screen.
func (s *labScreen) steer() {
	devices := s.env.Input
	mouse := devices.Mouse
	for _, p := range players {
		seen, pointed := s.paneOf(p, mouse)
		if seen.frame == nil {
			return // nothing has been drawn yet
		}
		c := s.controlsOf(p)
		if _, onBos := s.paneOf(Bo, mouse); onBos {
			c.LoneKeys = controls.SecondKeys
		}
		c.Client = s.stage.runs[0].sides[p].client
		c.Camera = seen.camera
		c.Covered = !pointed
		c.Frame = s.stage.Screens[p].Last()
		if pointed {
			c.Frame = seen.frame
			s.pointers[p] = mouse
		}
		// A player whose screen the mouse has left goes on pointing where it last was.
		devices.Mouse = cmp.Or(s.pointers[p], seen.camera.Area.Centre())
		input := s.readInput(p, &c)
		devices.Mouse = mouse
		s.stage.SetInput(p, input)
		s.stage.mirrorRequests(p)
	}
}

func (s *labScreen) controlsOf(p Player) controls.Player {
	return controls.Player{Controls: &s.env.Controls, Share: controls.FirstKeys + controls.Share(p)}
}

func (s *labScreen) readInput(p Player, c *controls.Player) schema.Input {
	switch {
	case s.config.Input != nil:
		return s.config.Input(p, c)
	case s.env.Game.Input != nil:
		return s.env.Game.Input(c)
	}
	return schema.Input{}
}

// paneOf returns the pane of a player's that the mouse is on, or else their first. In a comparison Bo has none, and gets
// the first of all.
func (s *labScreen) paneOf(p Player, mouse paint.Point) (seen *pane, pointed bool) {
	seen = &s.panes[0]
	for i := range slices.Backward(s.panes[:]) {
		each := &s.panes[i]
		if each.from != viewpoint(p) {
			continue
		}
		if each.camera.Area.Holds(mouse) {
			return each, true
		}
		seen = each
	}
	return seen, false
}
