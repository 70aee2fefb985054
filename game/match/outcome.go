package match

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/replay"
)

// outcome says how a recording of the arena ended.
func outcome(r *replay.Recording) host.Outcome {
	world, err := WorldOf(r.Info())
	if err != nil {
		return host.Outcome{}
	}
	ended := resultOf(r, world)
	return host.Outcome{Mode: ended.Mode.Title(), Text: resultText(ended), Final: ended.Final}
}

// result is how things stood when a recording ended.
type result struct {
	Mode game.Mode
	// Final says that the recording is a server's, and holds a round from its start to its result. Only then has Best
	// won, rather than led.
	Final bool
	Best  string // who alone was first; empty if nobody was
	Kills int    // of the first place
	Score string // in place of Kills if there were teams, such as "3–1"
}

func resultText(o result) string {
	if o.Score != "" {
		return teamResultText(o)
	}
	tally := fmt.Sprintf("%d kills", o.Kills)
	if o.Kills == 1 {
		tally = "1 kill"
	}
	switch {
	case o.Final && o.Best == "":
		return "A draw at " + tally
	case o.Final:
		return o.Best + " won with " + tally
	case o.Best != "":
		return o.Best + " led with " + tally
	case o.Kills > 0:
		return "Tied at " + tally
	}
	return "No kills"
}

func teamResultText(o result) string {
	switch {
	case o.Final && o.Best == "":
		return "A draw at " + o.Score
	case o.Final:
		return o.Best + " won " + o.Score
	case o.Best != "":
		return o.Best + " led " + o.Score
	}
	return "Level at " + o.Score
}

// resultOf unpacks only a recording's two ends. A server ends a round's recording on the tick that brings the result.
func resultOf(r *replay.Recording, world *game.World) result {
	info := r.Info()
	last := r.Frames(info.Duration, 0, 0)[0]
	var scene game.Scene
	scene.Read(world, 0, last.Items)
	standing := result{Mode: scene.Round.Mode}
	if round := scene.Round; round.Mode.HasTeams() {
		orange, blue := round.Score(game.Orange), round.Score(game.Blue)
		standing.Best = round.Leader().String()
		standing.Score = fmt.Sprintf("%d–%d", max(orange, blue), min(orange, blue))
	}
	for i := range last.Events {
		e := &last.Events[i]
		// A player who comes back is told again of the round before, while the next is running.
		if e.Kind == game.EventResult && scene.Round.Over && !info.Client && opensRound(r, world) {
			told := game.ResultOf(e)
			return result{Mode: standing.Mode, Final: true, Best: told.Winner, Kills: told.WinnerKills, Score: standing.Score}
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
