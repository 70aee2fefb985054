package transport

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"net/netip"
	"sync"
	"time"

	"github.com/flynn/noise"
	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/netcode/hosts"
)

// Limits on peers that have no seat yet.
const (
	cookieEpoch   = 10 * time.Second // a cookie is good in its own epoch and the next
	joinTimeout   = 5 * time.Second
	closeLinger   = 2 * time.Second // a closed connection repeats its reason for this long
	pendingWindow = 2               // segments that KCP holds for a connection that is not admitted; a join takes one

	maxPending        = 512
	maxPendingPerHost = 64
	// Once half of maxPending is taken, a host gets only this many, so that a few cannot shut everyone else out.
	crowdedPerHost     = 2
	maxHosts           = 4096
	handshakeRate      = 500 // a second, and as a burst
	hostHandshakeRate  = 50  // a second
	hostHandshakeBurst = 100
	hostMemory         = 10 * time.Second
)

// Listener is the server's side of all handshakes, and finds each packet's connection. It is safe for concurrent
// use, and holds its lock only to look something up: never to decrypt, to shake hands or to send.
type Listener struct {
	static     noise.DHKey
	secret     Key
	send       Send
	maxMessage int

	mu         sync.Mutex
	conns      map[connKey]*entry
	pending    map[[cookieSize]byte]*entry
	hosts      map[netip.Addr]*host
	handshakes *rate.Limiter
	serial     uint64
}

// connKey has neither pointers nor padding, so a map hashes and compares it in one step. It leaves out an address's zone.
type connKey struct {
	ip   [16]byte
	port [2]byte
	id   byte
}

func keyOf(addr netip.AddrPort, id byte) connKey {
	key := connKey{ip: addr.Addr().As16(), id: id}
	binary.BigEndian.PutUint16(key.port[:], addr.Port())
	return key
}

func (c *Conn) key() connKey { return keyOf(c.addr, c.id) }

type entry struct {
	accept  []byte // the cached reply; nil once admitted
	conn    Conn
	cookie  [cookieSize]byte
	expires time.Time
}

type host struct {
	handshakes *rate.Limiter
	pending    int
	seen       time.Time
}

// NewListener returns a Listener with a private key. Its connections accept reliable messages up to maxMessage bytes.
func NewListener(key Key, maxMessage int, send Send) *Listener {
	return &Listener{
		static: keyPair(key), secret: NewKey(), send: send, maxMessage: maxMessage,
		conns: map[connKey]*entry{}, pending: map[[cookieSize]byte]*entry{}, hosts: map[netip.Addr]*host{},
		handshakes: rate.NewLimiter(handshakeRate, handshakeRate),
	}
}

// Deliver takes a packet if it needs no more than decrypting or dropping. It reports false for one that may be part of
// a handshake or a join, or of another protocol, which is left for Receive.
func (l *Listener) Deliver(now time.Time, from netip.AddrPort, packet []byte) bool {
	if !hasPacketSize(packet) {
		return true
	}
	if packet[0] < typeData {
		return false
	}
	conn, pending := l.find(from, idOf(packet))
	if conn != nil && !pending {
		conn.Receive(now, packet)
	}
	return !pending
}

// Receive takes any packet. If it was a sound one for a connection that is not admitted yet, it returns that.
func (l *Listener) Receive(now time.Time, from netip.AddrPort, packet []byte) *Conn {
	switch {
	case !hasPacketSize(packet):
	case packet[0] >= typeData:
		conn, pending := l.find(from, idOf(packet))
		if conn != nil && conn.Receive(now, packet) && pending {
			return conn
		}
	case packet[0] == typeHello && len(packet) >= helloSize && string(packet[nonceEnd:nonceEnd+4]) == magic:
		l.greet(now, from, packet)
	case packet[0] == typeInit && len(packet) == initSize:
		l.initiate(now, from, packet)
	}
	return nil
}

func (l *Listener) find(addr netip.AddrPort, id byte) (conn *Conn, pending bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if e := l.conns[keyOf(addr, id)]; e != nil && e.conn.addr == addr {
		return &e.conn, e.accept != nil
	}
	return nil, false
}

func (l *Listener) greet(now time.Time, from netip.AddrPort, hello []byte) {
	nonce := hello[1:nonceEnd]
	if binary.BigEndian.Uint16(hello[nonceEnd+4:]) != Version {
		l.send(from, binary.BigEndian.AppendUint16(append([]byte{typeVersion}, nonce...), Version))
		return
	}
	l.send(from, append(append([]byte{typeCookie}, nonce...), l.cookie(now, from, nonce)...))
}

// cookie proves that its bearer can receive at an address, at no cost in memory.
func (l *Listener) cookie(now time.Time, from netip.AddrPort, nonce []byte) []byte {
	mac := hmac.New(sha256.New, l.secret[:])
	epoch := uint64(now.UnixNano() / int64(cookieEpoch))
	mac.Write(from.AppendTo(binary.BigEndian.AppendUint64(nil, epoch)))
	mac.Write(nonce)
	return mac.Sum(nil)[:cookieSize]
}

