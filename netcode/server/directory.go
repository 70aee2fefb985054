package server

import (
	"cmp"
	"crypto/sha256"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/internal/checkpoint"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/ring"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/internal/words"
)

// directory knows the open rooms, and which of them each person has a place in. Its lock is taken when someone comes
// or goes, and never by an ordinary packet or tick. Nothing is sent or logged under it.
type directory struct {
	shared   *shared
	computer hosts.Computer // that the server runs on

	mu      sync.Mutex
	rooms   []*listing          // in order of opening
	places  map[tokenHash]place // every person's, taken or on its way
	removed []removal           // the latest, so that someone who was away learns why
	closed  core.Reason         // that everyone is told; zero while it is open
}

type removal struct {
	token tokenHash
	why   string
}

// listing is a room, as the directory knows it.
type listing struct {
	room               *Room // only to be handed out
	name               string
	mailbox            mailbox
	people, spectators int

	conns     map[tokenHash]*transport.Conn // each person's newest
	idleSince map[tokenHash]time.Time       // of the players who would make way
	openUntil time.Time                     // even if it is empty
}

// count returns the number that a place is among.
func (l *listing) count(spectator bool) *int {
	if spectator {
		return &l.spectators
	}
	return &l.people
}

// place is a person's, with the host that they last came from.
type place struct {
	*listing
	host      netip.Addr
	spectator bool

	// What Config.Admit was shown, and said.
	name, account string
	credential    credentialHash
}

// A server keeps only these of a person's secrets, so a checkpoint gives nobody a seat. The second is salted with the token.
type (
	tokenHash      [checkpoint.TokenSize]byte
	credentialHash [checkpoint.CredentialSize]byte
)

func (a *arrival) hashSecrets() {
	sum := sha256.Sum256(a.join.Token[:])
	a.token, a.credential = tokenHash(sum[:]), sha256.Sum256(append(append(a.join.Token[:], 0), a.join.Credential...))
	clear(a.join.Token[:])
}

// arrival is a connection on its way from its handshake to a room.
type arrival struct {
	conn       *transport.Conn
	join       protocol.Join // without its token
	token      tokenHash
	credential credentialHash
	vetted     bool
	account    string
}

// placement is what is left to do for an arrival once the directory's lock is let go.
type placement struct {
	opened   *Room           // needs driving
	replaced *transport.Conn // needs closing
	unvetted bool            // Config.Admit must be asked first
}

func newDirectory(s *shared) *directory {
	return &directory{shared: s, computer: hosts.ThisComputer(), places: map[tokenHash]place{}}
}

// assign puts an arrival in the mailbox of the room that it has or gets a place in, or returns why there is none.
func (d *directory) assign(now time.Time, a arrival) (p placement, no refusal) {
	d.mu.Lock()
	defer d.mu.Unlock()
	held := d.places[a.token]
	l := held.listing
	switch {
	case d.closed != 0:
		return p, refusal{reason: d.closed}
	case !a.vetted && a.join.Instance == 0 && (l == nil || held.credential != a.credential):
		return placement{unvetted: true}, no
	case l != nil && a.vetted && a.account != held.account:
		return p, refusal{core.ErrRefused, "a seat is being kept for someone else who played here under this name, so take another name"}
	case l != nil && held.spectator != a.join.Spectate:
		return p, refusal{reason: core.ErrMalformed}
	case l == nil && a.join.Instance != 0:
		return p, d.whyGone(now, a.token)
	case l == nil:
		rooms := len(d.rooms)
		l, no = d.placeNewcomer(now, &a)
		if no.reason != 0 {
			return p, no
		}
		if len(d.rooms) > rooms {
			p.opened = l.room
		}
	default:
		a.join.Name, a.account = held.name, held.account
	}
	if last := l.conns[a.token]; last == nil || last.Serial() < a.conn.Serial() {
		l.conns[a.token] = a.conn
	}
	p.replaced = l.mailbox.put(a)
	return p, no
}

var drainingRefusal = refusal{core.ErrShutdown, "it is finishing its rounds, and takes nobody new"}

// placeNewcomer gives a place to a token that has none. It returns the room, or why there is no place.
func (d *directory) placeNewcomer(now time.Time, a *arrival) (*listing, refusal) {
	name := words.CutName(a.join.Room, core.MaxNameLength)
	spectator := a.join.Spectate
	if l := d.giveSeatBack(a, name); l != nil {
		return l, refusal{}
	}
	switch {
	case d.shared.draining.Load():
		return nil, drainingRefusal
	case spectator && d.shared.config.MaxSpectators == 0:
		return nil, refusal{core.ErrRefused, "it takes no spectators"}
	case d.hostIsFull(a.conn.Addr(), spectator):
		return nil, refusal{reason: core.ErrHostFull}
	}
	l := d.find(name, spectator)
	if l == nil && len(d.rooms) < d.shared.config.MaxRooms {
		if name != "" && d.hostHasItsRooms(a.conn.Addr()) {
			return nil, refusal{core.ErrRefused, "it allows no more rooms for your address, so join one that is open"}
		}
		l = d.open(now, d.nameFor(name))
	}
	if !spectator && (l == nil || !d.hasSpace(l, false)) {
		l = d.makeWay(name)
	}
	if l == nil || !d.hasSpace(l, spectator) {
		return nil, refusal{reason: core.ErrFull}
	}
	// The seat stays that host's wherever it resumes from, or two addresses could pass seats between them.
	d.occupy(l, a, transport.Host(a.conn.Addr()))
	return l, refusal{}
}

