package sound

import (
	"math"
	"math/rand/v2"
	"sync"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
)

// clip is a sound in one channel.
type clip []float32

// clips holds each of the art's sounds, synthesised.
var clips = sync.OnceValue(func() map[*art.Sound]clip {
	all := map[*art.Sound]clip{}
	for _, s := range art.Sounds() {
		all[s] = synthesise(s)
	}
	return all
})

// leastSwell keeps a note from starting with a click.
const leastSwell = 0.002

func samples(seconds float64) int { return int(seconds * sampleRate) }

// synthesise sums a sound's notes, and scales the sum to the sound's peak.
func synthesise(sound *art.Sound) clip {
	var c clip
	for _, n := range sound.Notes {
		first, count := samples(n.Start), samples(n.Length)
		c = append(c, make(clip, max(first+count-len(c), 0))...)
		addNote(c[first:first+count], n)
	}
	var highest float32
	for _, s := range c {
		highest = max(highest, s, -s)
	}
	for i := range c {
		c[i] *= sound.Peak / highest
	}
	return c
}

func addNote(c clip, n art.Note) {
	dice := rand.New(rand.NewPCG(uint64(n.From), uint64(n.To)))
	pitch := 2 * math.Pi * n.From / sampleRate
	glide := math.Pow(n.To/n.From, 1/float64(len(c)))
	var phase, low, band float64
	for i := range c {
		var s float64
		switch n.Wave {
		case art.Sine:
			s = math.Sin(phase)
		case art.Reed:
			s = math.Sin(phase) + math.Sin(3*phase)/3 + math.Sin(5*phase)/5
		case art.Bell:
			s = math.Sin(phase) + 0.3*math.Sin(2.76*phase)
		case art.Hiss: // a state-variable band-pass filter, which is stable up to about 8 kHz
			low += pitch * band
			band += pitch * (2*dice.Float64() - 1 - low - 0.7*band)
			s = band / math.Sqrt(pitch)
		}
		t := float64(i) / sampleRate
		left := 1 - t/n.Length
		c[i] += float32(s * n.Level * min(t/max(n.Swell, leastSwell), 1) * left * left * left)
		phase += pitch
		pitch *= glide
	}
}
