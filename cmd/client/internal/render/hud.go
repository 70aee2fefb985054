package render

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/cmd/client/internal/words"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

// The strip lies under the top bar. It holds the messages of play, so that none covers the arena.
const barHeight, stripHeight = 36, 30

// Screen draws the world with the HUD around it, as the player sees them.
func (a *Arena) Screen(c *paint.Canvas, area paint.Rect) {
	top, bottom := area.CutTop(barHeight).Inset(14, 0), paint.Rect{}
	// The bottom bar has what is a player's own, which a spectator is not told.
	if a.frame.Status.Seat != 0 || a.Scene.Seat != 0 && a.Recorded && !a.frame.Status.Spectator {
		bottom = area.CutBottom(barHeight).Inset(14, 0)
	}
	a.Strip = area.CutTop(stripHeight).Inset(8, 0)
	a.Draw(c, area)
	a.drawTopBar(top)
	if bottom.H > 0 {
		a.drawBottomBar(bottom)
	}
	a.pointToAmmo()
	a.drawBanner(area)
	if a.Recorded && !a.Quiet {
		a.recordedTalk().Draw(c, area, a.frame.At, false)
	}
	if alerted := a.drawMessages(a.Strip); alerted {
		a.Strip = top.Inset(-6, 3) // nothing may hide an alert
	}
}

func (a *Arena) drawTopBar(bar paint.Rect) {
	c, s := a.c, &a.Scene
	middle := a.drawClock(bar.Centre())
	left, mode := bar.At(0, 0.5), s.Round.Mode
	if me := s.Score(s.Seat); me.Seat != 0 {
		TeamMark(c, me.Team, left.Add(6, 0), 7, a.Colour(s.Seat))
		standing := cmp.Or(me.Team.String(), fmt.Sprintf("%s of %d", ordinal(me.Place), len(s.Scores)))
		left.X += 20 + c.Text(standing, left.Add(20, 0), paint.Strong(15, paint.Bright)) + 14
		left.X += c.Text(words.Either(mode.Harms(), plural(me.Kills, "kill"), plural(me.Goals, "goal")), left, paint.Plain(15, paint.Bright)) + 18
	}
	c.TextIn(words.Either(s.Round.Number > 0, fmt.Sprintf("Round %d  ·  ", s.Round.Number), "")+netcode.CleanName(s.World.Level.Name),
		paint.Rect{X: left.X, Y: bar.Y, W: bar.Centre().X - middle - 12 - left.X, H: bar.H}, paint.Plain(13, paint.Muted))

	right := bar.At(1, 0.5)
	if s.Seat != 0 || a.frame.Status.Spectator {
		right.X -= a.drawPing(right) + 22
	}
	if !a.Recorded && bar.W > 700 {
		right.X -= c.Text("help", right, paint.Plain(13, paint.Muted).Aligned(paint.Right)) + 6
		right.X -= KeyCap(c, a.Keys.Label(input.Help), right, paint.Right) + 18
	}
	from := bar.Centre().X + middle + 12
	c.TextIn(a.Note, paint.Rect{X: from, Y: bar.Y, W: right.X - from, H: bar.H}, paint.Strong(13, paint.Amber).Aligned(paint.Right))
}

// drawClock draws the time between the teams' scores, and returns half the width of it all.
func (a *Arena) drawClock(at paint.Point) (half float64) {
	round := a.Scene.Round
	clock, style := fmt.Sprintf("%d:%02d", round.Seconds/60, round.Seconds%60), paint.Strong(22, paint.Bright)
	switch {
	case round.Number == 0:
		return 0
	case round.Over:
		clock, style.Size = fmt.Sprintf("Next round in %d", round.Seconds), 16
	case round.Phase == game.WarmUp:
		clock, style.Size = "Warm-up", 16
	case round.Phase == game.GoldenGoal:
		clock, style = "Golden goal "+clock, paint.Strong(16, paint.Amber)
	case round.Seconds <= 10:
		style.Colour = paint.Amber
	}
	if half = a.c.Text(clock, at, style.Aligned(paint.Middle)) / 2; !round.Mode.HasTeams() {
		return half
	}
	for i, team := range []game.Team{game.Orange, game.Blue} {
		side := float64(2*i - 1)
		box := paint.Around(at.Add(side*(half+42), 0), 58, 26)
		a.c.Fill(box, 6, TeamColour(team))
		TeamMark(a.c, team, box.Centre().Add(side*17, 0), 6, paint.Night)
		a.c.Text(strconv.Itoa(round.Score(team)), box.Centre().Add(-side*8, 0), paint.Strong(20, paint.Night).Aligned(paint.Middle))
	}
	return half + 72
}

