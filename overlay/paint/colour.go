package paint

// Colour is red, green, blue and opacity, a byte each: 0xRRGGBBAA.
type Colour uint32

// The palette, shared by the game and its overlay.
const (
	Night  Colour = 0x0b0e15ff // behind everything
	Panel  Colour = 0x131824ff
	Raised Colour = 0x222a3cff
	Edge   Colour = 0x39445eff
	Faint  Colour = 0x6b7793ff
	Muted  Colour = 0x9aa6bfff
	Bright Colour = 0xeef2faff

	Cyan   Colour = 0x4fd1ffff
	Green  Colour = 0x5fe08aff
	Amber  Colour = 0xffc857ff
	Orange Colour = 0xff9248ff
	Red    Colour = 0xff5c6cff
	Pink   Colour = 0xff7ad9ff
	Violet Colour = 0xa98bffff
)

// Fade returns the colour with its opacity multiplied by k, which is held between 0 and 1.
func (c Colour) Fade(k float64) Colour {
	return c&^0xff | Colour(float64(c&0xff)*min(max(k, 0), 1))
}

// Mix returns the colour that lies a fraction of the way to another.
func (c Colour) Mix(other Colour, t float64) (mixed Colour) {
	t = min(max(t, 0), 1)
	for shift := 0; shift < 32; shift += 8 {
		from := float64(c >> shift & 0xff)
		to := float64(other >> shift & 0xff)
		mixed |= Colour(from*(1-t)+to*t+0.5) << shift
	}
	return mixed
}

// Premultiplied returns the colour as a shader takes it: from 0 to 1, with red, green and blue multiplied by the opacity.
func (c Colour) Premultiplied() [4]float32 {
	a := float32(c&0xff) / 255
	k := a / 255
	return [4]float32{float32(c>>24) * k, float32(c>>16&0xff) * k, float32(c>>8&0xff) * k, a}
}

// RGBA implements color.Color.
func (c Colour) RGBA() (r, g, b, a uint32) {
	a = uint32(c&0xff) * 0x101
	r = uint32(c>>24) * a / 0xff
	g = uint32(c>>16&0xff) * a / 0xff
	b = uint32(c>>8&0xff) * a / 0xff
	return r, g, b, a
}
