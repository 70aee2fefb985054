package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/beacon"
	"github.com/hindsight/hindsight/netcode/internal/proof"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Config configures a Server. Only Game and NewRules are required.
type Config struct {
	Game *core.Game
	// Setup goes to Game.NewModel here and on every client, until [Room.ChangeSetup]. It is at most 256 KiB.
	Setup []byte
	// NewRules starts the game in a new room: it puts the first entities into the room's state.
	NewRules func(room *Room) Rules

	// Name and Title are shown to whoever looks for games: the server's name, at most 128 bytes, and its map's.
	Name, Title string

	// Key proves the server's identity to returning clients, and to those that are given [Key.Public]. The default is a
	// new one.
	Key Key
	// Password has at most 128 characters, and empty admits everyone. It is proved, and never sent. Blanks around it make
	// no difference, and nor does the way in which its letters are spelt in Unicode. Blanks alone are an error.
	Password string

	MaxPlayers   int           // people in one room, at most 32; default 16
	MaxRooms     int           // default 1
	SnapshotRate int           // a second; it must divide the tick rate, which is the default
	Timeout      time.Duration // silence that ends a connection, from 1 s to 1 min; default 5 s
	Grace        time.Duration // silence that ends a seat, from 3 s to 5 min; default 30 s
	Linger       time.Duration // how long a seat outlasts its player's quitting; default 3 s
	// SleepGrace takes the place of a shorter Grace for a client that says that it may be put to sleep, as a phone does. It
	// is at most 5 min. The default is Grace if that is set, and else 3 min. Once Grace is over, such a seat goes to a
	// newcomer who finds no other.
	SleepGrace time.Duration
	// MaxRewind is the oldest that a shot's view may be, at most 1 s. The default is 300 ms. A hit that is no ray may also be
	// judged on what its shooter's screen predicted from a snapshot up to 100 ms older. If it is negative, nothing is rewound
	// or predicted, and every hit is judged in the present.
	MaxRewind time.Duration
	// MaxIdle is how long a player may go without a key press or a request and still be sure of their seat. After that, the
	// seat goes to a newcomer who finds no other. The default is 3 min; if it is negative, nobody makes way.
	MaxIdle time.Duration

	// Admit, if set, decides who may join: see [Applicant]. It runs on a goroutine of its own, so it may ask a database,
	// and has 10 s. Someone who only resumes is not asked about again.
	Admit func(ctx context.Context, who Applicant) (account string, err error)

	// Bar, if set, is asked first, and returns why someone may not join, or "". It is for a list of bans, and must not block.
	// It must be safe for concurrent use: a partner is asked about on a goroutine of their own, while others join. If it
	// panics, that is logged and the applicant is told to try later.
	Bar func(who Applicant) (why string)

	// Obey, if set, carries out an order from someone who has proved AdminPassword, or from [Server.Obey]. It runs on a
	// goroutine of its own, and reaches the rooms through visit. Its answer is lines of text, of at most 16 KiB.
	Obey          func(order []string, visit func(func(Rules))) (answer string, err error)
	AdminPassword string // 8 to 128 characters, and not the same as Password; empty takes no orders from the network
	// Orders, if set, is what Obey changes outside the rooms, to be kept through a crash.
	Orders OrderMemory

	// MaxSpectators is how many may watch a room without a seat, at most 64. They can see everything, so the default is none.
	MaxSpectators int
	// SpectatorDelay holds their picture back, by at most a minute, so that they cannot call out what is hidden.
	SpectatorDelay time.Duration

	// Checkpoints is the folder in which each room is saved, about once a second. A server that starts within Grace at the
	// same address, with the same Key, restores them. Servers may share the folder. The start fails unless the rules are a
	// [Checkpointer]; to find that out, the server calls NewRules once for a room without a name, which never ticks.
	Checkpoints string

	// Route, if set, makes the server a front, which has no rooms and needs no NewRules. It returns the server to which someone
	// is sent on, or why there is none, such as [core.ErrFull] or a [Refusal]. It gets no Credential, and must not block.
	Route func(who Applicant) (netip.AddrPort, error)

	// Strict has a room fail, and name the tick, entity and field, on a mistake of the game's that otherwise passes in
	// silence or with a warning: a Move that gives two results or reads what a client is not sent, whatever
	// [schema.Schema.Check] finds, an avatar of an empty seat, or text that is too long. It is for tests: it runs each step
	// twice more, and twice for each person from whom something is hidden.
	Strict bool

	// MaxPerHost is how many seats one IPv4 address or IPv6 /64 may hold, in all rooms. By default a public address may hold
	// half of the server's seats, and at least 8, while private addresses and loopback have no limit. A positive number is
	// the limit for any address, and a negative one means no limit.
	MaxPerHost int
	// LargeViewRate is the most bits a second that one connection's snapshots take of a view which does not fit one
	// packet, however much its link would carry. It is at least 32,000, and the default is 200,000.
	LargeViewRate int

	// Hitches stall every room, counting from the server's start, to stage a struggling server.
	Hitches []link.Outage

	Clock *core.Clock  // the time that Listen runs by; the default is real time
	Log   *slog.Logger // the default discards
	// Observers each make an [Observer] for every room, before its rules are made.
	Observers []func(*Room) Observer
	Hooks     Hooks
}

