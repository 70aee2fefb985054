package match

import (
	"fmt"
	"strings"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/schema"
)

// status is the order that lists the rooms.
func (c console) status(string) (string, error) {
	var lines []string
	c.each(func(h *hosted) { lines = append(lines, h.describe()...) })
	if len(lines) == 0 {
		return "Nobody is here. The next room opens with " + c.current().schedule.First.Title() + ".", nil
	}
	return strings.Join(lines, "\n"), nil
}

// describe returns a line for the room, and one for everyone in it.
func (h *hosted) describe() []string {
	round, evening := h.Round(), h.Evening()
	summary := fmt.Sprintf("%s, %s, %s", h.stage.Title(), evening.RoundName(round), progress(round, evening))
	if evening.ScoreLimit > 0 {
		summary += fmt.Sprint(", first to ", evening.ScoreLimit)
	}
	if evening.Paused {
		summary += ", paused"
	}
	state := h.room.State()
	var scene game.Scene
	scene.Read(h.room.Model().(*game.World), 0, netcode.AppendItems(nil, arena().Schema, state, state, 0))
	return host.RoomStatus(h.room, summary, func(seat schema.Seat) string { return standing(scene.Score(seat), round.Mode) })
}

func standing(score game.Score, mode game.Mode) string {
	scored := fmt.Sprint("kills ", score.Kills)
	if !mode.Harms() {
		scored = fmt.Sprint("goals ", score.Goals)
	}
	if mode == game.CaptureTheFlag {
		scored = fmt.Sprintf("captures %d, %s", score.Goals, scored)
	}
	if score.Team == game.NoTeam {
		return scored
	}
	return score.Team.String() + ", " + scored
}

func progress(round game.Round, evening game.Evening) string {
	switch {
	case evening.Podium:
		return fmt.Sprintf("on the podium, with a new evening in %d s", round.Seconds)
	case evening.Finished():
		return fmt.Sprintf("over, with the podium in %d s", round.Seconds)
	case round.Over:
		return fmt.Sprintf("over, with the next in %d s", round.Seconds)
	case round.Phase == game.WarmUp:
		return "warming up"
	}
	return fmt.Sprintf("%d s left", round.Seconds)
}
