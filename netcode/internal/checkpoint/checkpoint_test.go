package checkpoint_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"reflect"
	"slices"
	"testing"
	"time"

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

// attic returns a checkpoint whose setup, and the end of whose rules, are long and the same on every tick.
func attic(tick schema.Tick) *checkpoint.Room {
	long := bytes.Repeat([]byte("same"), 50)
	return &checkpoint.Room{Layout: []byte("{}"), Name: "attic", Instance: 1, Tick: tick, Setup: long, Rules: fmt.Append(nil, tick, long)}
}

// appended returns a folder whose room has had three checkpoints, of ticks 1 to 3, and the size of its file after each.
func appended(t *testing.T) (folder *checkpoint.Folder, sizes []int) {
	t.Helper()
	folder, err := checkpoint.Claim(t.TempDir(), "7420")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = folder.Close() })
	var log checkpoint.Log
	for tick := range schema.Tick(3) {
		if err := log.Save(folder, attic(tick+1), tick == 1); err != nil {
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
			if err == nil {
				got = room.Tick
				saved := attic(got)
				saved.Torn = len(left) != sizes[got-1]
				if !reflect.DeepEqual(room, saved) {
					t.Fatalf("%d bytes of %v give %+v, want %+v", size, sizes, room, saved)
				}
			}
			if got != want {
				t.Fatalf("%d bytes of %v give tick %d and the error %v, want tick %d", size, sizes, got, err, want)
			}
		}
	}
}

func TestAppendedCheckpointLeavesOutWhatHasNotChanged(t *testing.T) {
	_, sizes := appended(t)
	if size := sizes[2] - sizes[1]; size > sizes[0]/3 {
		t.Errorf("an appended checkpoint takes %d bytes, want under a third of the first one's %d", size, sizes[0])
	}
}

func TestLogStartsANewFileInTimeOrIfItsOwnIsGone(t *testing.T) {
	folder, _ := appended(t)
	path := folder.Path("attic")
	var log checkpoint.Log
	for i, c := range []struct {
		at      time.Duration
		removed bool
		lines   int
	}{
		{0, false, 2},
		{checkpoint.RenewInterval - time.Second, false, 4},
		{checkpoint.RenewInterval, false, 2},
		{checkpoint.RenewInterval + time.Second, true, 2},
	} {
		if c.removed {
			folder.Remove("attic")
		}
		saved := attic(schema.Tick(i + 1))
		saved.Time = saved.Time.Add(c.at)
		if err := log.Save(folder, saved, false); err != nil {
			t.Fatal(err)
		}
		file, err := os.ReadFile(path)
		if lines := bytes.Count(file, []byte("\n")); err != nil || lines != c.lines {
			t.Errorf("after %v the file has %d lines, with the error %v, want %d", c.at, lines, err, c.lines)
		}
	}
}

// FuzzAppended works behind the checksum of a checkpoint that follows a sound one.
func FuzzAppended(f *testing.F) {
	first, err := attic(1).Encode()
	if err != nil {
		f.Fatal(err)
	}
	for _, sameEnd := range []int{-1, 5, 1 << 30} {
		f.Add(fmt.Appendf(nil, `{"instance":"1","name":"attic","tick":2,"same_setup":true,"same_end":%d}`, sameEnd))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		file := fmt.Appendf(slices.Clone(first), "hindsight checkpoint 2 %08x\n%s", crc32.ChecksumIEEE(body), body)
		room, err := checkpoint.Decode(file)
		if err == nil && (string(room.Layout) != "{}" || len(room.Rules) > len(file)) {
			t.Errorf("got %+v, want the first one's layout, and rules that fit in the file", room)
		}
	})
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