func (a *Arena) outOfAmmo() bool {
	me := a.Scene.Me()
	return me != nil && me.Ammo == 0 && a.Scene.Round.Mode.Harms() && !a.Recorded && !a.frame.Status.Spectator
}

// pointToAmmo shows a player who has none the way to the nearest.
func (a *Arena) pointToAmmo() {
	if !a.outOfAmmo() {
		return
	}
	eye, nearest, best := a.Scene.Eye, physics.Vec{}, math.Inf(1)
	for i, p := range a.Scene.World.Level.Pickups {
		if !p.Health && a.Scene.Waits[i] == 0 && p.At.Dist(eye) < best {
			nearest, best = p.At, p.At.Dist(eye)
		}
	}
	if way := nearest.Sub(eye).Unit(); !math.IsInf(best, 1) {
		a.c.Clip(a.Camera.Area, func() {
			a.c.Arrow(a.at(eye.Add(way.Scale(1.3))), a.at(eye.Add(way.Scale(2))), 2.5, paint.Cyan)
			a.ripple(nearest, 0.6, 1.6, math.Mod(a.seconds(), 1), paint.Cyan)
		})
	}
}

// drawPing draws the round trip and signal bars leftward from a point, and returns their width.
func (a *Arena) drawPing(right paint.Point) float64 {
	stats := a.frame.Stats
	text, bars, colour := fmt.Sprintf("%d ms", stats.RTT.Round(time.Millisecond).Milliseconds()), 4, paint.Green
	switch loss := max(stats.LossUp, stats.LossDown); {
	case a.frame.Status.Stale:
		text, bars, colour = "offline", 0, paint.Red
	case stats.RTT > 250*time.Millisecond || loss > 0.1:
		bars, colour = 1, paint.Red
	case stats.RTT > 120*time.Millisecond || loss > 0.03:
		bars, colour = 2, paint.Amber
	case stats.RTT > 60*time.Millisecond:
		bars = 3
	}
	if loss := max(stats.LossUp, stats.LossDown); loss > 0.1 && !a.frame.Status.Stale {
		text = fmt.Sprintf("%s, %.0f%% lost", text, 100*loss)
	}
	width := max(a.c.Text(text, right, paint.Plain(13, colour).Aligned(paint.Right))+26, 72)
	for i := range 4 {
		h, ink := 4+3*float64(i), paint.Edge
		if i < bars {
			ink = colour
		}
		a.c.Fill(paint.Rect{X: right.X - width + 5*float64(i), Y: right.Y + 6 - h, W: 3, H: h}, 1, ink)
	}
	return width
}

func (a *Arena) drawBottomBar(bar paint.Rect) {
	c, coins := a.c, a.Scene.Score(a.Scene.Seat).Coins
	me := a.Scene.Me()
	if me == nil {
		me = &game.Player{DashWait: 1, ThrowWait: 1}
	}
	caption := func(text string) { bar.CutLeft(c.TextIn(text, bar, paint.Strong(11, paint.Muted)) + 8) }
	meter := func(area paint.Rect, share float64, colour paint.Colour) {
		c.Fill(area, 3, paint.Raised)
		c.Fill(area.CutLeft(area.W*share), 3, colour)
	}

	wait := func(name string, left float64, colour paint.Colour) {
		caption(name)
		meter(bar.CutLeft(44).Inset(0, 13), 1-left, words.Either(left > 0, paint.Faint, colour))
		bar.CutLeft(18)
	}
	if !a.Scene.Round.Mode.Harms() {
		wait("KICK", me.Reload, paint.Cyan)
		wait("GRENADE", me.ThrowWait, paint.Orange)
		wait("DASH", me.DashWait, paint.Violet)
		return
	}

	caption("HEALTH")
	health := bar.CutLeft(min(130, max(bar.W-530, 30))).Inset(0, 13)
	meter(health, float64(me.Health)/game.MaxHealth, healthColour(me.Health))
	c.Fill(paint.Rect{X: health.X, Y: health.Y - 5, W: health.W * float64(me.Shield) / game.ShieldPoints, H: 3}, 1.5, paint.Bright)
	c.TextIn(strconv.Itoa(me.Health), bar.CutLeft(48).Inset(8, 0), paint.Strong(15, paint.Bright))

	caption("RAIL")
	for i := range game.MaxAmmo {
		colour := paint.Raised
		if i < me.Ammo {
			colour = paint.Cyan.Mix(paint.Edge, 0.8*me.Reload)
		}
		c.Fill(bar.CutLeft(10).Inset(2, 10), 3, colour)
	}
	bar.CutLeft(16)
	wait("GRENADE", me.ThrowWait, paint.Orange)
	wait("DASH", me.DashWait, paint.Violet)
	if bar.W > 40 && (coins > 0 || !a.Recorded) { // a shared round has zero for coins that it withholds
		Coin(c, bar.CutLeft(16).Centre(), 7)
		c.TextIn(strconv.Itoa(coins), bar.CutLeft(44).Inset(6, 0), paint.Strong(15, paint.Bright))
	}

	if !a.Recorded {
		a.drawHints(bar, me, coins)
	}
}

