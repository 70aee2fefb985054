package typeset

import (
	"image"
	"image/color"
	"strconv"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/paint/internal/surface"
)

// tally is a screen that counts sprites, and notes the area that they cover.
type tally struct {
	surface.Screen
	sprites int
	covered image.Rectangle
}

func (t *tally) DrawImage(img *ebiten.Image, op *ebiten.DrawImageOptions) {
	x, y := op.GeoM.Apply(0, 0)
	t.sprites++
	t.covered = t.covered.Union(img.Bounds().Add(image.Pt(int(x), int(y))))
}

func tallyOf(text string) tally {
	var screen tally
	dst := surface.Surface{Screen: &screen, Area: image.Rect(0, 0, 800, 600)}
	Draw(&dst, text, false, Pen{X: 31, Y: 57, Size: 15, Colour: color.White})
	return screen
}

func TestTextThatStaysBecomesOneSpriteInTheSamePlace(t *testing.T) {
	regularFont().strips = newSprites[stripKey]()
	first := tallyOf("judged by Ålfrid")
	var last tally
	for range usesForStrip {
		last = tallyOf("judged by Ålfrid")
	}
	if first.sprites != 14 || last.sprites != 1 || last.covered != first.covered {
		t.Errorf("%d sprites over %v became %d over %v, want 14 and then 1 over the same area", first.sprites, first.covered, last.sprites, last.covered)
	}
}

func TestANumberThatKeepsChangingGetsNoStrip(t *testing.T) {
	for i := range 3 * usesForStrip {
		got := tallyOf(strconv.Itoa(100 + i)).sprites
		if got != 3 {
			t.Fatalf("%d is drawn with %d sprites, want one for each digit", 100+i, got)
		}
	}
}
