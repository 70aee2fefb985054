package schema

import "slices"

// The fields that a kind starts with if it is a Joint. The physics has more after them.
const (
	JointA     = iota // the id of the first body, or zero for the world
	JointB            // likewise the second
	JointLives        // the Life of the first body, plus 256 times that of the second
	JointAX           // where the joint meets the first body, from that body's place and turning with it
	JointAY
	JointBX // likewise the second
	JointBY
)

func (k *Kind) canBeJoint() bool {
	if k.Role != Abstract || len(k.Fields) <= JointBY {
		return false
	}
	return !slices.ContainsFunc(k.Fields[:JointBY+1], func(f Field) bool { return f.OwnerOnly || f.Blend != Step })
}

// Tied returns the two bodies of a joint in a state, with nil for the world. It reports false if one of them is not in
// the state, or is in another life than when the joint was made. The joint then does nothing.
func (s *Schema) Tied(state *State, joint *Entity) (bodies [2]*Entity, ok bool) {
	for end := range bodies {
		id := ID(joint.Fields[JointA+end])
		if id == 0 {
			continue
		}
		body := state.Find(id)
		life := uint8(joint.Fields[JointLives] >> (8 * end))
		if body == nil || body.Life != life || s.Kinds[body.Kind].Role == Abstract {
			return [2]*Entity{}, false
		}
		bodies[end] = body
	}
	return bodies, true
}
