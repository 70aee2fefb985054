package replay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// small returns a recording of three chunks and few bodies, so that every byte of it can be tried.
func small(t testing.TB) []byte {
	t.Helper()
	r := fixture(t, serverFixture)
	var file bytes.Buffer
	meta := r.Meta
	meta.Setup = nil
	w := newWriter(&file, meta)
	for i, rec := range recordsOf(r)[200:212] {
		rec.State.Entities = rec.State.Entities[:2]
		rec.Seats = rec.Seats[:1]
		rec.Players = rec.Players[:1]
		w.add(row{record: rec})
		if i%4 == 3 {
			w.flush()
		}
	}
	if err := w.close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestRecordingCutAtAnyBytePlaysItsWholeChunks(t *testing.T) {
	data := small(t)
	whole := mustRead(t, data)
	states := slices.Collect(whole.States())
	for size := range len(data) {
		want := 0
		for _, b := range whole.chunks {
			if b.offset+int64(b.size) <= int64(size) {
				want += int(b.rows)
			}
		}
		r, err := readBytes(data[:size])
		if want == 0 {
			if !errors.Is(err, ErrEmpty) && (!errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), "cut short")) {
				t.Fatalf("cut at %d: got %v", size, err)
			}
			continue
		}
		if err != nil || !slices.EqualFunc(slices.Collect(r.States()), states[:want], (*schema.State).Equal) {
			t.Fatalf("cut at %d: the first %d ticks do not play: %v", size, want, err)
		}
		info := r.Info()
		if !info.Truncated || !strings.Contains(info.Notice, "cut short") || info.Ticks != int64(want) || len(info.Players) != 1 {
			t.Fatalf("cut at %d: %+v", size, info)
		}
	}
}

func TestFlippedByteCostsAtMostItsChunk(t *testing.T) {
	data := small(t)
	whole := mustRead(t, data)
	states := slices.Collect(whole.States())
	for at := preambleSize; at < len(data); at++ {
		want := slices.Clone(states)
		for i, b := range whole.chunks {
			if int64(at) >= b.offset-headSize && int64(at) < b.offset+int64(b.size) {
				want = slices.Delete(want, 4*i, 4*i+4)
			}
		}
		data[at] ^= 1 << (at % 8)
		r, err := readBytes(data)
		if err != nil || r.Info().Notice == "" || !slices.EqualFunc(slices.Collect(r.States()), want, (*schema.State).Equal) {
			t.Fatalf("flipped at %d: want %d ticks and a notice: %v", at, len(want), err)
		}
		data[at] ^= 1 << (at % 8)
	}
}

func TestPictureHoldsOverADamagedChunk(t *testing.T) {
	for _, path := range []string{serverFixture, clientFixture} {
		data := contents(t, path)
		whole := fixture(t, path)
		data[whole.chunks[1].offset+100]++
		r := mustRead(t, data)
		held := r.Frames(2500*time.Millisecond, 0, 0)[0]
		before := whole.Frames(whole.chunks[0].end, 0, 0)[0]
		if !held.Status.Stale || !slices.Equal(held.Items, before.Items) || !strings.Contains(r.Info().Notice, "from 0:01.8 to 0:03.6 is skipped") {
			t.Errorf("%s: stale: %t; notice: %q", path, held.Status.Stale, r.Info().Notice)
		}
		after := r.Frames(3900*time.Millisecond, 0, 0)[0]
		if after.Status.Stale || !slices.Equal(after.Items, whole.Frames(after.At, 0, 0)[0].Items) {
			t.Errorf("%s does not play on after the damage", path)
		}
	}
}

// resealed returns a file with the head of its first chunk changed, and checksums that hold.
func resealed(t *testing.T, change func(head, payload []byte)) []byte {
	t.Helper()
	data := small(t)
	b := mustRead(t, data).chunks[0]
	head := data[b.offset-headSize : b.offset]
	payload := data[b.offset : b.offset+int64(b.size)]
	change(head, payload)
	binary.LittleEndian.PutUint32(head[28:], checksum(payload))
	binary.LittleEndian.PutUint32(head[32:], checksum(head[:32]))
	return data
}

func TestChunkThatClaimsAHugeSizeIsSkipped(t *testing.T) {
	for notice, data := range map[string][]byte{
		"it claims 4294967295 bytes":                 resealed(t, func(head, _ []byte) { binary.LittleEndian.PutUint32(head[4:], 1<<32-1) }),
		"it claims to unpack to 1099511627776 bytes": resealed(t, func(_, payload []byte) { copy(payload, append(binary.AppendUvarint(nil, 1<<40), 1)) }),
		"its contents make no sense":                 resealed(t, func(head, _ []byte) { binary.LittleEndian.PutUint32(head[8:], 1<<31) }),
	} {
		r := mustRead(t, data)
		ticks := len(slices.Collect(r.States()))
		if ticks != 8 || !strings.Contains(r.Info().Notice, notice) || len(r.Frames(0, 0, 0)) != 1 {
			t.Errorf("%d ticks play, with the notice %q; want 8 and %q", ticks, r.Info().Notice, notice)
		}
	}
}

