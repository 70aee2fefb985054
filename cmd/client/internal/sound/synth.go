package sound

import (
	"math"
	"math/rand/v2"
)

// clip is a sound in one channel.
type clip []float32

// wave is the timbre of a note.
type wave uint8

const (
	sine wave = iota
	reed      // odd harmonics: a soft square
	bell      // with a partial that is out of tune
	hiss      // noise around the pitch
)

// note is one layer of a clip. It glides from one pitch to another while it swells and dies away.
type note struct {
	wave          wave
	start, length float64 // seconds
	from, to      float64 // hertz
	level         float64
	swell         float64 // seconds
}

// leastSwell keeps a note from starting with a click.
const leastSwell = 0.002

func samples(seconds float64) int { return int(seconds * sampleRate) }

// synthesise sums notes, and scales the sum so that its highest sample is peak.
func synthesise(peak float32, notes ...note) clip {
	var c clip
	for _, n := range notes {
		first, count := samples(n.start), samples(n.length)
		c = append(c, make(clip, max(first+count-len(c), 0))...)
		n.addTo(c[first : first+count])
	}
	var highest float32
	for _, s := range c {
		highest = max(highest, s, -s)
	}
	for i := range c {
		c[i] *= peak / highest
	}
	return c
}

func (n note) addTo(c clip) {
	dice := rand.New(rand.NewPCG(uint64(n.from), uint64(n.to)))
	pitch, glide := 2*math.Pi*n.from/sampleRate, math.Pow(n.to/n.from, 1/float64(len(c)))
	var phase, low, band float64
	for i := range c {
		var s float64
		switch n.wave {
		case sine:
			s = math.Sin(phase)
		case reed:
			s = math.Sin(phase) + math.Sin(3*phase)/3 + math.Sin(5*phase)/5
		case bell:
			s = math.Sin(phase) + 0.3*math.Sin(2.76*phase)
		case hiss: // a state-variable band-pass filter, which is stable up to about 8 kHz
			low += pitch * band
			band += pitch * (2*dice.Float64() - 1 - low - 0.7*band)
			s = band / math.Sqrt(pitch)
		}
		t := float64(i) / sampleRate
		left := 1 - t/n.length
		c[i] += float32(s * n.level * min(t/max(n.swell, leastSwell), 1) * left * left * left)
		phase, pitch = phase+pitch, pitch*glide
	}
}
