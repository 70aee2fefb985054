package relay

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"
)

const (
	// maxFrame is more than any sound packet with its headers of TURN.
	maxFrame = 1500
	// frameRate is how many frames a second are read from one stream, and in a burst.
	frameRate = 4000
)

var errLongFrame = errors.New("a frame of TURN is too long")

// streams is the TURN server's listener. It has the TCP connections that speak TURN, and the WebSockets that carry it.
type streams struct {
	*handover
	mu   sync.Mutex
	open map[*net.TCPAddr]*stream // by the very address that the TURN server is given
}

func newStreams(addr net.Addr) *streams {
	return &streams{handover: newHandover(addr), open: map[*net.TCPAddr]*stream{}}
}

// serve gives a connection to the TURN server, and returns once that is closed. Without an allocation, that is soon.
func (s *streams) serve(ctx context.Context, conn net.Conn, from *net.TCPAddr) {
	st := &stream{Conn: conn, from: from, reader: bufio.NewReaderSize(conn, maxFrame), frames: rate.NewLimiter(frameRate, frameRate)}
	st.ctx, st.end = context.WithCancel(ctx)
	st.timeout = time.AfterFunc(strangerTime, st.end)
	s.mu.Lock()
	s.open[from] = st
	s.mu.Unlock()

	s.give(st)
	<-st.ctx.Done()

	st.timeout.Stop()
	s.mu.Lock()
	delete(s.open, from)
	s.mu.Unlock()
	_ = conn.SetDeadline(time.Now()) // so that the close waits for no peer
	_ = conn.Close()
}

// keep lets the stream from an address last until ctx is done.
func (s *streams) keep(ctx context.Context, from *net.TCPAddr) {
	s.mu.Lock()
	defer s.mu.Unlock()
	st := s.open[from]
	if st != nil {
		st.timeout.Stop()
		context.AfterFunc(ctx, st.end)
	}
}

// serveTURN is TURN over TCP for a host or guest who may have nothing but HTTP to reach the relay by.
func (r *Relay) serveTURN(w http.ResponseWriter, request *http.Request) {
	from, err := netip.ParseAddrPort(request.RemoteAddr)
	if err != nil {
		http.Error(w, malformed.text, http.StatusBadRequest)
		return
	}
	conn := r.accept(w, request)
	if conn != nil {
		r.streams.serve(r.ctx, websocket.NetConn(r.ctx, conn, websocket.MessageBinary), net.TCPAddrFromAddrPort(from))
	}
}

// stream is one of the listener's connections.
type stream struct {
	net.Conn
	from    *net.TCPAddr
	reader  *bufio.Reader
	frames  *rate.Limiter
	timeout *time.Timer
	ctx     context.Context
	end     context.CancelFunc
}

// Read returns one whole frame. Pion would gather a frame of up to 64 KB, and go one call deeper for each piece of it.
func (s *stream) Read(b []byte) (int, error) {
	err := s.frames.Wait(s.ctx)
	if err != nil {
		return 0, err
	}
	header, err := s.reader.Peek(4)
	if err != nil {
		return 0, err
	}
	size := frameSize(header)
	if size > min(maxFrame, len(b)) {
		return 0, errLongFrame
	}
	_, err = s.reader.Peek(size)
	if err != nil {
		return 0, err
	}
	return s.reader.Read(b[:size])
}

// frameSize returns the size of the STUN message, or of the padded channel data, that starts with four bytes.
func frameSize(header []byte) int {
	const stunHeader, channelHeader, firstChannel = 20, 4, 0x40
	length := int(binary.BigEndian.Uint16(header[2:]))
	if header[0] < firstChannel {
		return stunHeader + length
	}
	return channelHeader + (length+3)/4*4
}

func (s *stream) RemoteAddr() net.Addr { return s.from }

func (s *stream) Close() error {
	s.end()
	return nil
}