func TestWhatIsNoRecordingIsNamed(t *testing.T) {
	newer := small(t)
	dir := t.TempDir()
	newer[len(magic)] = Version + 1
	for _, c := range []struct {
		data []byte
		want error
	}{
		{nil, ErrEmpty}, {[]byte("\x89PNG\r\n\x1a\n and so on"), ErrNotReplay}, {[]byte("{"), ErrNotReplay}, {newer, ErrNewer},
		{append(small(t)[:preambleSize], make([]byte, 1<<16)...), ErrDamaged},
	} {
		path := filepath.Join(dir, "file")
		if err := os.WriteFile(path, c.data, 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := Open(path)
		_, statErr := Stat(path)
		if !errors.Is(err, c.want) || !errors.Is(statErr, c.want) || !strings.HasPrefix(err.Error(), path) {
			t.Errorf("got %v and %v, want %v", err, statErr, c.want)
		}
	}
	if _, err := Open(dir); !errors.Is(err, ErrNotReplay) {
		t.Errorf("for a folder, got %v", err)
	}
}

func TestStatAgreesWithOpen(t *testing.T) {
	cut := filepath.Join(t.TempDir(), "cut")
	if err := os.WriteFile(cut, contents(t, serverFixture)[:20_000], 0o600); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{serverFixture, clientFixture, cut} {
		if info, err := Stat(path); err != nil || !reflect.DeepEqual(info, fixture(t, path).Info()) {
			t.Errorf("%s: got %v, of %v", path, err, info.Duration)
		}
	}
}

// exercise does all that a viewer can, and checks what a renderer relies on.
func exercise(t *testing.T, r *Recording) {
	info := r.Info()
	for _, as := range []schema.Seat{0, 1} {
		for _, at := range []time.Duration{0, info.Duration / 3, info.Duration} {
			frames := r.Frames(at, time.Second, as)
			if frames[len(frames)-1].At != at {
				t.Fatalf("the frame for %v is for %v", at, frames[len(frames)-1].At)
			}
			for _, it := range frames[len(frames)-1].Items {
				for i, f := range info.Game.Schema.Kinds[it.Kind].Fields {
					if v := it.Values[i] / f.Unit(); f.Blend == schema.Step && (v < float64(f.Min)-0.5 || v > float64(f.Max)+0.5) {
						t.Fatalf("%s is %v", f.Name, v)
					}
				}
			}
		}
	}
	r.Marks()
	for _, shot := range r.Shots() {
		if shot.Explain(info.Game) == "" || shot.Shape() == "" {
			t.Fatalf("a shot has no words: %+v", shot)
		}
	}
	_ = r.Clip(&bytes.Buffer{}, 0, time.Second) // it may fail, but not crash
	for range r.Records() {
	}
	game := *info.Game
	game.NewModel = func([]byte) (core.Model, error) { return idle{}, nil }
	if result, err := r.Verify(t.Context(), &game); err == nil && result.Ticks == 0 {
		t.Fatal("no difference was reported over no ticks")
	}
	_ = r.Share(io.Discard, "", &game, Private{Fields: []string{"coins"}}) // likewise
	info.Geometry.Bounds()
	for _, it := range r.Frames(0, 0, 0)[0].Items {
		info.Geometry.Place(game.Schema, &it)
	}
}

type idle struct{}

func (idle) Move(*core.Step) {}

func FuzzRead(f *testing.F) {
	seed := small(f)
	mustRead(f, seed)
	f.Add(seed)
	f.Add(contents(f, "testdata/rink-v4.replay"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if r, err := readBytes(data); err == nil {
			exercise(t, r)
		}
	})
}

// FuzzContents gets past the checksums and the compression, which stop nearly all that FuzzRead tries.
func FuzzContents(f *testing.F) {
	z, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1)) // the options are sound
	assemble := func(head, notes, tables, steps []byte, rows uint32, end int64) []byte {
		packed := func(parts ...[]byte) (payload []byte) {
			for _, part := range parts {
				payload, _ = pack(payload, z, &coder{buf: part}) // if it is too long, the file is damaged another way
			}
			return payload
		}
		file := block{kind: blockHeader}.append(binary.LittleEndian.AppendUint16([]byte(magic), Version), packed(head))
		payload := packed(notes, tables)
		if len(steps) > 0 {
			payload = packed(notes, tables, steps)
		}
		return block{kind: blockChunk, rows: rows, end: time.Duration(end)}.append(file, payload)
	}
	const brawl = "testdata/brawl-v4.replay" // its last shot is a spread
	for _, path := range []string{serverFixture, steppedFixture, "testdata/rink-v4.replay", "testdata/client-v4.replay", brawl} {
		var file bytes.Buffer
		whole := fixture(f, path)
		whole.Setup = nil
		whole.stored = nil // or its clip would have the file's own header
		from := 3300 * time.Millisecond
		if path == brawl {
			from = whole.Shots()[3].At - 10*time.Millisecond
		}
		if err := whole.Clip(&file, from, from+50*time.Millisecond); err != nil {
			f.Fatal(err)
		}
		r := mustRead(f, file.Bytes())
		head := &coder{}
		head.header(&r.header)
		b := r.chunks[0]
		notes, rest, _ := unpack(file.Bytes()[b.offset:][:b.size], r.zstd, Version) // it has just been written
		tables, rest, _ := unpack(rest, r.zstd, r.version)
		steps := &coder{}
		if len(rest) > 0 {
			steps, _, _ = unpack(rest, r.zstd, r.version)
		}
		mustRead(f, assemble(head.buf, notes.buf, tables.buf, steps.buf, b.rows, int64(b.end))) // or no mutation would get far
		f.Add(head.buf, notes.buf, tables.buf, steps.buf, b.rows, int64(b.end))
	}
	changed := later(fixture(f, "testdata/server-v3.replay").Game.Schema)
	f.Fuzz(func(t *testing.T, head, notes, tables, steps []byte, rows uint32, end int64) {
		if r, err := readBytes(assemble(head, notes, tables, steps, rows, end)); err == nil {
			exercise(t, r.Clone())
			r.Adapt(changed)
			exercise(t, r)
		}
	})
}

