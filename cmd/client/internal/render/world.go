package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/colorm"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
)

// world draws the map and all that is on it, in layers from the floor up.
type world struct {
	ground  ground
	shadows shadows
	tags    nameTags
	grey    *ebiten.Image
}

func (w *world) draw(v *view) {
	pen, scene := &v.Pen, v.Scene
	v.Clip(v.Camera.Area, func() {
		w.ground.draw(v.Canvas, v.Camera, scene.World.Level)
		drawMarks(v)
		mode := art.OfMode(scene.Round.Mode)
		if mode.Ground != nil {
			mode.Ground(pen)
		}
		drawFixtures(pen)
		drawProps(pen)
		if scene.Round.Fog && scene.Seat != 0 && !scene.Round.Over {
			w.shadows.draw(v.Canvas, v.Camera, scene)
		}
		drawGates(pen)
		eachPlayer(pen, drawBody)
		eachPlayer(pen, drawHeldWeapon)
		drawProjectiles(pen)
		drawEffects(v)
		if mode.Pieces != nil {
			mode.Pieces(pen)
		}
		w.tags.draw(pen)
		if v.Frame.Status.Stale {
			v.Direct(w.greyOut)
		}
	})
}

func drawProjectiles(p *art.Pen) {
	for i := range p.Scene.Projectiles {
		projectile := &p.Scene.Projectiles[i]
		draw := art.OfWeapon(projectile.Weapon).Projectile
		if draw != nil {
			draw(p, projectile)
		}
	}
}

// greyOut drains the colour from a picture that is out of date.
func (w *world) greyOut(dst *ebiten.Image) {
	area := dst.Bounds()
	w.grey = sized(w.grey, area.Dx(), area.Dy())
	w.grey.DrawImage(dst, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
	var op colorm.DrawImageOptions
	op.GeoM.Translate(float64(area.Min.X), float64(area.Min.Y))
	var grey colorm.ColorM
	grey.ChangeHSV(0, 0.1, 0.75)
	colorm.DrawImage(dst, w.grey, grey, &op)
}

// sized returns img if it has that size, and else a new image.
func sized(img *ebiten.Image, w, h int) *ebiten.Image {
	if img != nil && img.Bounds().Dx() == w && img.Bounds().Dy() == h {
		return img
	}
	if img != nil {
		img.Deallocate()
	}
	return ebiten.NewImageWithOptions(image.Rect(0, 0, w, h), &ebiten.NewImageOptions{Unmanaged: true})
}