// Hooks let a program look into the middle of a tick, which no [Observer] sees. Each is optional, runs on the room's goroutine, and must neither block
// nor keep or change what it is given.
type Hooks struct {
	// Moved follows each Model.Move, before the rules run. It gets the state that the step started from, and each seat's
	// input; the room's state is the result.
	Moved func(room *Room, before *schema.State, input func(schema.Seat) (schema.Input, bool))
	// Sent gets the view that a snapshot is meant to give to a seat. Of one that is not sent whole, that is the entities
	// which the snapshot keeps current or updates.
	Sent func(room *Room, seat schema.Seat, view *schema.State)
	// Handled follows each call of Rules.Handle.
	Handled func(room *Room, seat schema.Seat, request core.Request)
	// Worked follows each turn of a room, with the real time that it took to receive, tick and send. A turn is one
	// tick, unless the room is catching up.
	Worked func(room *Room, took time.Duration)

	// Disk is for tests, and unlike the others runs on the goroutine that writes. It precedes each change to the folder
	// of checkpoints. It may sleep to stage a slow disk, or return an error to stage one on which nothing can change.
	Disk func() error
}

// maxPeople is the most that a room can hold.
const maxPeople, maxSpectators = 32, 64

// minGrace leaves a client the time to notice a silence, and then to shake hands again over a slow link.
const minGrace = protocol.AwayAfter + 2*time.Second

// withDefaults fills in defaults, and reports the first setting that is out of range.
func (c Config) withDefaults() (Config, error) {
	if err := c.Game.Validate(); err != nil {
		return c, err
	}
	c.MaxPlayers, c.MaxRooms = cmp.Or(c.MaxPlayers, 16), cmp.Or(c.MaxRooms, 1)
	c.SnapshotRate = cmp.Or(c.SnapshotRate, c.Game.Rate())
	c.MaxRewind = max(cmp.Or(c.MaxRewind, 300*time.Millisecond), 0)
	c.SleepGrace = cmp.Or(c.SleepGrace, c.Grace, 3*time.Minute)
	c.Timeout, c.Grace = cmp.Or(c.Timeout, 5*time.Second), cmp.Or(c.Grace, 30*time.Second)
	c.Linger = cmp.Or(c.Linger, 3*time.Second)
	c.MaxIdle = cmp.Or(c.MaxIdle, 3*time.Minute)
	c.LargeViewRate = cmp.Or(c.LargeViewRate, 200_000)
	c.Log = cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	if c.Key == (Key{}) {
		c.Key = NewKey()
	}
	if err := cmp.Or(proof.Validate(proof.Player, c.Password), proof.Validate(proof.Admin, c.AdminPassword)); err != nil {
		return c, err
	}
	switch {
	case c.NewRules == nil && c.Route == nil:
		return c, errors.New("a server needs NewRules")
	case c.AdminPassword != "" && proof.Normalize(c.AdminPassword) == proof.Normalize(c.Password):
		return c, errors.New("the admin's password is the same as the players', so every player could give orders")
	case checkSetup(c.Setup) != nil:
		return c, checkSetup(c.Setup)
	case c.MaxSpectators < 0 || c.MaxSpectators > maxSpectators:
		return c, fmt.Errorf("a room holds 0 to %d spectators, not %d", maxSpectators, c.MaxSpectators)
	case c.SpectatorDelay < 0 || c.SpectatorDelay > protocol.MaxDelay:
		return c, fmt.Errorf("the spectators' delay must be from 0 to %v, not %v", protocol.MaxDelay, c.SpectatorDelay)
	case len(c.Name) > beacon.MaxName:
		return c, fmt.Errorf("the server's name is %d bytes long, and the limit is %d", len(c.Name), beacon.MaxName)
	case c.MaxPlayers < 1 || c.MaxPlayers > maxPeople:
		return c, fmt.Errorf("a room holds 1 to %d players, not %d", maxPeople, c.MaxPlayers)
	case c.MaxRooms < 1 || c.MaxRooms > 1024:
		return c, fmt.Errorf("a server holds 1 to 1024 rooms, not %d", c.MaxRooms)
	case c.SnapshotRate < 10 || c.Game.Rate()%c.SnapshotRate != 0:
		return c, fmt.Errorf("the snapshot rate must be 10 or more and divide the tick rate of %d, and %d does not",
			c.Game.Rate(), c.SnapshotRate)
	case c.LargeViewRate < 32_000:
		return c, fmt.Errorf("the rate for large views must be at least 32000 bits a second, not %d", c.LargeViewRate)
	case c.MaxRewind > time.Second:
		return c, fmt.Errorf("the longest rewind must be at most 1s, not %v", c.MaxRewind)
	case c.Timeout < time.Second || c.Timeout > time.Minute:
		return c, fmt.Errorf("the timeout must be from 1s to 1m, not %v", c.Timeout)
	case c.Grace < minGrace || c.Grace > 5*time.Minute:
		return c, fmt.Errorf("the grace period must be from %v, which a client needs to resume, to 5m, not %v", minGrace, c.Grace)
	case c.SleepGrace < 0 || c.SleepGrace > 5*time.Minute:
		return c, fmt.Errorf("the grace period for a device that sleeps must be at most 5m and not negative, not %v", c.SleepGrace)
	}
	return c, nil
}

// Validate reports the first setting that is missing or out of range.
func (c Config) Validate() error {
	_, err := c.withDefaults()
	return err
}

func (c *Config) snapshotEvery() schema.Tick {
	return schema.Tick(c.Game.Rate() / c.SnapshotRate)
}

// graceFor returns the silence that ends a place, for a client that may be put to sleep or for one that may not.
func (c *Config) graceFor(sleeps bool) time.Duration {
	if sleeps {
		return max(c.Grace, c.SleepGrace)
	}
	return c.Grace
}