func (l *Listener) initiate(now time.Time, from netip.AddrPort, init []byte) {
	nonce := init[1:nonceEnd]
	cookie := [cookieSize]byte(init[nonceEnd:])
	if !hmac.Equal(cookie[:], l.cookie(now, from, nonce)) &&
		!hmac.Equal(cookie[:], l.cookie(now.Add(-cookieEpoch), from, nonce)) {
		return
	}
	accept, allowed := l.allow(now, cookie, Host(from))
	if accept == nil && allowed {
		accept = l.shake(now, from, init)
	}
	if accept != nil {
		l.send(from, accept)
	}
}

// shake makes a pending connection from an init whose cookie is good. It returns the answer, or nil.
func (l *Listener) shake(now time.Time, from netip.AddrPort, init []byte) (accept []byte) {
	state, err := newHandshake(false, l.static, NewKey())
	if err != nil {
		return nil
	}
	_, _, _, err = state.ReadMessage(nil, init[nonceEnd+cookieSize:][:noiseInit])
	if err != nil {
		return nil
	}
	id := l.freeID(from)
	accept, in, out, err := state.WriteMessage(append([]byte{typeAccept}, init[1:nonceEnd]...), []byte{id})
	if err != nil {
		return nil
	}
	e := &entry{accept: accept, cookie: [cookieSize]byte(init[nonceEnd:]), expires: now.Add(joinTimeout)}
	e.conn.init(now, id, from, out, in, l.maxMessage, l.send)
	e.conn.serving = true
	e.conn.binding = state.ChannelBinding()
	e.conn.stream.setWindow(pendingWindow)
	if !l.add(e) {
		return nil
	}
	return accept
}

// freeID returns one that no connection of an address has, if there is any.
func (l *Listener) freeID(addr netip.AddrPort) (id byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for i := range byte(ids) {
		id = (byte(l.serial) + i) % ids
		if l.conns[keyOf(addr, id)] == nil {
			break
		}
	}
	return id
}

// add reports false if the connection's id or cookie has been taken meanwhile. Its client then repeats the init.
func (l *Listener) add(e *entry) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	h := l.hosts[Host(e.conn.addr)]
	if h == nil || l.conns[e.conn.key()] != nil || l.pending[e.cookie] != nil {
		return false
	}
	l.serial++
	e.conn.serial = l.serial
	l.conns[e.conn.key()] = e
	l.pending[e.cookie] = e
	h.pending++
	return true
}

// Host returns what the limits count as one host: see [hosts.Of].
func Host(from netip.AddrPort) netip.Addr { return hosts.Of(from.Addr()).Addr() }

// allow returns the answer that an init has had already, or else whether its host may start one more handshake.
func (l *Listener) allow(now time.Time, cookie [cookieSize]byte, addr netip.Addr) (accept []byte, allowed bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if e := l.pending[cookie]; e != nil {
		return e.accept, false
	}
	h := l.hosts[addr]
	if h == nil {
		if len(l.hosts) >= maxHosts {
			return nil, false
		}
		h = &host{handshakes: rate.NewLimiter(hostHandshakeRate, hostHandshakeBurst)}
		l.hosts[addr] = h
	}
	h.seen = now
	crowded := h.pending >= maxPendingPerHost || len(l.pending) >= maxPending ||
		h.pending >= crowdedPerHost && len(l.pending) >= maxPending/2
	return nil, !crowded && h.handshakes.AllowN(now, 1) && l.handshakes.AllowN(now, 1)
}

// Pending reports whether the listener still holds a connection, and has not admitted it.
func (l *Listener) Pending(c *Conn) bool {
	conn, pending := l.find(c.addr, c.id)
	return conn == c && pending
}

// Prolong gives a connection that is not admitted yet its whole time again, for a step that comes before its join.
func (l *Listener) Prolong(now time.Time, c *Conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if e := l.conns[c.key()]; e != nil && &e.conn == c && e.accept != nil {
		e.expires = now.Add(joinTimeout)
	}
}

// Admit has the listener keep a pending connection until it closes.
func (l *Listener) Admit(c *Conn) {
	l.mu.Lock()
	if e := l.conns[c.key()]; e != nil {
		l.endPending(e)
	}
	l.mu.Unlock()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stream.setWindow(kcpWindow)
}

func (l *Listener) endPending(e *entry) {
	if e.accept != nil {
		e.accept = nil
		e.expires = time.Time{}
		delete(l.pending, e.cookie)
		l.hosts[Host(e.conn.addr)].pending--
	}
}

// Sweep forgets connections that closed, or that never joined. Call it a few times a second.
func (l *Listener) Sweep(now time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for key, e := range l.conns {
		if e.expires.IsZero() {
			if _, closed := e.conn.Closed(); closed {
				e.expires = now.Add(closeLinger)
			}
		} else if now.After(e.expires) {
			l.endPending(e)
			delete(l.conns, key)
		}
	}
	for addr, h := range l.hosts {
		if h.pending == 0 && now.Sub(h.seen) > hostMemory {
			delete(l.hosts, addr)
		}
	}
}

// Len returns how many connections the listener holds, pending and lingering ones included.
func (l *Listener) Len() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.conns)
}
