package server

import (
	"fmt"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/internal/visibility"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file is how a strict room finds a Move that reads what a client is not sent. Such a Move is pure, and yet that
// client cannot predict it.
//
// The room runs the tick twice with one seat's input alone, as that seat's client would: with every secret, and with none.
// Only the seat's own entities and the contested prop must come out the same. Others' bodies may depend on their own
// secrets, as on a private timer, and so may whatever Step.Touch ties to those bodies: a client calls that a contact.

// withheld is a secret: something in a state that a seat is not sent.
type withheld struct {
	id    schema.ID
	field int // an index, or wholeEntity
}

const wholeEntity = -1

// hideIn takes the secret out of a state.
func (s withheld) hideIn(state *schema.State) {
	if s.field == wholeEntity {
		state.Remove(s.id)
	} else {
		state.Find(s.id).Fields[s.field] = 0
	}
}

// unseenCheck runs one tick as the client of one seat would.
type unseenCheck struct {
	witness visibility.Witness
	stepper *core.Stepper
	before  *schema.State
	input   schema.Input
}

// outcome is a tick as the seat would be shown it, and the contacts that Move reported.
type outcome struct {
	state    schema.State
	contacts [][2]schema.ID
}

// secretsOf lists what a seat is not sent of the state from which a tick starts.
func secretsOf(v *viewpoint, state *schema.State) (secrets []withheld) {
	visible := v.at(state.Tick)
	if visible == &nothingVisible {
		return nil // the seat is new, and its client has nothing to predict from
	}
	sent := v.history.at(state.Tick)
	for i := range state.Entities {
		e := &state.Entities[i]
		// The rules have not been asked yet who sees an entity that they have made since the last tick.
		if e.Same(sent.Find(e.ID)) && !visible.ids.Has(e.ID) {
			secrets = append(secrets, withheld{e.ID, wholeEntity})
			continue
		}
		masked := v.witness().Mask(e)
		for field := range e.Fields {
			if e.Fields[field] != masked.Fields[field] {
				secrets = append(secrets, withheld{e.ID, field})
			}
		}
	}
	return secrets
}

// findRead returns an error that names a secret on which the seat's prediction depends, or nil if there is none.
func (c *unseenCheck) findRead(secrets []withheld) error {
	if len(secrets) == 0 {
		return nil
	}
	informed := c.runWithout(nil)
	for len(secrets) > 0 {
		blind := c.runWithout(secrets)
		d, differs := c.firstDifference(blind, informed)
		if !differs {
			return nil
		}
		touched := connected(d.ID, slices.Concat(informed.contacts, blind.contacts))
		unexcused := slices.DeleteFunc(slices.Clone(secrets), func(s withheld) bool {
			showsInBody := s.field == wholeEntity || valueOf(blind.state.Find(s.id)) != valueOf(informed.state.Find(s.id))
			return showsInBody && slices.Contains(touched, s.id)
		})
		if len(unexcused) == len(secrets) {
			return c.locate(secrets, informed)
		}
		secrets = unexcused
	}
	return nil
}

// locate hides one secret after another, and names the first whose loss changes the outcome.
func (c *unseenCheck) locate(secrets []withheld, informed *outcome) error {
	for i, s := range secrets {
		d, differs := c.firstDifference(c.runWithout(secrets[:i+1]), informed)
		if differs {
			return fmt.Errorf("the step reads %s, which seat %d is not sent: %s", c.name(s), c.witness.Seat, d.Describe(c.witness.Schema))
		}
	}
	return nil
}

func (c *unseenCheck) name(s withheld) string {
	kind := &c.witness.Schema.Kinds[c.before.Find(s.id).Kind]
	if s.field == wholeEntity {
		return fmt.Sprintf("hidden %s %d", kind.Name, s.id)
	}
	return fmt.Sprintf("private field %s of %s %d", kind.Fields[s.field].Name, kind.Name, s.id)
}

func (c *unseenCheck) runWithout(secrets []withheld) *outcome {
	result := &outcome{}
	state := &result.state
	state.CopyFrom(c.before)
	for _, s := range secrets {
		s.hideIn(state)
	}
	c.stepper.SetInput(c.witness.Seat, c.input)
	c.stepper.Run(state)
	for i := range state.Entities {
		state.Entities[i] = c.witness.Mask(&state.Entities[i])
	}
	result.contacts = slices.Clone(c.stepper.Contacts())
	return result
}

// firstDifference compares the entities that the seat's client must be able to predict.
func (c *unseenCheck) firstDifference(blind, informed *outcome) (core.Desync, bool) {
	for d := range picture.Differences(&blind.state, &informed.state) {
		e := blind.state.Find(d.ID)
		if e == nil {
			e = informed.state.Find(d.ID)
		}
		shown := c.before.Find(d.ID) == nil || blind.state.Find(d.ID) != nil // a hidden prop is not predicted
		if e.Owner == c.witness.Seat || c.witness.Schema.Kinds[e.Kind].Contested && shown {
			return d, true
		}
	}
	return core.Desync{}, false
}

// connected returns an entity, and those that contacts tie to it, directly or through others.
func connected(start schema.ID, contacts [][2]schema.ID) []schema.ID {
	found := []schema.ID{start}
	for i := 0; i < len(found); i++ {
		for _, pair := range contacts {
			for side, id := range pair {
				other := pair[1-side]
				if id == found[i] && !slices.Contains(found, other) {
					found = append(found, other)
				}
			}
		}
	}
	return found
}
