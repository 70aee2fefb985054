//go:build !js

package signalling

import (
	"context"
	"errors"
	"time"

	"github.com/coder/websocket"
)

const (
	// A line is pinged this often, since a router that restarts forgets a TCP connection without telling either end.
	pingInterval = 2 * time.Second
	// lastWords is how long a line that is ending waits for its peer to read what is left.
	lastWords = time.Second
)

// How long a line waits for the answer to a ping. A host must be back at the relay while its guests' seats still wait. For
// anyone else, it is worse to end a call that TCP has only held up.
const (
	HostPatience  = 4 * time.Second
	UsualPatience = 15 * time.Second
)

// ErrSilent says that the peer has stopped answering.
var ErrSilent = errors.New("it has stopped answering")

// Line carries messages over a WebSocket. One goroutine calls Receive, and must keep doing so. The rest is safe for
// concurrent use.
type Line struct {
	conn *websocket.Conn
	out  chan Message
	ctx  context.Context
	end  context.CancelCauseFunc
}

// NewLine takes over a connection, until ctx is done. So many messages may wait to be sent.
func NewLine(ctx context.Context, conn *websocket.Conn, queue int, patience time.Duration) *Line {
	conn.SetReadLimit(MaxMessage)
	l := &Line{conn: conn, out: make(chan Message, queue)}
	l.ctx, l.end = context.WithCancelCause(ctx)
	go l.write()
	go l.ping(patience)
	return l
}

// Send queues a message. If the peer has left too many unread, it ends the line instead.
func (l *Line) Send(m Message) {
	select {
	case l.out <- m:
	default:
		l.end(ErrSilent)
	}
}

// Offer queues a message that can be done without. It reports false, and drops the message, if the queue is half full.
func (l *Line) Offer(m Message) bool {
	if len(l.out) >= cap(l.out)/2 {
		return false
	}
	l.Send(m)
	return true
}

// Refuse sends a last message, and then ends the line.
func (l *Line) Refuse(code Code, text string) {
	l.Send(Message{Type: Refused, Code: code, Text: text})
	time.AfterFunc(lastWords, l.Close)
}

// Receive waits for the next message. Any error but [ErrMalformed] says that the line has ended.
func (l *Line) Receive() (Message, error) {
	_, data, err := l.conn.Read(l.ctx)
	if err != nil {
		l.end(err)
		return Message{}, context.Cause(l.ctx)
	}
	return Parse(data)
}

// Context returns one that is done once the line has ended.
func (l *Line) Context() context.Context { return l.ctx }

// Close ends the line at once.
func (l *Line) Close() { l.end(nil) }

func (l *Line) write() {
	defer func() { _ = l.conn.CloseNow() }() // it may have failed already
	for {
		select {
		case <-l.ctx.Done():
			return
		case m := <-l.out:
			err := l.writeOne(m)
			if err != nil {
				l.end(err)
			}
		}
	}
}

func (l *Line) writeOne(m Message) error {
	data, err := Marshal(m)
	if err != nil {
		return err
	}
	err = l.conn.Write(l.ctx, websocket.MessageText, data)
	if err == nil && m.Type == Refused {
		_ = l.conn.Close(websocket.StatusNormalClosure, "") // the peer need not answer
		l.Close()
	}
	return err
}

func (l *Line) ping(patience time.Duration) {
	for {
		select {
		case <-l.ctx.Done():
			return
		case <-time.After(pingInterval):
		}
		ctx, cancel := context.WithTimeout(l.ctx, patience)
		err := l.conn.Ping(ctx)
		cancel()
		if err != nil {
			l.end(ErrSilent)
		}
	}
}
