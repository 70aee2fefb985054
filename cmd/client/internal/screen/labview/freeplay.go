package labview

import (
	"fmt"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/cmd/client/internal/lab"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
	"github.com/hindsight/hindsight/physics"
)

// steer gives Ada the letter keys and Bo the arrows. The mouse aims and fires for whoever's pane it is in.
func (s *labScreen) steer() {
	devices := s.controls.Input
	for _, p := range lab.Players {
		player := controls.Player{Controls: s.controls, Share: controls.FirstKeys + controls.Share(p)}
		s.lab.Input(p).Move = player.Direction()
	}
	for i := range s.panes {
		arena := &s.panes[i].arena
		p, ok := s.panes[i].from.Player()
		if !ok || !arena.Camera.Area.Holds(devices.Mouse) {
			continue
		}
		me := arena.Scene.Me()
		in := s.lab.Input(p)
		if me != nil && !in.Fire {
			x, y := arena.Camera.ToWorld(devices.Mouse)
			in.Target = physics.Vec{X: x, Y: y}
			in.Aim = in.Target.Sub(me.At).Angle()
			in.Fire = devices.Pressed
		}
	}
	if s.controls.Pressed(input.Dash) {
		s.lab.Input(lab.Ada).Dash = true
	}
	if devices.Take(ebiten.KeyEnter) {
		s.lab.Input(lab.Bo).Dash = true
	}
}

// freeControls is the row for each player's link, and for the gate between them.
func (s *labScreen) freeControls(ui *widget.UI, row paint.Rect) {
	const gate, gap = 130, 16
	width := min((row.W-gate)/2-gap, 410)
	s.linkControls(ui, row.CutLeft(width), lab.Ada)
	s.linkControls(ui, row.CutRight(width), lab.Bo)
	shut := s.lab.GateShut()
	verb := "Shut"
	if shut {
		verb = "Open"
	}
	label := verb + " the gate (" + controls.Label(ebiten.KeyG) + ")"
	if ui.Button(paint.Around(row.Centre(), gate, row.H), label, shut) || ui.Key(ebiten.KeyG) {
		s.lab.SetGate(shut)
	}
}

func (s *labScreen) linkControls(ui *widget.UI, row paint.Rect, p lab.Player) {
	out := s.lab.Unplugged(p)
	verb := "Unplug "
	if out {
		verb = "Replug "
	}
	if ui.Button(row.CutRight(90), verb+p.String(), out) {
		s.lab.SetUnplugged(p, !out)
	}
	row.CutRight(6)
	ms := float64(s.lab.Link(p).RTT.Milliseconds())
	if ui.Slider(row.Inset(2, 0), p.String()+"'s delay", fmt.Sprintf("%.0f ms", ms), &ms, 600, 10) {
		s.lab.SetRTT(p, time.Duration(ms)*time.Millisecond)
	}
}

// freeHints says how to play. In a comparison it offers the techniques, and says how to see what the chosen one does.
func (s *labScreen) freeHints(ui *widget.UI, box paint.Rect, style paint.Style) {
	chosen := slices.Index(lab.Techniques, s.lab.Technique())
	if ui.Key(ebiten.KeyV) {
		if s.lab.Comparing() {
			chosen = (chosen + 1) % len(lab.Techniques)
		}
		s.try(s.lab.Pick(lab.Techniques[chosen]))
	}
	if !s.lab.Comparing() {
		style.Colour = paint.Muted
		text := fmt.Sprintf("Pick a lesson above, or play: %s moves Ada and %s dashes; the arrows move Bo and Enter dashes; a "+
			"click in a player's pane fires. Three hits kill. Freeze at any time to step through what just happened.",
			s.controls.Keys.MoveLabels(), s.controls.Keys.Label(input.Dash))
		centred(ui, text, box, style)
		return
	}
	var names []string
	for _, t := range lab.Techniques {
		names = append(names, t.Name)
	}
	box.CutTop(3)
	row := box.CutTop(26)
	ui.TextIn("Technique (V)", row.CutLeft(96), paint.Plain(12, paint.Muted))
	if ui.Choice(row.CutLeft(620), &chosen, names...) {
		s.try(s.lab.Pick(lab.Techniques[chosen]))
	}
	box.CutTop(4)
	centred(ui, s.lab.Technique().Try, box, style)
}
