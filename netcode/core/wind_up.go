package core

import (
	"errors"

	"github.com/hindsight/hindsight/netcode/schema"
)

// WindUp names two public fields of a kind that announce an action before it acts. The first counts the ticks until it does,
// and the next says what it will do. Package typed lists these for each typed.WindUp.
type WindUp struct {
	Kind  uint8
	Field int
}

func (w WindUp) validate(declared *schema.Schema) error {
	if int(w.Kind) >= len(declared.Kinds) || w.Field < 0 || w.Field+1 >= len(declared.Kinds[w.Kind].Fields) {
		return errors.New("a wind-up names a field that the schema does not have")
	}
	fields := declared.Kinds[w.Kind].Fields
	if fields[w.Field].OwnerOnly || fields[w.Field+1].OwnerOnly {
		return errors.New("the fields of a wind-up must be public")
	}
	return nil
}
