package core

import (
	"fmt"
	"net/netip"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
)

// Reason says why a connection ended. It is an error whose text is one plain sentence for the player; test for one
// with [errors.Is].
type Reason uint8

// The reasons. Their numbers are on the wire.
const (
	ErrMalformed     = Reason(protocol.ReasonMalformed)
	ErrBacklog       = Reason(protocol.ReasonBacklog)
	ErrQuit          = Reason(protocol.FirstReason + iota - 2)
	ErrTimeout       // nothing was heard for too long; the seat is kept through the grace period
	ErrReplaced      // a newer connection has the seat
	ErrFull          // no room has a free seat
	ErrWrongVersion  // the protocol or the game differs
	ErrWrongPassword // the password is wrong or missing
	ErrSeatExpired   // the grace period ran out
	ErrRestarted     // the server has restarted, and the seat is gone
	ErrShutdown      // the server is stopping
	ErrRoomFailed    // the game's code failed on the server
	ErrFlood         // the client sent requests, or resumed, faster than any player could
	ErrUnreachable   // nobody answered
	ErrServerChanged // a server with another key answers at the address
	ErrBadSetup      // the server's setup was refused by Game.NewModel
	ErrSocketFailed  // this end's own socket stopped working
	ErrHostFull      // the player's address holds as many seats as the server allows one
	ErrTooSlow       // the server answered, but the link did not carry a join in time
	ErrRefused       // the server's admission hook turned the player away; the error that wraps this says why
	ErrRemoved       // the rules removed the player; likewise
	ErrUnproven      // the client has a password, and the server could not prove that it knows it
	ErrGuessing      // too many wrong passwords have come from the address
	ErrWrongKey      // the server's key is not the one that the client was given
	ErrUntrusted     // the client has a credential, and no way to tell whether this is the server that it is meant for
	ErrSuspended     // the server is making way for another, which keeps the seat; the client resumes

	// ErrLargePackets says that small packets pass and larger ones do not. A seated client resumes after it.
	ErrLargePackets = Reason(protocol.ReasonLargePackets)
)

var reasons = map[Reason]struct{ name, sentence string }{
	ErrMalformed:     {"malformed", "the connection was closed because a message made no sense"},
	ErrBacklog:       {"backlog", "the connection was closed because it could not keep up"},
	ErrQuit:          {"quit", "you left the game"},
	ErrTimeout:       {"timeout", "the connection timed out"},
	ErrReplaced:      {"replaced", "your seat was taken over by a newer connection"},
	ErrFull:          {"full", "the server is full"},
	ErrWrongVersion:  {"wrong_version", "the server runs another game, or a different version of this one"},
	ErrWrongPassword: {"wrong_password", "the server wants a different password"},
	ErrSeatExpired:   {"seat_expired", "the connection was down for too long, so your seat was given up"},
	ErrRestarted:     {"restarted", "the server has restarted, so your seat is gone"},
	ErrShutdown:      {"shutdown", "the server has shut down"},
	ErrRoomFailed:    {"room_failed", "the match ended because of a fault on the server"},
	ErrFlood:         {"flood", "the connection was closed because it sent too many requests"},
	ErrUnreachable:   {"unreachable", "no server answered"},
	ErrServerChanged: {"server_changed", "a different server now answers at this address, so your seat is gone"},
	ErrBadSetup:      {"bad_setup", "the server's map cannot be played"},
	ErrSocketFailed:  {"socket_failed", "the network socket stopped working"},
	ErrHostFull:      {"host_full", "the server allows no more players from your address"},
	ErrTooSlow:       {"too_slow", "the server answered, but the link is too slow to play on"},
	ErrRefused:       {"refused", "the server has turned you away"},
	ErrRemoved:       {"removed", "you have been removed from the game"},
	ErrUnproven:      {"unproven", "the server does not know that password: it has none, or it is not the server that you meant"},
	ErrGuessing:      {"guessing", "too many wrong passwords have come from your address: wait a little, and try again"},
	ErrWrongKey:      {"wrong_key", "the server at this address is not the one that you meant"},
	ErrUntrusted:     {"untrusted", "nothing proves who the server is, so your credential was not sent"},
	ErrSuspended:     {"suspended", "the server is restarting"},
	ErrLargePackets:  {"large_packets", "the server answered, but large packets do not pass: check the MTU of any VPN or tunnel on the way"},
}

func (r Reason) Error() string {
	if known, ok := reasons[r]; ok {
		return known.sentence
	}
	return fmt.Sprintf("the connection was closed for a reason (%d) that this version does not know", uint8(r))
}

// Name returns a short, fixed word for logs and metrics.
func (r Reason) Name() string {
	if known, ok := reasons[r]; ok {
		return known.name
	}
	return "unknown"
}

// Refusal is words for a player to read, of at most 256 bytes, as an error. An admission hook returns one, and
// [errors.As] finds it again in the error of the client that was refused or removed.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Send hands a packet to the network. It must not block or keep the slice. A packet that cannot be sent is lost.
type Send func(to netip.AddrPort, packet []byte)
