package host

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/hindsight/hindsight/internal/recorder"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
)

// The rules' part of a checkpoint is memoryMark, a line of JSON that is the server's own, and then the game's bytes.
// docs/checkpoint-format.md describes it.
const (
	memoryMark    = "\x00hosted\n"
	memoryVersion = 1
)

type roomMemory struct {
	Version int
	Bots    schema.Group `json:",omitzero"` // the seats that the server steers
	recorder.Memory
}

// savedRules are hosted rules whose room can outlast its server.
type savedRules struct {
	*hostedRules
	own server.Checkpointer // nil for a game that is Stateless
}

// Checkpoint implements server.Checkpointer.
func (s savedRules) Checkpoint() ([]byte, error) {
	head, err := json.Marshal(roomMemory{Version: memoryVersion, Bots: s.bots.group(), Memory: s.recorder.Remember()})
	var own []byte
	if err == nil && s.own != nil {
		own, err = s.own.Checkpoint()
	}
	return fmt.Appendf(nil, "%s%s\n%s", memoryMark, head, own), err
}

// Restore implements server.Checkpointer.
func (s savedRules) Restore(saved []byte, missed schema.Tick) error {
	memory, own, err := splitMemory(saved)
	if err != nil {
		return err
	}
	if s.own != nil {
		err = s.own.Restore(own, missed)
	} else if len(own) > 0 {
		err = errors.New("it holds what the rules remembered, and these rules are no Checkpointer")
	}
	if err != nil {
		return err
	}
	s.bots.restore(memory.Bots)
	s.recorder.Recall(memory.Memory, s.currentRound(), missed)
	return nil
}

// splitMemory returns the server's part of what the rules have saved, and the game's.
func splitMemory(saved []byte) (roomMemory, []byte, error) {
	rest, marked := bytes.CutPrefix(saved, []byte(memoryMark))
	if !marked {
		// It is all the game's. Before there was a mark, a game that recorded its rounds kept these keys among its own JSON.
		var memory recorder.Memory
		if json.Unmarshal(saved, &memory) != nil {
			memory = recorder.Memory{}
		}
		return roomMemory{Memory: memory}, saved, nil
	}
	head, own, _ := bytes.Cut(rest, []byte("\n"))
	var memory roomMemory
	if err := json.Unmarshal(head, &memory); err != nil {
		return roomMemory{}, nil, fmt.Errorf("the host's part is damaged: %w", err)
	}
	if memory.Version != memoryVersion {
		const later = "the host's part is in version %d, and this server reads %d"
		return roomMemory{}, nil, fmt.Errorf(later, memory.Version, memoryVersion)
	}
	return memory, own, nil
}
