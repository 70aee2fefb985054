package replay

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
)

// disk takes so many bytes, and then is full. While it is stuck, a write waits.
type disk struct {
	bytes.Buffer
	room   int
	stuck  chan struct{}
	closed bool
}

func (d *disk) Write(p []byte) (int, error) {
	if d.stuck != nil {
		<-d.stuck
	}
	n, _ := d.Buffer.Write(p[:min(len(p), d.room-d.Len())])
	if n < len(p) {
		return n, &os.PathError{Op: "write", Path: "file", Err: syscall.ENOSPC}
	}
	return n, nil
}

func (d *disk) Close() error {
	d.closed = true
	return nil
}

func TestRecorderWritesWhatItIsGiven(t *testing.T) {
	source := fixture(t, clientFixture)
	out := &disk{room: 1 << 30}
	frames := framesOf(source)
	r := NewRecorder(out, source.Meta)
	for _, f := range frames {
		r.Add(f)
	}
	if err := r.Close(); err != nil || !out.closed || !reflect.DeepEqual(framesOf(mustRead(t, out.Bytes())), frames) {
		t.Errorf("the frames do not come back: %v", err)
	}
	if err := NewRecorder(&disk{}, source.Meta).Close(); !errors.Is(err, errEmpty) {
		t.Errorf("without frames, got %v", err)
	}
}

func TestFullDiskEndsTheRecordingAndWhatFitPlays(t *testing.T) {
	stored := fixture(t, clientFixture)
	frames := framesOf(stored)
	var whole bytes.Buffer
	if err := SaveFrames(&whole, stored.Meta, frames); err != nil {
		t.Fatal(err)
	}
	source := mustRead(t, whole.Bytes()) // whose chunks have the sizes of today's writer
	synctest.Test(t, func(t *testing.T) {
		out := &disk{room: int(source.chunks[1].offset) + 100}
		r := NewRecorder(out, source.Meta)
		for _, f := range frames {
			r.Add(f)
			synctest.Wait()
		}
		err := r.Err()
		if !errors.Is(err, syscall.ENOSPC) || !strings.HasPrefix(err.Error(), "the disk is full") || !errors.Is(r.Close(), err) {
			t.Errorf("got %v", err)
		}
		if info := mustRead(t, out.Bytes()).Info(); !info.Truncated || info.Duration != source.chunks[0].end {
			t.Errorf("what was written plays for %v, with the notice %q", info.Duration, info.Notice)
		}
	})
}

func TestStuckDiskBlocksNobody(t *testing.T) {
	meta := fixture(t, clientFixture).Meta
	synctest.Test(t, func(t *testing.T) {
		out := &disk{room: 1 << 30, stuck: make(chan struct{})}
		r := NewRecorder(out, meta)
		for i := range 1 + queuedFrames + 50 {
			r.Add(&core.Frame{At: time.Duration(i) * time.Millisecond, View: core.View{Status: core.Status{Seat: 1}}})
			synctest.Wait()
		}
		close(out.stuck)
		if err := r.Close(); err != nil {
			t.Fatal(err)
		}
		if notice := mustRead(t, out.Bytes()).Info().Notice; !strings.Contains(notice, "lacks 50 frames") {
			t.Errorf("the notice is %q", notice)
		}
	})
}

func TestRowsAreWrittenEvenIfNoMoreCome(t *testing.T) {
	source := fixture(t, clientFixture)
	first := framesOf(source)[0]
	synctest.Test(t, func(t *testing.T) {
		out := &disk{room: 1 << 30}
		r := NewRecorder(out, source.Meta)
		defer r.Close()
		r.Add(first)
		r.Add(first) // as a coarse clock would have it
		time.Sleep(2 * time.Second)
		synctest.Wait()
		if n := len(framesOf(mustRead(t, out.Bytes()))); n != 2 {
			t.Errorf("%d frames are on disk", n)
		}
	})
}

func names(t *testing.T, dir string) (list []string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range entries {
		list = append(list, e.Name())
	}
	return list
}

func TestSaveNeverOverwritesNorLeavesItsFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	synctest.Test(t, func(t *testing.T) {
		for _, stem := range []string{"clip", "clip", "../../c\x00l:i\\p", "名前"} {
			if _, err := Save(dir, stem, func(io.Writer) error { return nil }); err != nil {
				t.Fatal(err)
			}
		}
		if _, err := Save(dir, "failed", func(io.Writer) error { return syscall.ENOSPC }); err == nil {
			t.Error("a failure to write was not reported")
		}
		now := time.Now().Format(dateInName)
		want := []string{"clip-" + now + "-2.replay", "clip-" + now + "-3.replay", "clip-" + now + ".replay", "replay-" + now + ".replay"}
		if got := names(t, dir); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}
