package match

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/rotation"
)

// This file takes a room through the rotation.

// Ballot implements game.Programme.
func (h *hosted) Ballot() (titles []string) {
	if h.room.Draining() {
		h.Say("This server is stopping for now. Join again to play on.")
		return nil
	}
	h.offered = h.upcoming()
	if len(h.offered) < 2 {
		h.offered = nil // there is nothing to vote on
	}
	return ballotOf(h.offered)
}

// Modes implements game.Programme.
func (h *hosted) Modes() (modes []game.Mode) {
	for _, stage := range h.settings.schedule.Stages {
		if !slices.Contains(modes, stage.Mode) {
			modes = append(modes, stage.Mode)
		}
	}
	return modes
}

// upcoming returns the next few stages of the rotation.
func (h *hosted) upcoming() (stages []rotation.Stage) {
	all := h.settings.schedule.Stages
	for i := range min(len(all), game.MaxBallot) {
		stages = append(stages, all[(h.place+1+i)%len(all)])
	}
	return stages
}

func ballotOf(stages []rotation.Stage) (titles []string) {
	for _, s := range stages {
		titles = append(titles, fmt.Sprintf("%.40s", s.Title()))
	}
	return titles
}

// Next implements game.Programme.
func (h *hosted) Next(choice int) (game.Mode, time.Duration) {
	h.disputes = 0 // those of a round that was given up have had no break
	h.use(h.server.current())
	next := cmp.Or(h.ordered, h.stage)
	if h.ordered != (rotation.Stage{}) { // it has waited for a podium, and outranks the vote
		choice = -1
	}
	if choice >= 0 && choice < len(h.offered) {
		next = h.offered[choice]
	} else if choice >= 0 {
		next = h.upcoming()[0]
	}
	if choice >= 0 {
		h.place += 1 + choice
	}
	h.findPlace(next)
	h.offered = nil
	h.enter(next)
	return next.Mode, h.settings.round
}

// findPlace moves on to the first place in the rotation that has a stage. If none has, the rotation starts over after it.
func (h *hosted) findPlace(stage rotation.Stage) {
	all := h.settings.schedule.Stages
	for i := range all {
		place := (h.place + i) % len(all)
		if all[place] == stage {
			h.place = place
			return
		}
	}
	h.place = len(all) - 1
}

// enter makes a stage the room's.
func (h *hosted) enter(stage rotation.Stage) {
	if !bytes.Equal(h.room.Setup(), stage.Map.Setup()) {
		if err := h.room.ChangeSetup(stage.Map.Setup()); err != nil {
			panic(err) // a Map has been checked
		}
	}
	if stage.Map != h.stage.Map {
		for _, b := range h.bots {
			b.Bot = h.newBot(stage.Map, b.seat)
		}
	}
	h.stage = stage
	h.ordered = rotation.Stage{}
	h.killcams.Reset()
	h.room.SetTitle(stage.Map.Level.Name)
}
