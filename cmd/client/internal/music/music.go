// Package music composes the arena's music as it is played. It gives notes, and package sound synthesises them.
//
// The music goes in sections of eight bars. Each has a round of four chords, played twice, and a motif of one bar that
// moves with the chords. Both are drawn afresh for each section, so an evening does not hear one loop.
package music

import (
	"math/rand/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
)

// The metre. A step is a sixteenth note, at 120 beats a minute.
const (
	StepSeconds = 0.125
	StepsPerBar = 16

	stepsPerBeat   = 4
	barsPerSection = 8
)

// progressions has rounds of chords, by their roots. None has the diminished chord on B.
var progressions = [...][4]degree{
	{0, 5, 2, 6}, // Am F C G
	{0, 6, 5, 6}, // Am G F G
	{0, 3, 5, 4}, // Am Dm F Em
	{5, 6, 0, 0}, // F G Am Am
	{0, 2, 3, 5}, // Am C Dm F
	{3, 0, 5, 6}, // Dm Am F G
}

// rhythm has an x for each step of a bar on which a part plays.
type rhythm string

func (r rhythm) has(step int) bool { return r[step] == 'x' }

var (
	motifRhythms = [...]rhythm{"x..x..x...x.x...", "x...x.x...x.....", "..x.x...x..x..x.", "x.....x.x...x...", "x..x....x..x.x.."}
	bassRhythms  = [...]rhythm{"x..x..x.x..x..x.", "x.x...x.x.x...x.", "x..x..x...x.x..."}
)

const (
	kickRhythm      rhythm = "x.......x.x....."
	tenseKickRhythm rhythm = "x...x...x...x..."
	snareRhythm     rhythm = "....x.......x..."
	hatRhythm       rhythm = "..x...x...x...x."
)

// chordTones are those of a chord, above its root.
var chordTones = [...]degree{0, 2, 4, octave}

// section is what stays the same for eight bars.
type section struct {
	roots       [4]degree
	bassRhythm  rhythm
	motifRhythm rhythm
	motif       [StepsPerBar]degree // above the chord's root
}

// Composer makes up music, one step at a time. It uses few distinct notes, so that each need be synthesised only once.
type Composer struct {
	dice    *rand.Rand
	steps   int // played so far
	section section
	mood    Mood // of this bar
}

// NewComposer returns one whose music depends only on the seed and the moods.
func NewComposer(seed uint64) *Composer { return &Composer{dice: rand.New(rand.NewPCG(seed, 0))} }

// Step returns the notes that start on the next step. A change of mood waits for the next bar.
func (c *Composer) Step(mood Mood) []art.Note {
	step := c.steps % StepsPerBar
	bar := c.steps / StepsPerBar % barsPerSection
	c.steps++
	if step == 0 {
		c.mood = mood
	}
	if step == 0 && bar == 0 {
		c.section = newSection(c.dice)
	}
	root := c.section.roots[bar%len(c.section.roots)]
	notes := c.section.harmony(root, bar, step)
	if c.mood >= Driving {
		notes = append(notes, c.section.beat(c.mood, root, step)...)
	}
	if c.mood == Tense {
		notes = append(notes, pluck(2*octave+root+chordTones[step%len(chordTones)]))
	}
	return notes
}

func newSection(dice *rand.Rand) section {
	s := section{
		roots:       progressions[dice.IntN(len(progressions))],
		bassRhythm:  bassRhythms[dice.IntN(len(bassRhythms))],
		motifRhythm: motifRhythms[dice.IntN(len(motifRhythms))],
	}
	// The motif walks up and down the chord, so that it suits whichever chord is under it.
	tone := dice.IntN(len(chordTones))
	for step := range s.motif {
		if !s.motifRhythm.has(step) {
			continue
		}
		s.motif[step] = chordTones[tone]
		goesUp := tone == 0 || tone < len(chordTones)-1 && dice.IntN(2) == 0
		if goesUp {
			tone++
		} else {
			tone--
		}
	}
	return s
}

// harmony returns the notes of the chords and the melody. The melody rests in the second half of every other bar.
func (s *section) harmony(root degree, bar, step int) (notes []art.Note) {
	if step == 0 {
		for _, tone := range chordTones[:3] {
			notes = append(notes, pad(2*octave+(root+tone)%octave))
		}
	}
	rests := bar%2 == 1 && step >= 2*stepsPerBeat
	if s.motifRhythm.has(step) && !rests {
		notes = append(notes, lead(2*octave+root+s.motif[step]))
	}
	return notes
}

// beat returns the notes of the bass and the drums.
func (s *section) beat(mood Mood, root degree, step int) (notes []art.Note) {
	kicks := kickRhythm
	if mood == Tense {
		kicks = tenseKickRhythm
	}
	if s.bassRhythm.has(step) {
		notes = append(notes, bass(root))
	}
	if kicks.has(step) {
		notes = append(notes, kick)
	}
	if snareRhythm.has(step) {
		notes = append(notes, snare)
	}
	if hatRhythm.has(step) {
		notes = append(notes, hat)
	}
	return notes
}
