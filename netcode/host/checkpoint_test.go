package host

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/internal/recorder"
	"github.com/hindsight/hindsight/netcode/schema"
)

// storedVersion1 is the rules' part of a checkpoint as the first version wrote it. It never changes.
const storedVersion1 = "\x00hosted\n" +
	`{"Version":1,"Bots":13,"Recording":"0a1b2c3d","Played":15,"NextRecording":"11223344","Part":2,"Began":900,"Vacated":{"4":77}}` +
	"\nthe game's\nbytes"

func TestStoredMemoryOfEachVersionIsRead(t *testing.T) {
	const unmarked = `{"Version":1,"Place":2,"Recording":"0a1b2c3d"}`
	version1 := roomMemory{Version: 1, Bots: schema.GroupOf(2, 3), Memory: recorder.Memory{
		Recording: "0a1b2c3d", Played: schema.GroupOf(1, 2, 3), NextRecording: "11223344",
		Part: 2, Began: 900, Vacated: map[schema.Seat]schema.Tick{4: 77},
	}}
	for _, c := range []struct {
		stored string
		memory roomMemory
		own    string
	}{
		{storedVersion1, version1, "the game's\nbytes"},
		{unmarked, roomMemory{Memory: recorder.Memory{Recording: "0a1b2c3d"}}, unmarked},
		{`{"Recording":true}`, roomMemory{}, `{"Recording":true}`},
		{"\x01\x02", roomMemory{}, "\x01\x02"},
	} {
		memory, own, err := splitMemory([]byte(c.stored))
		if err != nil || !reflect.DeepEqual(memory, c.memory) || string(own) != c.own {
			t.Errorf("%q gives %+v, %q and %v; want %+v and %q", c.stored, memory, own, err, c.memory, c.own)
		}
	}
}

func TestMemoryOfALaterVersionIsRefused(t *testing.T) {
	_, _, err := splitMemory([]byte(strings.Replace(storedVersion1, `"Version":1`, `"Version":2`, 1)))
	if err == nil || !strings.Contains(err.Error(), "version 2") {
		t.Errorf("got %v, want an error that names version 2", err)
	}
}

func FuzzSplitMemory(f *testing.F) {
	f.Add([]byte(storedVersion1))
	f.Add([]byte(`{"LastRecording":{"ID":"x"}}`))
	f.Fuzz(func(t *testing.T, stored []byte) {
		_, own, err := splitMemory(stored)
		if err == nil && !bytes.HasSuffix(stored, own) {
			t.Errorf("the game's part of %q is %q, want the end of it", stored, own)
		}
	})
}
