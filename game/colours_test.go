package game_test

import (
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
)

func TestAColourIsTakenFromABotButNotFromAPerson(t *testing.T) {
	setup := arenatest.Field()
	setup.Bots = 4
	arenatest.PlayParallel(t, setup, func(t *testing.T, a *arenatest.Arena) {
		ada, bo := a.Enter("Ada", "lan"), a.Enter("Bo", "mobile")
		a.Run(time.Second)
		colourOf := func(p *arenatest.Player) int { return a.Truth().Score(p.Seat()).Colour }
		ofBot := -1
		for _, who := range a.Room.Players() {
			if who.Bot {
				ofBot = a.Truth().Score(who.Seat).Colour
			}
		}
		for _, step := range []struct {
			asked, want int
			refusal     string
		}{
			{15, 15, ""},
			{15, 15, ""},
			{colourOf(ada), 15, "another player has it"},
			{-1, 15, "there is no such colour"},
			{16, 15, "there is no such colour"},
			{ofBot, ofBot, ""},
		} {
			refusal := a.AwaitAnswer(bo, game.ChooseColour(step.asked))
			if refusal != step.refusal || colourOf(bo) != step.want {
				t.Errorf("asking for %d gave %d and %q, want %d and %q", step.asked, colourOf(bo), refusal, step.want, step.refusal)
			}
		}
		colours := map[int]bool{}
		for _, score := range a.Truth().Scores {
			colours[score.Colour] = true
		}
		if len(colours) != 4 {
			t.Errorf("four players have the colours %v", colours)
		}
	})
}
