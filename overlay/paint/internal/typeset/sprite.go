package typeset

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// sprite is a rendered glyph or word.
type sprite struct {
	image  *ebiten.Image // nil if it leaves no mark
	corner image.Point   // from the pen
}

// spritePixels is the limit of a cache of sprites.
const spritePixels = 4 << 20

// newSprites returns a cache of sprites, whose cost is in pixels.
func newSprites[K comparable]() cache[K, sprite] {
	return cache[K, sprite]{limit: spritePixels, discard: sprite.discard}
}

func (s sprite) discard() {
	if s.image != nil {
		s.image.Deallocate()
	}
}

func (s sprite) cost() int {
	const least = 256
	if s.image == nil {
		return least
	}
	return least + s.image.Bounds().Dx()*s.image.Bounds().Dy()
}

// untinted returns the opacity of an ink alone, for a glyph that has colours of its own.
func untinted(ink ebiten.ColorScale) (opacity ebiten.ColorScale) {
	opacity.ScaleAlpha(ink.A())
	return opacity
}
