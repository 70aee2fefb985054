package replay

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/internal/recordtest"
)

// roundOn returns a round that is written to a disk.
func roundOn(out *disk, meta Meta) *Round {
	r := new(Archive).newRound(meta, Origin{})
	r.recorder = startRecorder(meta, queuedChunks, func(*writer) (io.WriteCloser, error) { return out, nil })
	return r
}

func TestRoundOnAStuckDiskHoldsUpNoOtherRoomAndSaysWhatItLacks(t *testing.T) {
	const chunk, lostChunks = 108, 2
	source := mustRead(t, looped(t, chunk*(1+queuedChunks+lostChunks)+1))
	ticks := recordtest.Pack(recordsOf(source)...)
	synctest.Test(t, func(t *testing.T) {
		out := &disk{room: 1 << 30}
		round := roundOn(out, source.Meta)
		round.Add(ticks[0])
		synctest.Wait()
		out.stuck = make(chan struct{}) // after the header, so that the writer sticks on a chunk
		for _, rec := range ticks[1:] {
			round.Add(rec)
			synctest.Wait()
		}
		if held := cap(unpackers) - len(unpackers); held > 0 {
			t.Errorf("%d unpackers wait for the disk, want none", held)
		}
		close(out.stuck)
		synctest.Wait()
		round.Finish()
		if _, err := round.Wait(); err != nil {
			t.Fatal(err)
		}
		want := fmt.Sprint("lacks ", chunk*lostChunks)
		if notice := mustRead(t, out.Bytes()).Info().Notice; !strings.Contains(notice, want) {
			t.Errorf("the notice is %q, want one that it %s ticks", notice, want)
		}
	})
}

func TestTicksOfARoomThatHangsAreWritten(t *testing.T) {
	source := mustRead(t, looped(t, 150))
	synctest.Test(t, func(t *testing.T) {
		out := &disk{room: 1 << 30}
		round := roundOn(out, source.Meta)
		defer round.Finish()
		for _, rec := range recordtest.Pack(recordsOf(source)...) {
			round.Add(rec)
		}
		time.Sleep(2 * time.Second)
		synctest.Wait()
		if got := mustRead(t, out.Bytes()).Info().Ticks; got != 150 {
			t.Errorf("%d ticks are on the disk, want all 150", got)
		}
	})
}

func TestRoundIsWrittenAsItsTicksWouldBeAllAtOnce(t *testing.T) {
	source := mustRead(t, looped(t, 500))
	records := recordsOf(source)
	var want bytes.Buffer
	if err := SaveRecords(&want, source.Meta, records); err != nil {
		t.Fatal(err)
	}
	out := &disk{room: 1 << 30}
	round := roundOn(out, source.Meta)
	for _, rec := range recordtest.Pack(records...) {
		round.Add(rec)
	}
	round.Finish()
	if _, err := round.Wait(); err != nil || !bytes.Equal(out.Bytes(), want.Bytes()) {
		t.Errorf("got %d bytes and the error %v, want the same %d", out.Len(), err, want.Len())
	}
}
