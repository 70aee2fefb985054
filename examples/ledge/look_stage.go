package main

import (
	"math"

	"github.com/hindsight/hindsight/examples/ledge/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/physics"
)

const (
	stone    paint.Colour = 0x2a2848ff
	paving   paint.Colour = 0x56527dff
	moss     paint.Colour = 0x7fc796ff
	wood     paint.Colour = 0xb9804fff
	darkWood paint.Colour = 0x6e4633ff
	hemp     paint.Colour = 0xe3c999ff
)

// drawStage draws what never moves.
func drawStage(p *overlay.Picture) {
	world := pen{picture: p}
	for _, l := range game.Platforms {
		for _, x := range []float64{l.Left + 0.7, l.Right - 0.7} {
			world.box(x, l.Top/2-0.1, 0.14, l.Top, 0, stone.Fade(0.45))
		}
	}
	for _, l := range game.Platforms {
		middle := physics.Vec{X: (l.Left + l.Right) / 2, Y: l.Top - game.PlankThickness/2}
		drawPlank(pen{picture: p, origin: middle}, l.Right-l.Left)
	}
	for _, tower := range game.Towers {
		drawTower(world, tower)
	}
	world.peak(game.Pivot.X, game.Pivot.Y-game.TowerHeight, 3, game.TowerHeight, stone.Mix(mist, 0.4))
	for _, side := range []float64{-1, 1} {
		world.box(game.LiftX+side*(game.LiftWidth/2-0.3), game.LiftTop/2-5, 0.1, game.LiftTop+12, 0, paving.Fade(0.8))
	}
	world.box(game.LiftX, game.LiftTop+1, game.LiftWidth-0.2, 0.2, 0.1, paving)
	for i, hook := range game.Hooks {
		drawBalloon(pen{picture: p, origin: hook}, []paint.Colour{0xc9566bff, 0x4f9aa8ff}[i%2])
	}
}

func drawTower(world pen, tower game.Ledge) {
	middle := (tower.Left + tower.Right) / 2
	world.box(middle, tower.Top-game.TowerHeight/2, tower.Right-tower.Left, game.TowerHeight, 0, stone)
	for x := tower.Left + game.TileWidth/2; x < tower.Right; x += game.TileWidth {
		shade := paving.Mix(stone, 0.3*scatter(int(x)))
		world.box(x, tower.Top-game.TileHeight/2, game.TileWidth-0.05, game.TileHeight, 0.06, shade)
		world.box(x+scatter(int(x)+9)-0.5, tower.Top-0.14, 0.5, 0.26, 0.12, moss)
		world.box(x+0.3, tower.Top-1.2-0.3*scatter(int(x)+30), 0.7, 0.26, 0.05, stone.Mix(paving, 0.25))
	}
	world.box(middle, tower.Top-0.07, tower.Right-tower.Left, 0.14, 0.05, moss)
	for _, x := range []float64{middle - 2.4, middle, middle + 2.4} {
		world.glow(x, tower.Top-2.3, 1.1, paint.Amber.Fade(0.2))
		world.box(x, tower.Top-2.3, 0.45, 0.9, 0.22, paint.Amber.Mix(horizon, 0.4))
	}
}

func drawPlank(p pen, width float64) {
	p.box(0, 0, width, game.PlankThickness, 0.08, darkWood)
	p.box(0, game.PlankThickness/4, width, game.PlankThickness/2, 0.06, wood)
	for _, x := range []float64{0.25 - width/2, width/2 - 0.25} {
		p.disc(x, 0, 0.05, hemp)
	}
}

// drawBalloon draws what a rope hangs from.
func drawBalloon(p pen, colour paint.Colour) {
	p.line(-0.2, 0.2, -0.6, 1, 0.03, hemp)
	p.line(0.2, 0.2, 0.6, 1, 0.03, hemp)
	p.disc(0, 1.6, 1, colour)
	p.box(0, 1.6, 0.7, 2, 0.35, colour.Mix(sun, 0.55))
	p.box(0, 0.12, 0.55, 0.35, 0.08, darkWood)
}

// drawProps draws what moves, other than the fighters.
func drawProps(p *overlay.Picture) {
	items := p.Frame().Items
	if len(items) == 0 {
		drawPropsAtRest(p)
		return
	}
	penOf := func(thing game.Thing) pen { return pen{picture: p, origin: thing.At(), angle: thing.Angle()} }
	for _, lift := range game.Lifts.Drawn(items) {
		drawLift(penOf(lift))
	}
	for _, seesaw := range game.Seesaws.Drawn(items) {
		drawSeesaw(penOf(seesaw))
	}
	for _, crate := range game.Crates.Drawn(items) {
		drawCrate(penOf(crate))
	}
	for it, handle := range game.Handles.Drawn(items) {
		slot, _ := game.Handles.Slot(it.ID)
		drawRope(penOf(handle), game.Hooks[slot])
	}
	for _, heart := range game.Hearts.Drawn(items) {
		if heart.Wait == 0 {
			bob := physics.Vec{Y: 0.12 * math.Sin(3*seconds(p))}
			drawHeart(pen{picture: p, origin: heart.At().Add(bob), angle: math.Pi / 4})
		}
	}
}

// drawPropsAtRest furnishes a picture that has no entities, such as the one behind the menus.
func drawPropsAtRest(p *overlay.Picture) {
	drawLift(pen{picture: p, origin: physics.Vec{X: game.LiftX, Y: game.LiftTop / 2}})
	drawSeesaw(pen{picture: p, origin: physics.Vec{Y: -game.PlankThickness / 2}})
	for _, hook := range game.Hooks {
		drawRope(pen{picture: p, origin: hook.Sub(physics.Vec{Y: game.RopeLength})}, hook)
	}
}

func drawLift(deck pen) {
	deck.box(0, -0.3, 0.9, 0.4, 0.12, paving)
	deck.box(0, -0.62, 0.2+1.5*math.Abs(math.Cos(14*seconds(deck.picture))), 0.09, 0.04, hemp)
	drawPlank(deck, game.LiftWidth)
}

func drawSeesaw(plank pen) {
	plank.peak(0, 0, 1.4, game.Pivot.Y+game.PlankThickness, darkWood)
	drawPlank(plank, game.SeesawWidth)
	pen{picture: plank.picture, origin: game.Pivot}.disc(0, 0, 0.12, hemp)
}

func drawRope(handle pen, hook physics.Vec) {
	handle.picture.LineAt(netcode.Point(hook), netcode.Point(handle.origin), 0.07, hemp)
	handle.glow(0, 0, 0.8, paint.Amber.Fade(0.3))
	handle.ring(0, -0.1, 0.26, 0.09, paint.Amber)
}

func drawCrate(p pen) {
	const inner = game.CrateSize/2 - 0.14
	p.box(0, 0, game.CrateSize, game.CrateSize, 0.06, wood)
	p.box(0, 0, 2*inner, 2*inner, 0, darkWood)
	p.line(-inner, -inner, inner, inner, 0.13, wood)
	p.line(-inner, inner, inner, -inner, 0.13, wood)
}

// drawHeart takes a pen that is turned by an eighth of a turn.
func drawHeart(p pen) {
	p.glow(0, 0, 1.3, paint.Red.Fade(0.5))
	p.box(0, 0, 0.5, 0.5, 0.04, paint.Red)
	p.disc(0.25, 0, 0.25, paint.Red)
	p.disc(0, 0.25, 0.25, paint.Red)
}
