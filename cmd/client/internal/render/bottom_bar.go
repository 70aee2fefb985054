package render

import (
	"strconv"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
)

// drawBottomBar draws the player's health, a gauge for each weapon and for the dash, their coins, and the key for those.
func drawBottomBar(v *view, bar *art.Bar) {
	me := v.Scene.Me()
	dead := me == nil
	if dead {
		me = &game.Player{DashWait: 1}
	}
	harms := v.Scene.Round.Mode.Harms()
	if harms {
		drawHealth(bar, me)
	}
	for _, weapon := range game.Weapons() {
		wait := 1.0
		if !dead {
			wait = me.Wait(weapon)
		}
		art.OfWeapon(me.InHand(weapon)).Gauge(bar, me, wait)
	}
	bar.Cooldown("DASH", me.DashWait, paint.Violet)
	if !harms {
		return
	}
	coins, known := ownCoins(v)
	if known && bar.Free.W > 40 {
		drawCoin(v.Canvas, bar.Free.CutLeft(16).Centre(), 7)
		v.TextIn(strconv.Itoa(coins), bar.Free.CutLeft(44).Inset(6, 0), paint.Strong(15, paint.Bright))
	}
	if !v.Recorded {
		drawTradeHint(v, bar.Free)
	}
}

// drawHealth draws health and shield. In a narrow window their meter shrinks, to leave room for the other gauges.
func drawHealth(bar *art.Bar, me *game.Player) {
	const shortest, longest = 30, 130
	others := 270 + 130*float64(len(game.Weapons()))
	if me.Held != nil {
		others += 40
	}
	bar.Caption("HEALTH")
	meter := bar.Free.CutLeft(min(max(bar.Free.W-others, shortest), longest)).Inset(0, 13)
	drawHealthMeter(bar, meter, me)
	bar.TextIn(strconv.Itoa(me.Health), bar.Free.CutLeft(48).Inset(8, 0), paint.Strong(15, paint.Bright))
}

// drawHealthMeter draws health in an area, and the shield as a line above it.
func drawHealthMeter(bar *art.Bar, meter paint.Rect, me *game.Player) {
	shield := paint.Rect{X: meter.X, Y: meter.Y - 5, W: meter.W * float64(me.Shield) / game.ShieldPoints, H: 3}
	bar.Meter(meter, float64(me.Health)/game.MaxHealth, healthColour(me.Health))
	bar.Fill(shield, 1.5, paint.Amber)
}

// ownCoins returns the player's coins. A shared round has zero for coins that it withholds, so there zero is not known.
func ownCoins(v *view) (coins int, known bool) {
	coins = v.Scene.Score(v.Scene.Seat).Coins
	return coins, coins > 0 || !v.Recorded
}

// drawTradeHint says what the key for coins would do, if that fits in an area, and lights up when it would work.
func drawTradeHint(v *view, area paint.Rect) {
	trade := input.TradeAtHand(v.Scene)
	key := trade.KeyLabel(v.Keys, false)
	if trade.Possible && trade.Action == input.Claim {
		below := v.At(v.Scene.CacheInReach().At).Add(0, v.Metres(0.6)+11)
		form.KeyCap(v.Canvas, key, below, paint.Middle)
	}
	style := paint.Plain(13, paint.Faint).Aligned(paint.Right)
	if trade.Possible {
		style.Colour = paint.Amber
	}
	if style.Width(trade.Words)+form.KeyCapWidth(key)+6 > area.W {
		return
	}
	right := area.At(1, 0.5)
	right.X -= v.Text(trade.Words, right, style) + 6
	form.KeyCap(v.Canvas, key, right, paint.Right)
}
