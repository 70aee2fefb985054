package web

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"
)

const (
	maxRoundSize = 64 << 20 // bytes
	maxCached    = 2 * maxRoundSize
	// copyPatience is how long a guest waits for their turn to have a copy made.
	copyPatience = 20 * time.Second
)

var errBusy = errors.New("the server is busy with other downloads: try again in a minute")

// copyCache holds the shared copies of rounds, and bounds what guests can make the server spend on them. It makes one at a
// time, and rests for as long as each took, so they take at most half of one processor.
type copyCache struct {
	share func(path, page string, limit int64) ([]byte, error)

	mu     sync.Mutex
	copies []*roundCopy  // the least recently asked for first
	busy   chan struct{} // nil unless a copy is being made, or rested from; closed when that ends
}

type roundCopy struct {
	path, page string
	data       []byte
	readers    int
}

// get returns the copy of the round at a path that names a page. Call release once it has been sent.
func (c *copyCache) get(ctx context.Context, path, page string) (data []byte, release func(), err error) {
	patience := time.NewTimer(copyPatience)
	defer patience.Stop()
	for {
		found, busy := c.findOrClaim(path, page)
		if found == nil && busy == nil {
			found, err = c.make(path, page)
		}
		if err != nil {
			return nil, nil, err
		}
		if found != nil {
			return found.data, func() { c.release(found) }, nil
		}
		select {
		case <-busy:
		case <-patience.C:
			return nil, nil, errBusy
		case <-ctx.Done():
			return nil, nil, ctx.Err()
		}
	}
}

// findOrClaim returns a copy that is at hand, or else what to wait for. If it returns neither, the caller must make the copy.
func (c *copyCache) findOrClaim(path, page string) (found *roundCopy, busy <-chan struct{}) {
	c.mu.Lock()
	defer c.mu.Unlock()
	i := slices.IndexFunc(c.copies, func(k *roundCopy) bool { return k.path == path && k.page == page })
	if i >= 0 {
		found = c.copies[i]
		found.readers++
		c.copies = append(slices.Delete(c.copies, i, i+1), found)
		return found, nil
	}
	if c.busy != nil {
		return nil, c.busy
	}
	c.busy = make(chan struct{})
	return nil, nil
}

func (c *copyCache) make(path, page string) (*roundCopy, error) {
	began := time.Now()
	defer func() { time.AfterFunc(time.Since(began), c.endRest) }()
	data, err := c.share(path, page, maxRoundSize)
	if err != nil {
		return nil, err
	}
	made := &roundCopy{path: path, page: page, data: data, readers: 1}
	if !c.store(made) {
		return nil, errBusy
	}
	return made, nil
}

func (c *copyCache) endRest() {
	c.mu.Lock()
	defer c.mu.Unlock()
	close(c.busy)
	c.busy = nil
}

// store adds a copy in the place of old ones that nobody is being sent, and reports whether it fits.
func (c *copyCache) store(made *roundCopy) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	total := cap(made.data)
	for _, k := range c.copies {
		total += cap(k.data)
	}
	c.copies = slices.DeleteFunc(c.copies, func(k *roundCopy) bool {
		if total <= maxCached || k.readers > 0 {
			return false
		}
		total -= cap(k.data)
		return true
	})
	if total > maxCached {
		return false
	}
	c.copies = append(c.copies, made)
	return true
}

func (c *copyCache) release(k *roundCopy) {
	c.mu.Lock()
	defer c.mu.Unlock()
	k.readers--
}
