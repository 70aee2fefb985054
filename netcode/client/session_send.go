package client

import (
	"time"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/internal/wire"
)

// This file is how messages go out through a session, which counts their bytes on the way.

// encode returns a message that is valid until the next call, or nil if it cannot be sent.
func (s *session) encode(t protocol.Type, code func(*wire.Coder)) []byte {
	message, err := protocol.Encode(&s.coder, t, code)
	if err != nil {
		s.log.Error("a message was not sent", "error", err.Error())
		return nil
	}
	return message
}

// write queues a reliable message. There must be a connection.
func (s *session) write(now time.Time, t protocol.Type, code func(*wire.Coder)) {
	s.writeTo(now, s.conn, t, code)
}

func (s *session) writeTo(now time.Time, conn *transport.Conn, t protocol.Type, code func(*wire.Coder)) {
	if message := s.encode(t, code); message != nil {
		s.traffic.message(up, transport.Message{Data: message, Reliable: true})
		conn.Write(now, message)
	}
}

// writeBulk queues a fragment of an upload, and returns its size. There must be a connection.
func (s *session) writeBulk(message []byte) (size int) {
	s.traffic.message(up, transport.Message{Data: message, Reliable: true})
	s.conn.WriteBulk(message)
	return len(message)
}

// allowance returns what updates may take, and whether there is a connection to send them over.
func (s *session) allowance(now time.Time, reliable bool) (a transport.Allowance, connected bool) {
	if s.conn == nil {
		return a, false
	}
	return s.conn.Allowance(now, reliable), true
}

// sendUpdate sends a message at once, so many times over, and returns its size. There must be a connection.
func (s *session) sendUpdate(now time.Time, t protocol.Type, code func(*wire.Coder), reliable bool, copies int) (size int) {
	if reliable {
		s.write(now, t, code)
		s.flush(now)
		return len(s.coder.Bytes())
	}
	message := s.encode(t, code)
	for range copies {
		s.traffic.message(up, transport.Message{Data: message})
		s.conn.Flush(now, message)
	}
	return len(message)
}

// flush sends the reliable messages that are due, if there is a connection.
func (s *session) flush(now time.Time) {
	if s.conn != nil {
		s.conn.Flush(now, nil)
	}
}
