package match

import (
	"testing"
)

func TestAFinishedRoundReadsDifferentlyFromAnUnfinishedOne(t *testing.T) {
	for want, outcome := range map[string]result{
		"A draw at 0–0":        {Final: true, Score: "0–0"},
		"Level at 0–0":         {Score: "0–0"},
		"Blue won 3–1":         {Final: true, Best: "Blue", Score: "3–1"},
		"Blue led 3–1":         {Best: "Blue", Score: "3–1"},
		"A draw at 2 kills":    {Final: true, Kills: 2},
		"Tied at 2 kills":      {Kills: 2},
		"Ada won with 1 kill":  {Final: true, Best: "Ada", Kills: 1},
		"Ada led with 3 kills": {Best: "Ada", Kills: 3},
	} {
		if got := resultText(outcome); got != want {
			t.Errorf("%+v: got %q, want %q", outcome, got, want)
		}
	}
}
