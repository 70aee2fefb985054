package clip_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"testing"

	"github.com/hindsight/hindsight/overlay/viewer/internal/clip"
)

func TestAGIFPlaysBackItsPicturesInTime(t *testing.T) {
	var animation clip.GIF
	var pictures []*image.RGBA
	for i := range 5 {
		// A square moves over more colours than a palette holds, and stands still for the last picture.
		p := image.NewRGBA(image.Rect(0, 0, 160, 120))
		for y := range 120 {
			for x := range 160 {
				p.SetRGBA(x, y, color.RGBA{uint8(x), uint8(y), 60, 255})
			}
		}
		draw.Draw(p, image.Rect(0, 50, 20, 70).Add(image.Pt(30*min(i, 3), 0)), image.White, image.Point{}, draw.Src)
		pictures = append(pictures, p)
		animation.Add(p)
	}
	var file bytes.Buffer
	if err := animation.Encode(&file); err != nil {
		t.Fatal(err)
	}
	g, err := gif.DecodeAll(&file)
	if err != nil || len(g.Image) != len(pictures) {
		t.Fatalf("decoded %v, %v", g, err)
	}
	screen := image.NewRGBA(pictures[0].Rect)
	for i, frame := range g.Image {
		draw.Draw(screen, screen.Rect, frame, image.Point{}, draw.Over)
		worst := 0
		for j, want := range pictures[i].Pix {
			worst = max(worst, int(max(want, screen.Pix[j])-min(want, screen.Pix[j])))
		}
		if worst > 32 || g.Delay[i] != 5 || screen.RGBAAt(30*min(i, 3)+10, 60) != (color.RGBA{255, 255, 255, 255}) {
			t.Errorf("picture %d is off by %d, lasts %d, or lacks its square", i, worst, g.Delay[i])
		}
	}
}
