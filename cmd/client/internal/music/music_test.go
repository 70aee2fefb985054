package music

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/game"
)

// play returns the notes of the next steps.
func play(c *Composer, mood Mood, steps int) (notes []art.Note) {
	for range steps {
		notes = append(notes, c.Step(mood)...)
	}
	return notes
}

func TestAnHourOfMusicStaysInKeyWithFewDistinctNotesAndNoLoop(t *testing.T) {
	const sections = 225
	for seed := range uint64(3) {
		c := NewComposer(seed)
		notes := map[art.Note]bool{}
		tunes := map[string]bool{}
		for range sections {
			for _, n := range play(c, Tense, barsPerSection*StepsPerBar) {
				notes[n] = true
			}
			tunes[fmt.Sprint(c.section)] = true
		}
		if len(notes) > 50 || len(tunes) < sections*3/4 {
			t.Errorf("seed %d: got %d distinct notes and %d distinct sections, want at most 50 and most of %d", seed, len(notes), len(tunes), sections)
		}
		for n := range notes {
			isDrum := n == kick || n == snare || n == hat
			aboveA := int(math.Round(12*math.Log2(n.From/55))) % 12
			if !isDrum && !slices.Contains([]int{0, 2, 3, 5, 7, 8, 10}, aboveA) {
				t.Errorf("seed %d: %.0f Hz is not in A minor", seed, n.From)
			}
		}
	}
}

func TestDrumsComeInAtTheNextBar(t *testing.T) {
	c := NewComposer(1)
	c.Step(Calm)
	if slices.Contains(play(c, Driving, StepsPerBar-1), kick) {
		t.Error("a drum played in a bar that began calm")
	}
	if !slices.Contains(c.Step(Driving), kick) {
		t.Error("the next bar did not start with a drum")
	}
}

func TestTheMoodFollowsTheRound(t *testing.T) {
	for round, want := range map[game.Round]Mood{
		{}: Calm,
		{Number: 1, Seconds: 90, Phase: game.WarmUp}:     Calm,
		{Number: 1, Seconds: 90, Hold: 3}:                Calm,
		{Number: 1, Seconds: 90}:                         Driving,
		{Number: 1, Seconds: 30}:                         Tense,
		{Number: 1, Seconds: 60, Phase: game.GoldenGoal}: Tense,
		{Number: 1, Seconds: 8, Over: true}:              Calm,
	} {
		if got := MoodOf(round); got != want {
			t.Errorf("%+v has the mood %d, want %d", round, got, want)
		}
	}
}
