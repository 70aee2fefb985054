package checkpoint_test

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/checkpoint"
	"github.com/hindsight/hindsight/netcode/schema"
)

func TestServersShareAFolderAndNotTheirRooms(t *testing.T) {
	parent := t.TempDir()
	first, err := checkpoint.Claim(parent, "7420")
	if err == nil {
		err = first.Write(&checkpoint.Room{Name: "../../attic"})
	}
	if err != nil || len(first.List()) != 1 {
		t.Fatal(err)
	}
	if _, err := checkpoint.Claim(parent, "7420"); err == nil {
		t.Error("a folder that is in use was claimed")
	}
	_ = first.Close()
	for name, rooms := range map[string]int{"7421": 0, "7420": 1} {
		if next, err := checkpoint.Claim(parent, name); err != nil || len(next.List()) != rooms || next.Close() != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// appended returns a folder whose room has had three checkpoints, of ticks 1 to 3, and the size of its file after each.
func appended(t *testing.T) (folder *checkpoint.Folder, sizes []int) {
	t.Helper()
	folder, err := checkpoint.Claim(t.TempDir(), "7420")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = folder.Close() })
	for tick := range schema.Tick(3) { // the first finds no file
		if err := folder.Append(&checkpoint.Room{Layout: []byte("{}"), Name: "attic", Instance: 1, Tick: tick + 1}, tick == 1); err != nil {
			t.Fatal(err)
		}
		file, err := os.ReadFile(folder.Path("attic"))
		if err != nil {
			t.Fatal(err)
		}
		sizes = append(sizes, len(file))
	}
	return folder, sizes
}

func TestFileThatACrashCutShortGivesItsLastWholeCheckpoint(t *testing.T) {
	folder, sizes := appended(t)
	file, err := os.ReadFile(folder.Path("attic"))
	if err != nil {
		t.Fatal(err)
	}
	for size := range len(file) + 1 {
		var want schema.Tick
		for i, whole := range sizes {
			if size >= whole {
				want = schema.Tick(i + 1)
			}
		}
		zeros := make([]byte, len(file)-size) // as a power cut may leave
		for _, left := range [][]byte{file[:size], slices.Concat(file[:size], zeros)} {
			var got schema.Tick
			room, err := checkpoint.Decode(left)
			if err == nil && string(room.Layout) == "{}" {
				got = room.Tick
			}
			if got != want {
				t.Fatalf("%d bytes of %v give tick %d and the error %v, want tick %d", size, sizes, got, err, want)
			}
		}
	}
}

func TestWriteLeavesNoneOfTheEarlierCheckpoints(t *testing.T) {
	folder, sizes := appended(t)
	if err := folder.Write(&checkpoint.Room{Layout: []byte("{}"), Name: "attic", Instance: 1, Tick: 4}); err != nil {
		t.Fatal(err)
	}
	file, err := os.ReadFile(folder.Path("attic"))
	if err != nil || len(file) != sizes[0] {
		t.Errorf("the file has %d bytes, with the error %v, want the %d of one checkpoint", len(file), err, sizes[0])
	}
}

// FuzzDecode works behind the checksum.
func FuzzDecode(f *testing.F) {
	file, err := os.ReadFile("../../server/testdata/quest-v1.checkpoint")
	if err != nil {
		f.Fatal(err)
	}
	room, err := checkpoint.Decode(file)
	if err != nil {
		f.Fatal(err)
	}
	room.Layout, err = checkpoint.Describe(quest(1))
	if err != nil {
		f.Fatal(err)
	}
	room.People[0].Announcements = []checkpoint.Announcement{{Key: 1, Data: []byte{2, 1, 'a'}}}
	seed, err := json.Marshal(room)
	if err != nil {
		f.Fatal(err)
	}
	adapt := func(body []byte) (*checkpoint.Adapted, error) {
		room, err := checkpoint.Decode(fmt.Appendf(nil, "hindsight checkpoint 2 %08x\n%s", crc32.ChecksumIEEE(body), body))
		if err != nil {
			return nil, err
		}
		return room.Adapt(quest(2))
	}
	if _, err := adapt(seed); err != nil {
		f.Fatalf("the sound seed gives %v, want it to get past the checksum and be read", err)
	}
	f.Add(seed)
	f.Fuzz(func(t *testing.T, body []byte) {
		adapted, err := adapt(body)
		if err != nil {
			return
		}
		again, err := adapted.Encode()
		if err != nil {
			return
		}
		if _, err := checkpoint.Decode(again); err != nil {
			t.Fatal(err)
		}
	})
}

// quest returns a game that the fixture's entities fit, with its ids from first on.
func quest(first schema.ID) *core.Game {
	fields := make([]schema.Field, 9)
	for i := range fields {
		fields[i] = schema.Field{Name: fmt.Sprint("field_", i), Max: 999, Ref: i == 7}
	}
	s := &schema.Schema{Events: []schema.Event{{Name: "won", Fields: []schema.EventField{
		{Name: "what", Type: schema.RefValue}, {Name: "words", Type: schema.BytesValue, Max: 9},
	}}}}
	for i, perSeat := range []int{1, 2, 1} {
		ids := schema.IDRange{First: first, Count: 63 * perSeat, PerSeat: perSeat}
		s.Kinds = append(s.Kinds, schema.Kind{Name: fmt.Sprint("kind_", i), Fields: fields, IDs: ids})
		first += schema.ID(ids.Count)
	}
	return &core.Game{Name: "quest", Schema: s}
}
