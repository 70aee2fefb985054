package play

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/cmd/client/internal/screen"
	"github.com/hindsight/hindsight/cmd/client/internal/toast"
	"github.com/hindsight/hindsight/cmd/client/internal/words"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/paint"
)

// sendInput gives the netcode this frame's input. That answers the picture on the screen, which is the last frame's.
func (p *Screen) sendInput(env *screen.Env, now time.Time, playing bool) {
	in := p.reader.Idle()
	if playing && len(p.history) > 0 {
		var asked input.Requests
		in, asked = p.reader.Read(&env.Controls, input.Picture{Scene: &p.arena.Scene, Camera: p.arena.Camera, Covered: env.UI.Captured()}, now)
		p.sendRequests(asked, env.Toasts)
	}
	if playing && p.live.Round.Phase == game.WarmUp && env.Pressed(input.Ready) {
		p.toggleReady(env.Toasts)
	}
	if playing && p.live.Round.Phase == game.WarmUp && p.live.Round.Mode.HasTeams() && env.Pressed(input.Side) {
		p.submit(netcode.Request{Kind: game.RequestSide}, env.Toasts)
	}
	p.aim = in.Aim
	p.session.Client.SetInput(now, in.Pack())
}

// sendRequests sends what the player asks for even when it looks hopeless: the server decides, and says why not.
func (p *Screen) sendRequests(asked input.Requests, toasts *toast.Queue) {
	if !p.live.Round.Mode.Harms() {
		return // there are no coins
	}
	send := func(kind uint8, target int32) { p.submit(netcode.Request{Kind: kind, Target: target}, toasts) }
	if asked.Claim {
		var cache int32
		if c := p.live.CacheInReach(); c != nil {
			cache = int32(c.ID)
		}
		send(game.RequestClaim, cache)
	}
	if asked.Buy {
		send(game.RequestBuy, 0)
	}
	if asked.Give {
		var neighbour int32
		if other := p.live.Neighbour(game.GiveReach); other != nil {
			neighbour = int32(other.Seat)
		}
		send(game.RequestGive, neighbour)
	}
}

// submit sends a request, or tells the player why it cannot.
func (p *Screen) submit(r netcode.Request, toasts *toast.Queue) {
	_, err := p.session.Client.Submit(r)
	if err != nil {
		toasts.Tell("Not sent: "+err.Error()+".", nil)
	}
}

func (p *Screen) toggleReady(toasts *toast.Queue) {
	p.submit(netcode.Request{Kind: game.RequestReady, Target: words.Either[int32](p.live.Score(p.live.Seat).Ready, 0, 1)}, toasts)
}

// vote takes a choice of the next round: by its digit, by a click, or by the gamepad's left and right.
func (p *Screen) vote(env *screen.Env, choices []paint.Rect) {
	had := p.live.Score(p.live.Seat).Vote
	for i, box := range choices {
		stepped := slices.Contains(env.Pad.MenuKeys(), ebiten.KeyArrowRight) && i == had%len(choices) ||
			slices.Contains(env.Pad.MenuKeys(), ebiten.KeyArrowLeft) && i == (max(had, 1)+len(choices)-2)%len(choices)
		if env.UI.Clicked(box) || env.UI.Key(ebiten.KeyDigit1+ebiten.Key(i), ebiten.KeyNumpad1+ebiten.Key(i)) || stepped {
			p.submit(netcode.Request{Kind: game.RequestVote, Target: int32(i + 1)}, env.Toasts)
		}
	}
}