// drawHints names as many of the keys for requests as fit in a bar, and lights those that would work.
func (a *Arena) drawHints(bar paint.Rect, me *game.Player, coins int) {
	c, right := a.c, bar.At(1, 0.5)
	hint := func(key input.Action, text string, usable bool) {
		style := paint.Plain(13, paint.Faint).Aligned(paint.Right)
		if right.X-style.Width(text)-30 < bar.X {
			return
		}
		if usable && me.Health > 0 {
			style.Colour = paint.Amber
		}
		right.X -= c.Text(text, right, style) + 6
		right.X -= KeyCap(c, a.Keys.Label(key), right, paint.Right) + 14
	}
	cache := a.Scene.CacheInReach()
	hint(input.Give, "give", coins > 0 && a.Scene.Neighbour(game.GiveReach) != nil)
	hint(input.Buy, fmt.Sprintf("shield, %d coins", game.ShieldPrice), coins >= game.ShieldPrice && me.Shield < game.ShieldPoints)
	hint(input.Claim, "claim", cache != nil)
	if cache != nil && me.Health > 0 && (cache.Keeper == 0 || cache.Keeper == me.Seat) {
		KeyCap(c, a.Keys.Label(input.Claim), a.at(cache.At).Add(0, a.m(0.6)+11), paint.Middle)
	}
}

// KeyCap draws a key, and returns its width.
func KeyCap(c *paint.Canvas, label string, anchor paint.Point, align paint.Align) float64 {
	style := paint.Strong(11, paint.Bright).Aligned(paint.Middle)
	w := max(style.Width(label)+10, 19)
	box := paint.Around(anchor.Add(w*(1-float64(align))/2, 0), w, 19)
	c.Fill(box, 4, paint.Raised)
	c.Frame(box, 4, 1, paint.Faint)
	c.Text(label, box.Centre(), style)
	return w
}

// Crosshair draws the aiming mark, which shows the rail reloading.
func (a *Arena) Crosshair(c *paint.Canvas, at paint.Point) {
	const radius = 9
	c.Layer()
	colour := paint.Bright
	if me := a.Scene.Me(); me == nil {
		colour = paint.Faint
	} else if me.Ammo == 0 && a.Scene.Round.Mode.Harms() {
		colour = paint.Red
		c.Text("empty", at.Add(0, 24), paint.Strong(11, colour).Aligned(paint.Middle))
	} else if me.Reload > 0 {
		colour = paint.Muted
		c.Arc(at, radius+5, 2, -math.Pi/2, 2*math.Pi*(1-me.Reload), paint.Cyan)
	}
	c.Ring(at, radius+1, 3.5, paint.Night.Fade(0.6))
	c.Ring(at, radius, 1.5, colour)
	c.Disc(at, 1.6, colour)
}

func ordinal(n int) string {
	suffix := "th"
	if n%10 >= 1 && n%10 <= 3 && n/10%10 != 1 {
		suffix = [...]string{"st", "nd", "rd"}[n%10-1]
	}
	return strconv.Itoa(n) + suffix
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