func TestStepsThatMakeNoSenseAreNotTakenForAgreement(t *testing.T) {
	whole := fixture(t, steppedFixture)
	game := *whole.Game
	game.NewModel = func([]byte) (core.Model, error) { return idle{}, nil }
	b := whole.chunks[0]
	data := contents(t, steppedFixture)
	payload := data[b.offset:][:b.size]
	_, rest, _ := unpack(payload, whole.zstd, whole.version) // the fixture is sound
	_, rest, _ = unpack(rest, whole.zstd, whole.version)
	rows := int64(b.rows)
	for name, numbers := range map[string][]int64{
		"an id out of range":         {rows, 0, int64(schema.MaxID) + 1},
		"the removal of nothing":     {rows, 0, int64(schema.MaxID), patchRemove, 0, rows - 1, rows, rows},
		"an unknown kind":            {rows, 0, 1, patchReplace, 31, 0, 0, 0, 0, rows - 1, rows, rows},
		"a field that is not there":  {rows, 0, 1, patchFields, 1 << 24, 1, 0, rows - 1, rows, rows},
		"a seat with two inputs":     {rows, rows, 0, 2, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, rows - 1, rows},
		"a change to a missing step": {0, rows - 1, 0, 0, rows - 1, rows, rows},
	} {
		steps := &coder{}
		for _, n := range numbers {
			steps.number(n)
		}
		forged, err := pack(slices.Clone(payload[:len(payload)-len(rest)]), encoder(), steps)
		if err != nil {
			t.Fatal(err)
		}
		r := mustRead(t, b.append(slices.Clone(data[:b.offset-headSize]), forged))
		_, err = r.Verify(t.Context(), &game)
		if !errors.Is(err, ErrUnverifiable) || !strings.Contains(err.Error(), "none of its ticks can be read") {
			t.Errorf("%s: got %v, want word that nothing can be read", name, err)
		}
	}
}

func TestMissingFileIsNamedInPlainWords(t *testing.T) {
	_, err := Open("nope")
	if !errors.Is(err, fs.ErrNotExist) || !strings.HasPrefix(err.Error(), "cannot open the recording nope: ") {
		t.Errorf("got %v, want word that the recording nope cannot be opened", err)
	}
}

func TestDamagedHeadIsSaidToCostOnlyItsOwnBlock(t *testing.T) {
	data := contents(t, steppedFixture)
	b := mustRead(t, data).chunks[0]
	data[b.offset-headSize] ^= 1
	want := fmt.Sprintf("The %d bytes from byte %d are damaged", int64(b.size)+headSize, b.offset-headSize)
	if got := mustRead(t, data).Info().Notice; !strings.Contains(got, want) {
		t.Errorf("got the notice %q, want %q in it", got, want)
	}
}
