package signalling_test

import (
	"testing"

	"github.com/hindsight/hindsight/internal/signalling"
)

// A relay passes a guest's data on to a host, whose line would end at a message that is too long or unsound.
func FuzzWhatParsesCanBePassedOn(f *testing.F) {
	f.Add([]byte(`{"type":"signal","data":{"offer":"<a>\u2028"}}`))
	f.Add([]byte(`{"type":"ring","call":1,"addr":"::ffff:10.0.0.1","ticket":{"user":"u","password":"p","port":1}}`))
	f.Add([]byte(`{"type":"ring","addr":"fe80::1%\n"}`))
	f.Add([]byte("{\"type\":\"signal\",\"data\":\"\xff\"}"))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := signalling.Parse(data)
		if err != nil {
			return
		}
		if m.Addr.Zone() != "" || m.Addr.Is4In6() {
			t.Errorf("the address is %q, want it plain", m.Addr)
		}
		passed, err := signalling.Marshal(signalling.Message{Type: signalling.Signal, Call: 1<<64 - 1, Data: m.Data})
		if err != nil || len(passed) > signalling.MaxMessage {
			t.Fatalf("passing it on gives %d bytes and %v", len(passed), err)
		}
		again, err := signalling.Parse(passed)
		if err != nil || len(again.Data) > len(m.Data) {
			t.Errorf("the data %q arrives as %q, with %v", m.Data, again.Data, err)
		}
	})
}
