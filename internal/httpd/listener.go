package httpd

import (
	"net"
	"sync"
	"sync/atomic"
)

// evictingListener keeps the number of open connections within a limit. It makes room for a new one by closing the one
// that has been silent the longest, so connections that are only held open keep nobody waiting.
type evictingListener struct {
	net.Listener
	limit int
	clock atomic.Int64 // counts the reads and writes of all connections

	mu   sync.Mutex
	open map[*watchedConn]bool
}

func newEvictingListener(socket net.Listener, limit int) *evictingListener {
	return &evictingListener{Listener: socket, limit: limit, open: map[*watchedConn]bool{}}
}

func (l *evictingListener) Accept() (net.Conn, error) {
	accepted, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	conn := &watchedConn{Conn: accepted, listener: l}
	conn.touch()
	evicted := l.add(conn)
	if evicted != nil {
		_ = evicted.Close() // its client can connect again
	}
	return conn, nil
}

// add counts a connection, and returns the one that must make way for it, if any.
func (l *evictingListener) add(conn *watchedConn) (quietest *watchedConn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.open) >= l.limit {
		for other := range l.open {
			if quietest == nil || other.used.Load() < quietest.used.Load() {
				quietest = other
			}
		}
	}
	l.open[conn] = true
	return quietest
}

// watchedConn notes when bytes last passed over it.
type watchedConn struct {
	net.Conn
	listener *evictingListener
	used     atomic.Int64 // by the listener's clock
}

func (c *watchedConn) touch() { c.used.Store(c.listener.clock.Add(1)) }

func (c *watchedConn) Read(b []byte) (int, error) {
	n, err := c.Conn.Read(b)
	if n > 0 {
		c.touch()
	}
	return n, err
}

func (c *watchedConn) Write(b []byte) (int, error) {
	c.touch()
	return c.Conn.Write(b)
}

func (c *watchedConn) Close() error {
	c.listener.mu.Lock()
	delete(c.listener.open, c)
	c.listener.mu.Unlock()
	return c.Conn.Close()
}
