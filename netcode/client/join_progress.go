package client

import (
	"fmt"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
)

// A first join gives up after answerTimeout without any answer, and after joinTimeout unless a large map is still coming
// at a rate that could be played on.
const (
	answerTimeout = 5 * time.Second
	joinTimeout   = 15 * time.Second
	playableRate  = 24_000 / 8 // bytes a second
)

// promptAnswers is how many attempts must be answered quickly, and then get no further, for size to be the cause. On a
// link that loses most packets, one or two may be by chance.
const promptAnswers = 4

// joinProgress is how far a client's first join has got, over all its attempts, so that a failure can be told truly.
type joinProgress struct {
	done    bool      // it has been live
	heard   time.Time // when the server last was; zero before its first answer
	prompt  int       // how many attempts were answered quickly
	shook   bool      // a handshake has been completed
	arrived int       // the most that has come of a welcome, in bytes
}

// answer notes the first answer to an attempt, which took a time.
func (j *joinProgress) answer(now time.Time, took time.Duration) {
	j.hear(now, 0)
	if took < time.Second/2 {
		j.prompt++
	}
}

func (j *joinProgress) hear(at time.Time, arrived int) {
	if at.After(j.heard) {
		j.heard = at
	}
	j.arrived = max(j.arrived, arrived)
}

// failure returns why a join that started at a time has failed by now, or zero.
func (j *joinProgress) failure(now, start time.Time, server string) (core.Reason, error) {
	age := now.Sub(start)
	switch {
	case j.done || age < answerTimeout:
		return 0, nil
	case j.heard.IsZero():
		const advice = "check the address, that the server is running, and that a firewall lets UDP through"
		return core.ErrUnreachable, fmt.Errorf("%w at %v: %s", core.ErrUnreachable, server, advice)
	case age < joinTimeout || float64(j.arrived) > playableRate*age.Seconds():
		return 0, nil
	case now.Sub(j.heard) > 2*answerTimeout:
		return core.ErrTimeout, fmt.Errorf("%w: the server at %v answered, and then fell silent", core.ErrTimeout, server)
	case j.prompt >= promptAnswers && !j.shook: // the first packets of a handshake are its smallest
		return core.ErrLargePackets, nil
	}
	const needs = "play needs about 64 kbit/s and most packets to arrive"
	return core.ErrTooSlow, fmt.Errorf("%w: joining had not finished after %.0f s, and %s", core.ErrTooSlow, age.Seconds(), needs)
}
