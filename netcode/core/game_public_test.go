package core_test

import (
	"strings"
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

func TestPublicKindMustExistAndBeNoJoint(t *testing.T) {
	for _, kind := range []uint8{0, 1} {
		g := core.Game{
			Schema:   &schema.Schema{Kinds: []schema.Kind{{Name: "rope", Joint: true}}},
			NewModel: func([]byte) (core.Model, error) { return nil, nil },
			Public:   []uint8{kind},
		}
		if err := g.Validate(); err == nil || !strings.Contains(err.Error(), "cannot be public") {
			t.Errorf("kind %d: the error is %v, want that it cannot be public", kind, err)
		}
	}
}
