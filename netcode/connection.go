package netcode

import "github.com/hindsight/hindsight/netcode/core"

type (
	// Status is the state of a client's connection. See [core.Status].
	Status = core.Status
	// Phase is a stage in the life of a client. See [core.Phase].
	Phase = core.Phase
	// Path says whether a relay carries a client's packets. See [core.Path].
	Path = core.Path
	// Reason is an error that says why a connection ended. See [core.Reason].
	Reason = core.Reason
	// Token is the secret that a seat belongs to. See [core.Token].
	Token = core.Token
	// PublicKey names a server. See [core.PublicKey].
	PublicKey = core.PublicKey
	// Send hands a packet to the network. See [core.Send].
	Send = core.Send
	// Clock is real time, less its pauses. See [core.Clock].
	Clock = core.Clock
)

// The phases. [core.Phase] says what each means.
const (
	Connecting   = core.Connecting
	Syncing      = core.Syncing
	Live         = core.Live
	Reconnecting = core.Reconnecting
	Closed       = core.Closed
)

// The paths. [core.Path] says what each means.
const (
	Direct     = core.Direct
	Relayed    = core.Relayed
	RelayedTCP = core.RelayedTCP
)

// The reasons that a game may want to tell apart. [core.Reason] says what each means, and has the rest.
const (
	ErrTimeout       = core.ErrTimeout
	ErrFull          = core.ErrFull
	ErrWrongVersion  = core.ErrWrongVersion
	ErrWrongPassword = core.ErrWrongPassword
	ErrSeatExpired   = core.ErrSeatExpired
	ErrRestarted     = core.ErrRestarted
	ErrShutdown      = core.ErrShutdown
	ErrUnreachable   = core.ErrUnreachable
	ErrServerChanged = core.ErrServerChanged
	ErrHostFull      = core.ErrHostFull
	ErrTooSlow       = core.ErrTooSlow
	ErrLargePackets  = core.ErrLargePackets
	ErrSocketFailed  = core.ErrSocketFailed
	ErrRefused       = core.ErrRefused
	ErrRemoved       = core.ErrRemoved
	ErrUnproven      = core.ErrUnproven
	ErrGuessing      = core.ErrGuessing
	ErrWrongKey      = core.ErrWrongKey
	ErrUntrusted     = core.ErrUntrusted
)

// NewToken returns a random token.
func NewToken() Token { return core.NewToken() }

// ParsePublicKey reads the 64 hexadecimal digits that a [PublicKey] prints as.
func ParsePublicKey(text string) (PublicKey, error) { return core.ParsePublicKey(text) }
