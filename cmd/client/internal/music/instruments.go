package music

import (
	"math"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
)

// degree is a note of A minor, counted up the scale from the A at 55 Hz.
type degree int

// octave is the number of degrees in one.
const octave degree = 7

func (d degree) hertz() float64 {
	semitones := [octave]float64{0, 2, 3, 5, 7, 8, 10}
	return 55 * math.Exp2(float64(d/octave)+semitones[d%octave]/12)
}

// The drums.
var (
	kick  = art.Note{Wave: art.Sine, Length: 0.18, From: 140, To: 35, Level: 0.3}
	snare = art.Note{Wave: art.Hiss, Length: 0.16, From: 2200, To: 1400, Level: 0.12}
	hat   = art.Note{Wave: art.Hiss, Length: 0.05, From: 7000, To: 7000, Level: 0.04}
)

// pad returns a soft note that lasts a little longer than a bar.
func pad(d degree) art.Note {
	return art.Note{Wave: art.Sine, Length: 3, From: d.hertz(), To: d.hertz(), Level: 0.1, Swell: 0.5}
}

func bass(d degree) art.Note {
	return art.Note{Wave: art.Reed, Length: 0.35, From: d.hertz(), To: d.hertz(), Level: 0.16, Swell: 0.008}
}

func lead(d degree) art.Note {
	return art.Note{Wave: art.Sine, Length: 0.9, From: d.hertz(), To: d.hertz(), Level: 0.11, Swell: 0.012}
}

func pluck(d degree) art.Note {
	return art.Note{Wave: art.Reed, Length: 0.16, From: d.hertz(), To: d.hertz(), Level: 0.05, Swell: 0.004}
}
