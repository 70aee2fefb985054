package replay

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// The fixtures are of one arena match of 16 players, and every later version must play them. Never write them again.
const (
	serverFixture  = "testdata/server-v1.replay"
	clientFixture  = "testdata/client-v1.replay"
	steppedFixture = "testdata/server-v4.replay"
)

func contents(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func readBytes(data []byte) (*Recording, error) { return Read(bytes.NewReader(data), int64(len(data))) }

func mustRead(t testing.TB, data []byte) *Recording {
	t.Helper()
	r, err := readBytes(data)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func fixture(t testing.TB, path string) *Recording {
	t.Helper()
	return mustRead(t, contents(t, path))
}

func recordsOf(r *Recording) (records []*core.Record) {
	for _, next := range r.rows(0, maxLength, withSteps) {
		records = append(records, next.record)
	}
	return records
}

func framesOf(r *Recording) (frames []*core.Frame) {
	for _, next := range r.rows(0, maxLength, withSteps) {
		frames = append(frames, next.frame)
	}
	return frames
}

// looped returns a recording that plays a server's fixture again and again, for a number of ticks.
func looped(t testing.TB, ticks int) []byte {
	t.Helper()
	r := fixture(t, steppedFixture)
	records := recordsOf(r)
	var file bytes.Buffer
	w := newWriter(&file, r.Meta)
	for i := range ticks {
		rec := *records[i%len(records)]
		shift := schema.Tick(i - i%len(records))
		rec.State.Tick += shift
		rec.Events = slices.Clone(rec.Events)
		rec.Shots = slices.Clone(rec.Shots)
		for k := range rec.Events {
			rec.Events[k].Tick += shift
		}
		for k := range rec.Shots {
			v := *rec.Shots[k].Verdict
			v.Tick += shift
			v.Claimed += float64(shift)
			v.Judged += float64(shift)
			rec.Shots[k].Verdict = &v
		}
		w.add(row{record: &rec})
	}
	if err := w.close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}
