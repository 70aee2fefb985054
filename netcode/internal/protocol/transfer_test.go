package protocol_test

import (
	"errors"
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
)

func TestClientTakesPiecesOnlyInOrder(t *testing.T) {
	first := protocol.Fragment{Kind: 1, Tag: 7, Size: 4, Data: []byte("ab")}
	for name, c := range map[string]struct {
		next protocol.Fragment
		want string // empty if the connection must close
	}{
		"the rest":     {protocol.Fragment{Kind: 1, Tag: 7, Size: 4, Offset: 2, Data: []byte("cd")}, "abcd"},
		"a new parcel": {protocol.Fragment{Kind: 1, Tag: 8, Size: 1, Data: []byte("x")}, "x"},
		"a gap":        {protocol.Fragment{Kind: 1, Tag: 7, Size: 4, Offset: 3, Data: []byte("d")}, ""},
		"too much":     {protocol.Fragment{Kind: 1, Tag: 7, Size: 4, Offset: 2, Data: []byte("cde")}, ""},
		"another size": {protocol.Fragment{Kind: 1, Tag: 7, Size: 9, Offset: 2, Data: []byte("cd")}, ""},
		"another tag":  {protocol.Fragment{Kind: 1, Tag: 8, Size: 4, Offset: 2, Data: []byte("cd")}, ""},
		"no beginning": {protocol.Fragment{Kind: 2, Size: 4, Offset: 2, Data: []byte("cd")}, ""},
	} {
		impose(t, func(t *testing.T, s *impostor) {
			s.welcome(welcome())
			for _, fragment := range []protocol.Fragment{first, c.next} {
				s.send(protocol.Forge(protocol.TypeTransfer, fragment.Code), true)
			}
			s.run(48 * ms)
			p, size := s.client.Collect(1)
			closed := errors.Is(s.client.Status().Err, core.ErrMalformed)
			if closed != (c.want == "") || !closed && (string(p.Data) != c.want || size != len(c.want)) {
				t.Errorf("%s: got %q of %d bytes; closed: %t", name, p.Data, size, closed)
			}
		})
	}
}
