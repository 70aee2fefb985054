package game_test

import (
	"runtime"
	"testing"
	"weak"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
)

func TestWorldsShareAMapForAsLongAsOneOfThemUsesIt(t *testing.T) {
	open := func(width float64) *game.World {
		model, err := game.New().NewModel(arenatest.Map(width, 23))
		if err != nil {
			t.Fatal(err)
		}
		return model.(*game.World)
	}
	first := open(37)
	runtime.GC()
	second, other := open(37), open(38)
	if first == second || first.Level != second.Level {
		t.Errorf("two rooms with one map have the worlds %p and %p and the levels %p and %p, want two worlds and one level",
			first, second, first.Level, second.Level)
	}
	if other.Level.Size.X != 38 {
		t.Errorf("another map is %g m wide, want 38", other.Level.Size.X)
	}
	unused := weak.Make(open(39).Level)
	runtime.GC()
	if unused.Value() != nil {
		t.Error("a map that no world uses is still kept")
	}
}
