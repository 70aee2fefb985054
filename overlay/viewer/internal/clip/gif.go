// Package clip turns a run of pictures into an animated GIF.
package clip

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"io"
	"slices"
	"time"
)

// Interval is the time between pictures. A GIF counts in hundredths of a second.
const Interval = 50 * time.Millisecond

// GIF collects pictures of one size. Each is kept as its difference from the one before, with a palette of its own.
type GIF struct {
	gif  gif.GIF
	last *image.RGBA
}

// bucket gathers the colours that share their top five bits of red, green and blue.
type bucket struct {
	count, r, g, b int
	index          uint8
}

func bucketOf(p []uint8) int { return int(p[0]>>3)<<10 | int(p[1]>>3)<<5 | int(p[2]>>3) }

func (b *bucket) mean() color.RGBA {
	return color.RGBA{uint8(b.r / b.count), uint8(b.g / b.count), uint8(b.b / b.count), 255}
}

// Add takes the next picture, which must start at the origin and not change afterwards.
func (g *GIF) Add(picture *image.RGBA) {
	// changed takes the offset of a pixel's bytes.
	changed := func(i int) bool { return g.last == nil || [3]uint8(picture.Pix[i:]) != [3]uint8(g.last.Pix[i:]) }
	buckets := make([]bucket, 1<<15)
	var used []*bucket
	for i := 0; i < len(picture.Pix); i += 4 {
		if !changed(i) {
			continue
		}
		b := &buckets[bucketOf(picture.Pix[i:])]
		if b.count == 0 {
			used = append(used, b)
		}
		b.add(picture.Pix[i:])
	}
	frame := image.NewPaletted(picture.Rect, choosePalette(used))
	for i := range frame.Pix {
		if changed(4 * i) {
			frame.Pix[i] = buckets[bucketOf(picture.Pix[4*i:])].index
		}
	}
	g.last = picture
	g.gif.Image = append(g.gif.Image, frame)
	g.gif.Delay = append(g.gif.Delay, int(Interval/(10*time.Millisecond)))
	g.gif.Disposal = append(g.gif.Disposal, gif.DisposalNone)
}

// choosePalette makes a palette of the commonest colours, and gives each bucket the index of its nearest. Entry 0 is
// clear, and lets the picture before show through.
func choosePalette(used []*bucket) color.Palette {
	slices.SortStableFunc(used, func(a, b *bucket) int { return cmp.Compare(b.count, a.count) })
	palette := color.Palette{color.RGBA{}}
	for _, b := range used {
		if len(palette) < 256 {
			b.index = uint8(len(palette))
			palette = append(palette, b.mean())
		} else {
			b.index = uint8(1 + palette[1:].Index(b.mean()))
		}
	}
	return palette
}

// Encode writes the GIF, which loops.
func (g *GIF) Encode(w io.Writer) error { return gif.EncodeAll(w, &g.gif) }

func (b *bucket) add(pixel []uint8) {
	b.count++
	b.r += int(pixel[0])
	b.g += int(pixel[1])
	b.b += int(pixel[2])
}
