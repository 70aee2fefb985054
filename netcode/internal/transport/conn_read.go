package transport

import (
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
)

// This file is how a connection hands out the messages that have come.

// collect moves whole messages out of the stream, and reports whether its framing is sound.
func (c *Conn) collect(now time.Time) bool {
	for len(c.messages) < maxMessages {
		data, ok := c.stream.read()
		if data == nil {
			return ok
		}
		c.messages = append(c.messages, Message{data, now, true})
	}
	return true
}

// Read returns the next reliable message, or failing that the next datagram. The caller owns it.
func (c *Conn) Read() (Message, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.read()
}

// ReadFirst is Read for the connection's first message. Of several goroutines, only one ever gets a message from it.
func (c *Conn) ReadFirst() (m Message, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.greeted {
		m, ok = c.read()
		c.greeted = ok
	}
	return m, ok
}

// ExpectAnother has ReadFirst return one more message.
func (c *Conn) ExpectAnother() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.greeted = false
}

func (c *Conn) read() (Message, bool) {
	if len(c.messages) == 0 && c.stream.unread && !c.collect(c.start.Add(c.heard)) {
		c.close(c.heard, protocol.ReasonMalformed)
	}
	for _, queue := range [2]*[]Message{&c.messages, &c.datagrams} {
		if len(*queue) > 0 {
			m := (*queue)[0]
			*queue = slices.Delete(*queue, 0, 1)
			return m, true
		}
	}
	return Message{}, false
}

// ReadBulk returns the next message that came through WriteBulk. Those that are not read close the peer's window.
func (c *Conn) ReadBulk() (Message, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bulk == nil {
		return Message{}, false
	}
	data, sound := c.bulk.read()
	if !sound {
		c.close(c.heard, protocol.ReasonMalformed)
	}
	return Message{data, c.start.Add(c.heard), true}, data != nil
}

// HasBulk reports whether ReadBulk may return a message.
func (c *Conn) HasBulk() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.bulk != nil && c.bulk.unread
}

// Arrived returns how many bytes have come of a reliable message that is not whole yet.
func (c *Conn) Arrived() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.stream.partial)
}
