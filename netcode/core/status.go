package core

import (
	"time"

	"github.com/hindsight/hindsight/netcode/schema"
)

// Phase is a stage in the life of a client.
type Phase uint8

// The phases.
const (
	Connecting   Phase = iota // it has no seat yet
	Syncing                   // it has its seat, and waits for a fresh snapshot, or a new map
	Live                      // it is playing
	Reconnecting              // it has lost the server, and tries to resume
	Closed                    // it has stopped for good
)

func (p Phase) String() string {
	return [...]string{"connecting", "syncing", "live", "reconnecting", "closed"}[min(p, Closed)]
}

// Path is the way that a client's packets take to the server.
type Path uint8

// The paths.
const (
	Direct     Path = iota
	Relayed         // a relay carries them over UDP
	RelayedTCP      // a relay carries them, over TCP for a part of the way, where a lost packet holds up those behind it
)

func (p Path) String() string {
	return [...]string{"direct", "relayed", "relayed over TCP"}[min(p, RelayedTCP)]
}

// Status is the state of a client's connection.
type Status struct {
	Phase Phase
	// Stale says that the picture is out of date. In the Live phase it means that the connection is interrupted.
	Stale     bool
	Attempt   int           // counts the tries of this reconnection
	GraceLeft time.Duration // while reconnecting: until the server gives up the seat
	Err       error         // once closed: a Reason, perhaps wrapped with details
	Path      Path          // of the latest connection that had the seat

	Room      string
	Seat      schema.Seat   // zero for a spectator
	MaxRewind time.Duration // the server's limit

	// Partner is the seat of the other player at this screen, or zero.
	Partner        schema.Seat
	PartnerJoining bool  // the server has been asked for a second seat, and has not answered yet
	PartnerErr     error // why the last partner was refused or removed: a Reason, perhaps wrapped with details

	Spectator bool
	Watching  schema.Seat   // whose view a spectator has; zero is everything
	Delay     time.Duration // by which a spectator's picture is held back; there are no items until that has first passed
}

// Stats are a client's figures: gauges first, then counts since it started.
type Stats struct {
	RTT, Jitter      time.Duration
	LossUp, LossDown float64       // shares of the last 120 packets
	InputMargin      time.Duration // how early the last input reached the server; negative is late
	InputDelay       time.Duration // by which the predicted timeline trails the inputs; recordings do not keep it
	Delay            time.Duration // of interpolation
	DelayMargin      time.Duration // how far the newest snapshot is beyond what is drawn; negative is starved
	Lead             time.Duration // how much later than that others are drawn, because a shot could not be rewound so far
	Resimulated      int           // ticks resimulated for the last snapshot
	ServerWork       time.Duration // the server's longest recent tick
	ServerLate       time.Duration // how late it started one

	// Of the path from the server, as that has found it.
	Budget       int64         // bits a second that it may send, with IP and UDP headers
	Queue        time.Duration // how long its packets wait on the way
	SnapshotRate float64       // how many a second have lately come
	LinkFull     bool          // the path carries about all that it can, in one direction or the other
	Deferred     int           // entities in view that the newest snapshot does not keep current

	Frames, FramesStarved    int64 // live frames, and those with no newer snapshot to blend toward
	Inputs, InputsMissed     int64 // live ticks of the seat, and those on which the server lacked its input
	Snapshots, SnapshotBytes int64
	Corrections              int64
	Resumes                  int64 // seats recovered over a new connection
	// Trigger pulls that are over 2 s old and have no verdict, and those of them since which the link has been down.
	Unanswered, UnansweredInOutage int64
	// Steps that the client has checked against the server's, those that came out differently, and the first of them.
	StepsChecked, Desyncs int64
	Desync                Desync
}

// Profile accounts for every byte that a client has received and sent since it started.
type Profile struct {
	Down, Up           []Share // each adds up to its total; the same shares come in the same order every time
	DownBytes, UpBytes int64   // counted at the socket, with IP and UDP headers
}

// Share is one line of a Profile.
type Share struct {
	Message string  // a message type, or a layer beneath them such as "IP and UDP"
	Kind    string  // within snapshots: an entity kind, or "header"
	Field   string  // within a kind: a field, or "presence" for ids and the bits that say what changed
	Bytes   float64 // fields take fractions of bytes
}
