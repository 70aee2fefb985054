package match

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/hindsight/hindsight/game"
)

// This file has the orders that pause an evening, and that give it its limits.

func (c console) pause(string) (string, error) {
	if c.draining() {
		return "", errors.New("the server is stopping once the running rounds have finished, so it cannot pause them")
	}
	return c.inEachRoom((*game.Rules).Pause, "Paused.", "The match is paused already."), nil
}

func (c console) resume(string) (string, error) {
	return c.inEachRoom((*game.Rules).Unpause, "The match goes on after a countdown.", "The match is not paused."), nil
}

// inEachRoom does something to every room's rules, and returns the answer for whether that has changed any of them.
func (c console) inEachRoom(do func(*game.Rules) (changed bool), changed, unchanged string) string {
	rooms, changes := 0, 0
	c.each(func(h *hosted) {
		rooms++
		if do(h.Rules) {
			changes++
		}
	})
	switch {
	case rooms == 0:
		return "Nobody is here, so no match is running."
	case changes == 0:
		return unchanged
	}
	return changed
}

func (c console) setScoreLimit(text string) (string, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 || n > game.MaxScoreLimit {
		return "", fmt.Errorf("the score limit must be from 1 to %d, or 0 for none, not %.20q", game.MaxScoreLimit, text)
	}
	return c.set(func(o *orderedSettings) { o.scoreLimit = &n }, "That holds from the next round on.")
}

func (c console) setRounds(text string) (string, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 || n > game.MaxRounds {
		return "", fmt.Errorf("an evening has 1 to %d rounds, or 0 for no end, not %.20q", game.MaxRounds, text)
	}
	return c.set(func(o *orderedSettings) { o.rounds = &n }, "That holds from the next round on.")
}
