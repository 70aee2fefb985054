package netcode

import (
	"log/slog"
	"time"

	"github.com/hindsight/hindsight/netcode/server"
)

type (
	// Server admits clients and gives each a seat in a room. See [server.Server].
	Server = server.Server
	// ServerConfig configures a Server. See [server.Config].
	ServerConfig = server.Config
	// ServerHooks let a program watch a server. See [server.Hooks].
	ServerHooks = server.Hooks
	// Listener is a Server on a socket, running in real time. See [server.Listener].
	Listener = server.Listener
	// Key is a server's private key. See [server.Key].
	Key = server.Key

	// Applicant is someone who asks to join. See [server.Applicant].
	Applicant = server.Applicant
	// Refusal is an error from an admission hook, for a player to read. See [server.Refusal].
	Refusal = server.Refusal
	// Member is who holds a seat, or watches. See [server.Member].
	Member = server.Member

	// Room is one match on a server. See [server.Room].
	Room = server.Room
	// Rules is the half of a game that only the server runs. See [server.Rules].
	Rules = server.Rules
	// BaseRules does nothing, hides nothing and refuses every request. See [server.BaseRules].
	BaseRules = server.BaseRules
	// Observer is Rules that follow their room beyond their own part of a tick. See [server.Observer].
	Observer = server.Observer
	// Checkpointer is Rules whose room can outlast its server. See [server.Checkpointer].
	Checkpointer = server.Checkpointer
	// OrderMemory is what orders have changed outside any room. See [server.OrderMemory].
	OrderMemory = server.OrderMemory
	// Prioritizer is Rules that say what matters most in a view that is not sent whole. See [server.Prioritizer].
	Prioritizer = server.Prioritizer

	// ServerStatus is a reading of a server. See [server.Status].
	ServerStatus = server.Status
	// RoomStatus is a room as of its last tick. See [server.RoomStatus].
	RoomStatus = server.RoomStatus
	// PlayerStatus is a line of the roster, with the state of its link. See [server.PlayerStatus].
	PlayerStatus = server.PlayerStatus
)

// ErrPortInUse is what [errors.Is] finds in an error from Listen if another port might do.
var ErrPortInUse = server.ErrPortInUse

// Listen starts a server at an address (see [SplitAddress]). An empty host means every interface, and port 0 any port.
func Listen(address string, config ServerConfig) (*Listener, error) {
	return server.Listen(address, config)
}

// Bind opens the socket that Listen would, for a program that wraps it before [Serve]. See [server.Bind].
func Bind(address string, log *slog.Logger) (Socket, error) { return server.Bind(address, log) }

// Serve starts a server on a socket of the caller's own. It closes the socket when it is closed, or cannot start. If
// the socket ends first, so does the server: the listener's Done is closed, and its Close returns the cause.
func Serve(socket Socket, config ServerConfig) (*Listener, error) {
	return server.Serve(socket, config)
}

// NewServer returns a server that started at now and sends through send. Feed it with Receive and Advance, or use
// [Listen] instead.
func NewServer(config ServerConfig, now time.Time, send Send) (*Server, error) {
	return server.New(config, now, send)
}

// NewKey returns a random key.
func NewKey() Key { return server.NewKey() }

// LoadKey reads a key from a file of 64 hexadecimal digits, which it makes if there is none. It never overwrites one.
func LoadKey(path string) (key Key, err error) { return server.LoadKey(path) }
