package viewer

import (
	"context"
	"runtime"
	"time"
)

// paced returns a context for one long job in the background, which must call its Err often. Where there is only one
// thread, as in a page, nothing would interrupt that job, so Err pauses now and then to let frames be drawn.
func paced(ctx context.Context) context.Context {
	if runtime.GOMAXPROCS(0) > 1 {
		return ctx
	}
	return &pacedContext{Context: ctx, resumed: time.Now()}
}

type pacedContext struct {
	context.Context
	resumed time.Time
}

func (c *pacedContext) Err() error {
	const slice = 4 * time.Millisecond
	if time.Since(c.resumed) > slice {
		time.Sleep(slice)
		c.resumed = time.Now()
	}
	return c.Context.Err()
}
