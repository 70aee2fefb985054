package paint

import (
	"image"
	"math/rand/v2"
	"testing"
)

func TestTheBackdropIsDrawnOnceWhereverItCanShow(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	screen := image.Rect(0, 0, 800, 600)
	anywhere := func() Rect {
		return Rect{float64(dice.IntN(800) - 200), float64(dice.IntN(600) - 200), float64(dice.IntN(700)), float64(dice.IntN(500))}
	}
	var c Canvas
	saved := 0
	for range 50 {
		c.Reset(800, 600, 1)
		var solid []Rect
		for range 12 {
			clip, r := anywhere(), anywhere()
			switch dice.IntN(3) {
			case 0:
				c.Clip(clip, func() { c.Fill(r, 0, Panel) })
				solid = append(solid, r.Intersect(clip))
			case 1:
				c.Fill(r, 0, Panel.Fade(0.99))
			case 2:
				c.Fill(r, 100, Panel)
			}
		}
		pieces := c.uncovered(screen)
		for range 500 {
			pixel := image.Pt(dice.IntN(800), dice.IntN(600))
			times, hidden := 0, false
			for _, piece := range pieces {
				if pixel.In(piece) {
					times++
				}
			}
			for _, r := range solid {
				hidden = hidden || r.Holds(Pt(float64(pixel.X), float64(pixel.Y)))
			}
			if times > 1 || times == 0 && !hidden {
				t.Fatalf("the backdrop is drawn %d times at %v, want once", times, pixel)
			}
			saved += 1 - times
		}
	}
	if saved == 0 {
		t.Error("the backdrop is drawn under every opaque panel")
	}
}

func TestTextLiesAboveAPanelThatFollowsItInTheLayer(t *testing.T) {
	var c Canvas
	c.Reset(800, 600, 1)
	c.Text("above", Pt(10, 10), Plain(14, Bright))
	c.Fill(c.Bounds(), 0, Panel)
	c.Layer()
	if len(c.layers) != 2 || c.layers[0].labels != 0 || c.layers[1].labels != 1 {
		t.Errorf("the layers are %+v, want the panel's and then the text's", c.layers)
	}
}
