package play

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// podium is what the screen remembers of an evening's end.
type podium struct {
	clips    map[uint64]match.MomentClip
	selected int // the place of the moment that the gamepad is on, from 0
}

func (p *podium) watchable(id uint64) bool {
	_, found := p.clips[id]
	return found
}

// collectMoments takes the clips of the best moments, if they have arrived.
func (p *Screen) collectMoments() {
	clips := match.TakeMoments(p.Session.Client)
	if clips != nil {
		p.podium = podium{clips: clips}
	}
}

// showPodium draws it, and plays a moment that is chosen: by its digit, by a click, or by the gamepad's left, right and A.
func (p *Screen) showPodium(env *screen.Env, area paint.Rect) {
	choice := render.MomentChoice{Watchable: p.podium.watchable}
	if env.ByPad {
		choice.Selected = p.podium.selected + 1
	}
	buttons := p.arena.Podium(&env.UI.Canvas, area, choice)
	if p.chat.open || len(buttons) == 0 {
		return
	}
	for _, key := range env.Pad.MenuKeys() {
		if slices.Contains([]ebiten.Key{ebiten.KeyArrowRight, ebiten.KeyArrowDown}, key) {
			p.podium.selected = (p.podium.selected + 1) % len(buttons)
		} else if slices.Contains([]ebiten.Key{ebiten.KeyArrowLeft, ebiten.KeyArrowUp}, key) {
			p.podium.selected = (p.podium.selected + len(buttons) - 1) % len(buttons)
		}
	}
	if p.rerun.justSkipped { // the press that ended one moment starts no other
		return
	}
	for i, b := range buttons {
		typed := env.UI.Key(ebiten.KeyDigit1+ebiten.Key(i), ebiten.KeyNumpad1+ebiten.Key(i))
		pressed := i == p.podium.selected && env.Pad.Pressed(controls.PadA)
		if p.podium.watchable(b.ID) && (env.UI.Clicked(b.Box) || typed || pressed) {
			p.rerun.playMoment(b.Moment, p.podium.clips[b.ID], p.History.Last())
		}
	}
}
