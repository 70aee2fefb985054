// Package signalling has the messages that a relay exchanges with hosts and guests. Each is one JSON object in a text
// message of a WebSocket. docs/protocol.md gives their order.
package signalling

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"unicode/utf8"
)

// DefaultPort is the TCP and UDP port of a relay's address that names none.
const DefaultPort = 7400

// The routes of a relay, relative to its URL. Each is a WebSocket.
const (
	HostRoute  = "relay/host"
	GuestRoute = "relay/guest" // with the query host=ID in hexadecimal, and page=1 from a browser
	TURNRoute  = "relay/turn"  // binary messages, which together are the stream of TURN over TCP
)

// Version is that of the signalling. A relay tells it to hosts.
const Version = 1

// The limits that a relay sets on each end of a call.
const (
	MaxMessage  = 16 << 10         // bytes
	MaxData     = MaxMessage - 256 // of a signal, so that it still fits once the relay has named its call
	SignalRate  = 10               // signals a second
	SignalBurst = 40
)

// RelayedIP is the address of every TURN allocation. It is the IPv4 dummy address of RFC 7600, which no network routes: an
// allocation is no socket, and only the other end of its own call can write to it.
var RelayedIP = netip.AddrFrom4([4]byte{192, 0, 0, 8})

// Type says which fields of a [Message] are set.
type Type string

// The types. The first five register a host, in this order.
const (
	Hello      Type = "hello"      // to a host: Version and Nonce
	Register   Type = "register"   // from a host: Key, Signature, Yield, and the opening of the password's proof in Proof
	Challenge  Type = "challenge"  // to a host: Proof
	Response   Type = "response"   // from a host: Proof
	Registered Type = "registered" // to a host: Addr, PageGame, and the confirmation in Proof
	Ring       Type = "ring"       // to a host, for each guest: Call, Addr, Page and Ticket
	Admit      Type = "ticket"     // to a guest: Ticket
	Signal     Type = "signal"     // either way: Data, and Call at the host's end
	HangUp     Type = "hangup"     // to or from a host: Call
	Refused    Type = "refused"    // the relay's last message: Code and Text
)

// Code says why a relay has refused or ended something.
type Code string

// The codes.
const (
	UnknownHost   Code = "unknown_host"   // no host with that id is registered
	Full          Code = "full"           // the relay has as many hosts or guests as it takes
	Busy          Code = "busy"           // too much has been asked in too short a time
	WrongPassword Code = "wrong_password" // from a host
	Replaced      Code = "replaced"       // another host has the same key
	HungUp        Code = "hung_up"        // the host has ended the call
	Proxy         Code = "proxy"          // the relay cannot tell whose request a proxy has passed on
	Malformed     Code = "malformed"
)

// Message is any of them. Whoever reads one ignores a type or a field that it does not know.
type Message struct {
	Type Type `json:"type"`

	Version   int    `json:"version,omitzero"`
	Nonce     []byte `json:"nonce,omitzero"`
	Key       []byte `json:"key,omitzero"`       // the host's public key for Ed25519
	Signature []byte `json:"signature,omitzero"` // of the [Binding]
	Proof     []byte `json:"proof,omitzero"`
	Yield     bool   `json:"yield,omitzero"`     // a host that is registered under the same id is to stay
	PageGame  string `json:"page_game,omitzero"` // the game whose page the relay serves

	Call   uint64          `json:"call,omitzero"`
	Addr   netip.Addr      `json:"addr,omitzero"` // of the host or the guest, as the relay sees it
	Page   bool            `json:"page,omitzero"` // the guest is a browser
	Ticket Ticket          `json:"ticket,omitzero"`
	Data   json.RawMessage `json:"data,omitzero"` // which the relay passes on unread

	Code Code   `json:"code,omitzero"`
	Text string `json:"text,omitzero"`
}

// Ticket lets one end of one call use the relay's TURN server, over UDP or TCP. That answers STUN too.
type Ticket struct {
	User     string `json:"user"`
	Password string `json:"password"`
	Host     string `json:"host,omitzero"` // unless it is the one at which the signalling was reached
	Port     uint16 `json:"port"`
}

// ErrMalformed is the error of [Parse].
var ErrMalformed = errors.New("a message made no sense")

// Parse reads a message.
func Parse(data []byte) (Message, error) {
	var m Message
	err := json.Unmarshal(data, &m)
	if err != nil || !utf8.Valid(data) || m.Type == "" || len(m.Data) > MaxData {
		return Message{}, ErrMalformed
	}
	m.Addr = m.Addr.Unmap().WithZone("") // a zone may be any text
	return m, nil
}

// Marshal writes a message. Its Data comes out no longer than it is, since nothing in it is escaped for HTML.
func Marshal(m Message) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(m)
	return text.Bytes(), err
}

// HostIDSize is the length of a host's id, in bytes.
const HostIDSize = 12

// HostID returns the id of the host that has a key. Only that key can register it, so a relay has nothing to remember.
func HostID(key ed25519.PublicKey) string {
	sum := sha256.Sum256(key)
	return string(sum[:HostIDSize])
}

// Binding returns what a host signs, and what it proves the password for. It holds for one key on one connection.
func Binding(nonce []byte, key ed25519.PublicKey) []byte {
	return fmt.Appendf(nil, "hindsight relay %x %x", nonce, []byte(key))
}

// Disclosure is which of a host's addresses a guest may learn.
type Disclosure uint8

// The disclosures.
const (
	NoAddresses     Disclosure = iota // the guest is banned, and is told so through the relay
	PublicAddresses                   // the guest is on the internet
	AllAddresses                      // the guest may be on the host's own network
)

// Introduction is a host's end of a call from a browser. Its methods are safe for concurrent use.
type Introduction interface {
	// Addr returns the guest's address, as the relay sees it.
	Addr() netip.Addr
	// Disclosure returns what the guest may learn.
	Disclosure() Disclosure
	// Send passes a value to the guest, as JSON. It does not wait.
	Send(data any)
	// Receive waits for the guest's next value, and decodes that JSON into data.
	Receive(ctx context.Context, data any) error
	// Mapped returns the game's UDP port as the internet sees it. It fails within two seconds if UDP is blocked.
	Mapped(ctx context.Context) (netip.AddrPort, error)
	// Punch sends a few probes from the game's port to addresses that the guest claims, so that the host's router lets the
	// guest's own through. It does not wait. All of a call's probes together are bounded.
	Punch(addrs []netip.AddrPort)
	// Relayed makes the host's allocation, and returns its address. Until the call ends, what the guest sends there comes out of
	// the game's socket from the guest's IP address, and what is written to that address goes back. Call it once.
	Relayed(ctx context.Context) (netip.AddrPort, error)
}
