package music

import "github.com/hindsight/hindsight/game"

// Mood is how much is going on. Each one adds parts to those of the one before.
type Mood uint8

// The moods.
const (
	Calm    Mood = iota // chords and a melody
	Driving             // with a bass and drums
	Tense               // with an arpeggio, and more drums
)

// tenseSeconds is how long before the end of a round the music turns tense.
const tenseSeconds = 30

// MoodOf returns the mood for a round. It goes by the clock alone, so that it tells nothing of players whom the fog hides.
func MoodOf(r game.Round) Mood {
	switch {
	case r.Number == 0 || r.Over || r.Hold > 0 || r.Phase == game.WarmUp:
		return Calm
	case r.Phase == game.GoldenGoal || r.Seconds <= tenseSeconds:
		return Tense
	default:
		return Driving
	}
}
