package dispute

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file makes a screen on a client, and checks it on the server.

// The least times between two frames of a screen: as a rule, and for one that would otherwise be too large.
var frameSpacings = [...]time.Duration{12 * time.Millisecond, 30 * time.Millisecond, 90 * time.Millisecond}

const (
	// longestScreen leaves room for a stall in the seconds that were asked for.
	longestScreen = 3 * (lead + aftermath)
	// shortestScreen is the least that is worth showing.
	shortestScreen = 250 * time.Millisecond
)

// between returns the frames whose predicted ticks are from one to another.
func between(frames []*core.Frame, from, to schema.Tick) (cut []*core.Frame) {
	for _, f := range frames {
		if f.Predicted >= float64(from) && f.Predicted <= float64(to) {
			cut = append(cut, f)
		}
	}
	return cut
}

// thin leaves out each frame that follows another within a time, and gives its events to the next that stays.
func thin(frames []*core.Frame, spacing time.Duration) (kept []*core.Frame) {
	var events []core.Event
	for _, f := range frames {
		events = append(events, f.Events...)
		if len(kept) > 0 && f.At-kept[len(kept)-1].At < spacing {
			continue
		}
		kept = append(kept, &core.Frame{View: f.View, At: f.At, Took: f.Took, Settings: f.Settings, Input: f.Input})
		kept[len(kept)-1].Events = events
		events = nil
	}
	return kept
}

// makeScreen returns what a client sends for an ask, given frames that cover it.
func makeScreen(frames []*core.Frame, a ask, config *Config) ([]byte, error) {
	strip := config.Screen.FrameStripper(config.Game.Schema)
	var public []*core.Frame
	for _, f := range between(frames, a.from, a.to) {
		if f.Status.Partner == a.seat {
			f = f.AsPartner()
		}
		if f.Status.Seat == a.seat {
			public = append(public, strip(f))
		}
	}
	return saveScreen(public, config.Game)
}

func saveScreen(frames []*core.Frame, game *core.Game) ([]byte, error) {
	var data bytes.Buffer
	for _, spacing := range frameSpacings {
		data.Reset()
		err := replay.SaveScreen(&data, game, thin(frames, spacing))
		if err != nil || data.Len() <= maxScreen {
			return data.Bytes(), err
		}
	}
	return nil, fmt.Errorf("it takes %d bytes, and the limit is %d", data.Len(), maxScreen)
}

// checking lets a server unpack one upload at a time, whatever the number of rooms.
var checking sync.Mutex

// checkScreen returns the server's own copy of an uploaded screen. No byte of the upload is passed on, and no text: the
// names and the verdicts are the server's.
func checkScreen(upload []byte, a ask, t *truth, config *Config) ([]byte, error) {
	checking.Lock()
	defer checking.Unlock()
	r, err := readScreen(upload, a.seat, config.Game)
	if err != nil {
		return nil, err
	}
	strip := config.Screen.FrameStripper(config.Game.Schema)
	var frames []*core.Frame
	var claimed, shots []core.Shot
	for _, f := range between(slices.Collect(r.Drawn()), a.from, a.to) {
		if f.Status.Seat != a.seat {
			return nil, errors.New("it has frames of another seat")
		}
		f = strip(f)
		f.Players = t.players
		shared := len(f.Shots) == len(claimed) && (len(claimed) == 0 || &f.Shots[0] == &claimed[0])
		if !shared {
			claimed = f.Shots
			shots = t.withOwnVerdicts(claimed)
		}
		f.Shots = shots
		frames = append(frames, f)
	}
	if len(frames) == 0 || frames[len(frames)-1].At-frames[0].At < shortestScreen {
		return nil, errors.New("it does not show the moment")
	}
	return saveScreen(frames, config.Game)
}

// withOwnVerdicts returns a client's shots with the server's verdicts, and without any verdict that the truth lacks.
func (t *truth) withOwnVerdicts(claimed []core.Shot) (shots []core.Shot) {
	for _, shot := range claimed {
		if shot.Verdict != nil {
			shot.Verdict = t.verdicts[nameOf(shot.Verdict)]
			if shot.Verdict == nil {
				continue
			}
		}
		shots = append(shots, shot)
	}
	return shots
}

// readScreen opens a seat's screen, which may be anything.
func readScreen(data []byte, seat schema.Seat, game *core.Game) (*replay.Recording, error) {
	r, err := replay.ReadScreen(data, game)
	if err != nil {
		return nil, err
	}
	info := r.Info()
	if info.Seat != seat {
		return nil, fmt.Errorf("it is the screen of seat %d", info.Seat)
	}
	if info.Duration > longestScreen {
		return nil, fmt.Errorf("it lasts %v, and the limit is %v", info.Duration, longestScreen)
	}
	return r, nil
}
