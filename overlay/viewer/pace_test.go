package viewer

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestAJobOnOneThreadPausesForHalfOfTheTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const work = 100 * time.Millisecond
		start := time.Now()
		ctx := &pacedContext{Context: t.Context(), resumed: start}
		for range 100 {
			time.Sleep(work / 100)
			if err := ctx.Err(); err != nil {
				t.Fatal(err)
			}
		}
		if paused := time.Since(start) - work; paused < work/2 || paused > work {
			t.Errorf("%v of work paused for %v, want nearly as long", work, paused)
		}
	})
}
