package play

import (
	"fmt"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

const spectatorBarHeight = 44

// showSpectatorBar says whom a spectator follows, and has buttons that a finger can press too.
func (s *Screen) showSpectatorBar(env *screen.Env, bar paint.Rect) {
	ui, frame := &env.UI, s.History.Last()
	bar = bar.Inset(14, 0)
	button := func(label string) bool {
		return ui.Button(bar.CutRight(124).Inset(4, 6), label, false) && s.Attending()
	}
	if button("Menu") {
		s.OpenMenu()
		ui.Input.Pressed = false
	}
	if !env.OnPhone() && button("Join the match") {
		s.Rejoin(env)
	}
	nextKey := s.Attending() && (ui.Key(ebiten.KeySpace) || env.Pad.Pressed(controls.PadRB))
	if button("Next player") || nextKey {
		s.followed = seatAfter(frame.Players, s.followed)
	}

	title := "Watching"
	if who, seated := frame.Player(s.followed); seated {
		title = "Following " + who.Name
	}
	bar.CutLeft(ui.TextIn(title, bar, paint.Strong(15, paint.Bright)) + 12)
	delay := "live"
	if frame.Status.Delay > 0 {
		delay = fmt.Sprintf("%.0f s behind", frame.Status.Delay.Seconds())
	}
	ui.TextIn(delay, bar, paint.Plain(13, paint.Amber))
}

// seatAfter goes round the players, with zero between the last and the first.
func seatAfter(players []core.Player, seat schema.Seat) schema.Seat {
	next := slices.IndexFunc(players, func(p core.Player) bool { return p.Seat == seat }) + 1
	if next == len(players) {
		return 0
	}
	return players[next].Seat
}
