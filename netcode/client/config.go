package client

import (
	"cmp"
	"fmt"
	"log/slog"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/proof"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/words"
	"github.com/hindsight/hindsight/netcode/schema"
)

// Config configures a Client. Only Game is required.
type Config struct {
	Game *core.Game
	Name string // see netcode.CleanName; the server makes it unique
	Room string // the default is any room with a free seat
	// Password is proved, and never sent. The server must prove that it knows it too, so one that has none is refused.
	// Blanks around it make no difference, and nor does the way in which its letters are spelt in Unicode.
	Password string
	// ServerKey, unless zero, is the public key that the server must have, and so must a front before it. A server with
	// another is told nothing, and the client closes with ErrWrongKey.
	ServerKey core.PublicKey
	// Credential goes to the server's admission hook, sealed. It is any bytes, at most 1,024. It goes only to a
	// server that ServerKey or Password has proved, or over loopback. Otherwise the client closes with ErrUntrusted.
	Credential string
	// Spectate asks to watch without a seat. Such a client predicts nothing, and sends no input or request.
	Spectate bool
	// Sleeps says that the device may stop the client for minutes without warning, as a phone does when its screen is
	// locked. The server then keeps the seat for its SleepGrace.
	Sleeps bool

	// Tokens keeps the seat's resume token where a relaunched client can find it. Without it, only this Client can
	// resume the seat. Receive calls it without holding up the other methods, so it may be slow.
	Tokens TokenStore
	// MaxResimulation is how many ticks prediction may run past the newest snapshot, and so resimulate at once: at most
	// 120. The default is 60.
	MaxResimulation int
	// Thin skips prediction, to put load on a server cheaply.
	Thin     bool
	Settings core.Settings

	Seed  uint64       // for the jitter of retries; zero picks one at random
	Clock *core.Clock  // the time that Dial runs by; the default is real time
	Log   *slog.Logger // the default discards
	Hooks Hooks

	invited *invited // set by Dial and Order, for an invite
}

// Hooks let a program watch a client. Each is optional, and must neither block, call the client, nor keep or change
// what it is given.
type Hooks struct {
	// Snapshot gets each view that the client decodes. Of one that is not sent whole, that is the entities which the
	// snapshot keeps current or updates.
	Snapshot func(room string, seat schema.Seat, view *schema.State)
	// Event and Verdict get each that the server sends, as it comes.
	Event   func(room string, seat schema.Seat, e *core.Event)
	Verdict func(room string, seat schema.Seat, v *core.Verdict)
	// Corrected gets each correction once it has stopped growing. of is schema.Avatar for the player's own body, and
	// schema.Prop for the contested prop.
	Corrected func(of schema.Role, c core.Correction)
	// Judged gets each shot by the player, or that hit the player, when its verdict comes. View.Shots also has
	// those that nearly did.
	Judged func(core.Shot)
}

// withDefaults fills in defaults, and reports the first setting that is out of range.
func (c Config) withDefaults() (Config, error) {
	c.MaxResimulation = cmp.Or(c.MaxResimulation, 60)
	c.Thin = c.Thin || c.Spectate
	c.Name = words.CutName(c.Name, core.MaxNameLength)
	c.Room = words.CutName(c.Room, core.MaxNameLength)
	c.Password = proof.Normalize(c.Password)
	c.Log = cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	if err := c.Game.Validate(); err != nil {
		return c, err
	}
	switch {
	case proof.Length(c.Password) > proof.MaxLength:
		return c, proof.ErrTooLong
	case len(c.Credential) > protocol.MaxCredential:
		return c, fmt.Errorf("the credential is %d bytes long, and the limit is %d", len(c.Credential), protocol.MaxCredential)
	case c.MaxResimulation < 1 || c.MaxResimulation > 120:
		return c, fmt.Errorf("MaxResimulation must be from 1 to 120 ticks, not %d", c.MaxResimulation)
	}
	return c, nil
}

// window returns how many ticks prediction may run past a snapshot.
func (c *Config) window() int {
	if c.Thin {
		return 0
	}
	return c.MaxResimulation
}
