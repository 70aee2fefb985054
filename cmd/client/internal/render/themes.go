package render

import (
	"cmp"
	"math"
	"math/rand/v2"

	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/overlay/paint"
)

// theme is the look of a map. Floors are dark enough for each of the overlay's marks to stand out.
type theme struct {
	floor, other, seam paint.Colour
	top, side, rim     paint.Colour // of walls
	// tile paints one square of the floor, which has been filled.
	tile func(t *theme, c *paint.Canvas, cell paint.Rect, column, row int, dice *rand.Rand)
}

// tileSide is that of a floor's squares, in metres.
const tileSide = 2

var themes = map[string]*theme{
	"foundry": {0x484039ff, 0x51473fff, 0x342d28ff, 0x9c5538ff, 0x57291bff, 0xd98a5bff, plates},
	"sluice":  {0x1c454cff, 0x215159ff, 0x15353bff, 0x6f9496ff, 0x35504fff, 0xb0d2d0ff, pool},
	"temple":  {0x433a54ff, 0x4c425fff, 0x312a40ff, 0xa8935fff, 0x5e4d2cff, 0xe0cd96ff, flagstones},
	"stadium": {0x23532eff, 0x285d34ff, 0x327040ff, 0x8794a1ff, 0x414b57ff, 0xdfe7eeff, turf},
	"rink":    {0x33485fff, 0x384f68ff, 0x4c6783ff, 0xa8495aff, 0x5c2330ff, 0xf0d9ddff, ice},
	"citadel": {0x3b4249ff, 0x454d55ff, 0x2b3137ff, 0x8d938aff, 0x464b47ff, 0xcfd3c4ff, cobbles},
	"canyon":  {0x573f2eff, 0x5e4532ff, 0x453123ff, 0xb0704cff, 0x633522ff, 0xe0a878ff, sand},
}

func themeOf(l *level.Level) *theme { return cmp.Or(themes[l.Theme], themes["foundry"]) }

func plates(t *theme, c *paint.Canvas, cell paint.Rect, _, _ int, dice *rand.Rand) {
	u := cell.W / 40
	c.Fill(cell, 0, t.seam)
	c.Fill(cell.Inset(0.6*u, 0.6*u), u, t.floor.Mix(t.other, dice.Float64()))
	for i := range 4 {
		c.Disc(cell.Centre().Polar(math.Pi/4+float64(i)*math.Pi/2, 22*u), 1.1*u, t.seam)
	}
	if dice.IntN(9) == 0 { // a grate
		for i := -2.0; i <= 2; i++ {
			c.Box(cell.Centre().Add(0, 4*i*u), 22*u, 1.8*u, 0, u, 0, t.seam)
		}
	}
}

func pool(t *theme, c *paint.Canvas, cell paint.Rect, _, _ int, dice *rand.Rand) {
	c.Fill(cell, 0, t.seam)
	for i := range 4 {
		quarter := paint.Around(cell.At(0.25+0.5*float64(i%2), 0.25+0.5*float64(i/2)), 0.475*cell.W, 0.475*cell.H)
		c.Fill(quarter, cell.W/30, t.floor.Mix(t.other, dice.Float64()))
	}
}

func flagstones(t *theme, c *paint.Canvas, cell paint.Rect, column, row int, dice *rand.Rand) {
	c.Fill(cell, 0, t.seam)
	for _, half := range []float64{0.25, 0.75} {
		stone := paint.Around(cell.At(0.5, half), 0.96*cell.W, 0.46*cell.H)
		if (column+row)%2 == 0 {
			stone = paint.Around(cell.At(half, 0.5), 0.46*cell.W, 0.96*cell.H)
		}
		c.Fill(stone, cell.W/14, t.floor.Mix(t.other, dice.Float64()))
	}
	if dice.IntN(5) == 0 {
		c.Glow(cell.At(0.5, 0.5), 0.5*cell.W, 0x4d6b3f90) // moss
	}
}

func turf(t *theme, c *paint.Canvas, cell paint.Rect, column, _ int, dice *rand.Rand) {
	if column%2 == 0 {
		c.Fill(cell, 0, t.other)
	}
	for range 4 {
		blade := cell.At(0.05+0.9*dice.Float64(), 0.1+0.85*dice.Float64())
		c.Line(blade, blade.Polar(-1.3-0.6*dice.Float64(), cell.W/16), cell.W/50, t.seam.Fade(0.7))
	}
}

func ice(t *theme, c *paint.Canvas, cell paint.Rect, _, _ int, dice *rand.Rand) {
	c.Glow(cell.Centre(), 0.5*cell.W, t.other.Fade(dice.Float64()))
	for range 2 {
		mid := cell.At(0.3+0.4*dice.Float64(), 0.3+0.4*dice.Float64())
		angle := 0.9 * dice.NormFloat64()
		c.Line(mid.Polar(angle, -0.28*cell.W), mid.Polar(angle, 0.28*cell.W), cell.W/70, t.seam.Fade(dice.Float64()))
	}
}

func cobbles(t *theme, c *paint.Canvas, cell paint.Rect, _, _ int, dice *rand.Rand) {
	const rows = 3
	c.Fill(cell, 0, t.seam)
	for row := range rows {
		joint := 0.3 + 0.4*dice.Float64()
		y := (float64(row) + 0.5) / rows
		for _, stone := range [...][2]float64{{0, joint}, {joint, 1}} {
			width := (stone[1] - stone[0] - 0.035) * cell.W
			shape := paint.Around(cell.At((stone[0]+stone[1])/2, y), width, 0.9*cell.H/rows)
			c.Fill(shape, cell.W/12, t.floor.Mix(t.other, dice.Float64()))
		}
	}
	if dice.IntN(6) == 0 {
		c.Glow(cell.Centre(), 0.5*cell.W, 0x45663d70) // moss
	}
}

func sand(t *theme, c *paint.Canvas, cell paint.Rect, _, _ int, dice *rand.Rand) {
	somewhere := func() paint.Point { return cell.At(0.2+0.6*dice.Float64(), 0.2+0.6*dice.Float64()) }
	c.Glow(cell.Centre(), 0.5*cell.W, t.other.Fade(dice.Float64()))
	for range 2 { // ripples
		mid := somewhere()
		c.Line(mid.Polar(-0.4, -0.18*cell.W), mid.Polar(-0.4, 0.18*cell.W), cell.W/45, t.seam.Fade(0.6*dice.Float64()))
	}
	switch at := somewhere(); dice.IntN(9) {
	case 0, 1: // a pebble
		c.Disc(at.Add(0, cell.W/60), cell.W/24, t.seam)
		c.Disc(at, cell.W/28, t.other.Mix(t.top, 0.3))
	case 2: // dry grass
		for blade := -2.0; blade <= 2; blade++ {
			c.Line(at, at.Polar(-math.Pi/2+0.4*blade, cell.W/8), cell.W/55, 0x77763cff)
		}
	}
}