func (d *directory) occupy(l *listing, a *arrival, host netip.Addr) {
	*l.count(a.join.Spectate)++
	d.places[a.token] = place{
		listing:    l,
		host:       host,
		spectator:  a.join.Spectate,
		name:       a.join.Name,
		account:    a.account,
		credential: a.credential,
	}
}

func (d *directory) open(now time.Time, name string) *listing {
	l := &listing{name: name, conns: map[tokenHash]*transport.Conn{}, idleSince: map[tokenHash]time.Time{}}
	l.room = newRoom(d.shared, d, name, &l.mailbox, now)
	d.rooms = append(d.rooms, l)
	return l
}

// suits reports whether the room is playing, and will do for someone who has given a room's name, or none.
func (l *listing) suits(name string) bool {
	return !l.room.finished.Load() && (name == "" || words.SameName(l.name, name))
}

func (d *directory) credential(token tokenHash) credentialHash {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.places[token].credential
}

func (d *directory) whyGone(now time.Time, token tokenHash) refusal {
	for _, r := range slices.Backward(d.removed) {
		if r.token == token {
			return refusal{core.ErrRemoved, r.why}
		}
	}
	if d.shared.restored && now.Sub(d.shared.started) < d.shared.config.Grace { // no seat has had the time to expire
		return refusal{reason: core.ErrRestarted}
	}
	return refusal{reason: core.ErrSeatExpired}
}

func (d *directory) hasSpace(l *listing, spectator bool) bool {
	if l.room.finished.Load() {
		return false
	}
	if spectator {
		return l.spectators < d.shared.config.MaxSpectators
	}
	return l.people < d.shared.config.MaxPlayers
}

// lost returns why a token has no place, or nothing if it has one.
func (d *directory) lost(now time.Time, token tokenHash) refusal {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.places[token].listing != nil {
		return refusal{}
	}
	return d.whyGone(now, token)
}

// evict takes a person's place away, and remembers why.
func (d *directory) evict(token tokenHash, why string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.remove(token, why)
}

func (d *directory) remove(token tokenHash, why string) {
	const remembered = 256
	d.removed = ring.Append(d.removed, remembered, removal{token, why})
	d.vacate(token)
}

func (d *directory) vacate(token tokenHash) {
	if p := d.places[token]; p.listing != nil {
		*p.count(p.spectator)--
		delete(d.places, token)
		delete(p.conns, token)
		delete(p.idleSince, token)
	}
}

// find returns the room of that name or, without one, the first that has a free seat. It may return nil.
func (d *directory) find(name string, spectator bool) *listing {
	for _, l := range d.rooms {
		if name == "" && d.hasSpace(l, spectator) || name != "" && words.SameName(l.name, name) {
			return l
		}
	}
	return nil
}

// nameFor names a new room: as asked, or else by the lowest free number.
func (d *directory) nameFor(wanted string) string {
	for n := 1; wanted == ""; n++ {
		if !slices.ContainsFunc(d.rooms, func(l *listing) bool { return words.SameName(l.name, strconv.Itoa(n)) }) {
			wanted = strconv.Itoa(n)
		}
	}
	return wanted
}

// release gives up a person's place, unless they are arriving again. It reports whether it did. Only their room calls it.
func (d *directory) release(token tokenHash) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	p := d.places[token]
	if p.listing == nil {
		return true
	}
	if p.mailbox.has(token) {
		return false
	}
	if p.spectator && hasQuit(p.conns[token]) { // they may be on their way to a seat
		p.openUntil = p.room.now.Add(d.shared.config.Linger)
	}
	d.vacate(token)
	return true
}

// retire takes a room off the server if nobody has a place in it or has only just left, or in any case if forced. It
// reports whether it did. Only the room itself calls it.
func (d *directory) retire(r *Room, force bool) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	inUse := func(l *listing) bool {
		return l.room == r && (l.people+l.spectators > 0 || r.now.Before(l.openUntil))
	}
	if !force && slices.ContainsFunc(d.rooms, inUse) {
		return false
	}
	d.rooms = slices.DeleteFunc(d.rooms, func(l *listing) bool { return l.room == r })
	maps.DeleteFunc(d.places, func(_ tokenHash, p place) bool { return p.room == r })
	return true
}

// list returns the open rooms.
func (d *directory) list() []*Room {
	d.mu.Lock()
	defer d.mu.Unlock()
	rooms := make([]*Room, len(d.rooms))
	for i, l := range d.rooms {
		rooms[i] = l.room
	}
	return rooms
}

// people returns how many have a seat, and whether more may come.
func (d *directory) people() (n int, open bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, l := range d.rooms {
		n += l.people
	}
	return n, d.closed == 0 && !d.shared.draining.Load()
}

func (d *directory) isClosed() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.closed != 0
}

// close refuses everyone from now on, and returns the rooms that are still open.
func (d *directory) close(reason core.Reason) []*Room {
	d.mu.Lock()
	d.closed = cmp.Or(d.closed, reason)
	d.mu.Unlock()
	return d.list()
}
