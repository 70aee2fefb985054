package shelf

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode/replay"
)

// Contents is what a recording holds.
type Contents struct {
	Playable bool // if not, nothing else is known
	Info     replay.Info
	Outcome  Outcome

	temporaryName string // under which a budget may remove it; empty if none would
}

// Outcome is how things stood when a recording ended.
type Outcome struct {
	// Final says that the recording is a server's, and holds a round from its start to its result. Only then has Best
	// won, rather than led.
	Final bool
	Best  string // who alone was first; empty if nobody was
	Kills int    // of the first place
	Score string // in place of Kills if there were teams, such as "3–1"
}

func readContents(ctx context.Context, path string) *Contents {
	stat, err := os.Stat(path)
	if err != nil || !stat.Mode().IsRegular() { // opening a pipe would block
		return &Contents{}
	}
	file, err := os.Open(path)
	if err != nil {
		return &Contents{}
	}
	defer file.Close()
	r, err := replay.Read(interruptible{ctx, file}, stat.Size())
	if err != nil {
		return &Contents{}
	}
	info := r.Info()
	world, err := match.WorldOf(info)
	if err != nil {
		return &Contents{}
	}
	info.Setup, info.Game = nil, nil // a long list must not keep a map and a schema for each row
	contents := &Contents{Playable: true, Info: info, Outcome: outcomeOf(r, world)}
	if l := info.Label; l != nil && l.Expendable(filepath.Join(filepath.Dir(path), l.Name)) {
		contents.temporaryName = l.Name
	}
	return contents
}

// interruptible fails once its context is done, which ends the reading of a long recording at once.
type interruptible struct {
	ctx  context.Context
	file io.ReaderAt
}

func (i interruptible) ReadAt(p []byte, offset int64) (int, error) {
	if err := i.ctx.Err(); err != nil {
		return 0, err
	}
	return i.file.ReadAt(p, offset)
}

// outcomeOf unpacks only a recording's two ends. A server ends a round's recording on the tick that brings the result.
func outcomeOf(r *replay.Recording, world *game.World) Outcome {
	info := r.Info()
	last := r.Frames(info.Duration, 0, 0)[0]
	var scene game.Scene
	scene.Read(world, 0, last.Items)
	var standing Outcome
	if round := scene.Round; round.Mode.HasTeams() {
		orange, blue := round.Score(game.Orange), round.Score(game.Blue)
		standing = Outcome{Best: round.Leader().String(), Score: fmt.Sprintf("%d–%d", max(orange, blue), min(orange, blue))}
	}
	for i := range last.Events {
		e := &last.Events[i]
		// A player who comes back is told again of the round before, while the next is running.
		if e.Kind == game.EventResult && scene.Round.Over && !info.Client && opensRound(r, world) {
			result := game.ResultOf(e)
			return Outcome{Final: true, Best: result.Winner, Kills: result.WinnerKills, Score: standing.Score}
		}
	}
	if standing.Score != "" {
		return standing
	}
	if len(scene.Scores) > 0 {
		standing.Kills = scene.Scores[0].Kills
	}
	if seat := game.Winner(scene.Scores); seat != 0 && standing.Kills > 0 {
		who, _ := last.Player(seat)
		standing.Best = cmp.Or(who.Name, "Someone")
	}
	return standing
}

// opensRound tells a round's recording from a clip of its end, which bears no mark of being one. At the start of a
// round nobody has died, and everyone has the guard of a fresh spawn unless they have just fired or wait for a kick-off.
func opensRound(r *replay.Recording, world *game.World) bool {
	var scene game.Scene
	scene.Read(world, 0, r.Frames(0, 0, 0)[0].Items)
	scored := scene.Round.Score(game.Orange)+scene.Round.Score(game.Blue) > 0
	died := slices.ContainsFunc(scene.Scores, func(s game.Score) bool { return s.Deaths > 0 })
	unguarded := slices.ContainsFunc(scene.Players, func(p game.Player) bool { return !p.Guarded && p.Reload == 0 })
	underWay := unguarded && scene.Round.Hold == 0
	return !scene.Round.Over && !scored && !died && !underWay
}
