package dispute

import (
	"log/slog"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/job"
	"github.com/hindsight/hindsight/netcode/schema"
)

// patience is how long a dispute that could be shown waits for a screen. One that comes later is still added.
const patience = 8 * time.Second

// openCase is one dispute on the server, from its mark until it is dropped.
type openCase struct {
	Entry
	marker   schema.Seat // zero once they have left
	shot     shotName
	from, to schema.Tick
	sides    [2]side // the shooter's and the target's

	truth   *job.Job[*truth] // nil until the last tick has been run
	opensAt schema.Tick      // when nothing in it is secret any more; zero until that is known
	readyAt schema.Tick
	encoded []byte // its bundle; nil until someone asks, and again when a screen is added
}

// side is one player's part in a dispute.
type side struct {
	seat schema.Seat // zero if there is nobody
	name string
	// wanted says that a person holds the seat, and that no screen has been taken from them.
	wanted bool
	// informed says that asking for the screen tells them nothing that was hidden. Otherwise the ask waits until nothing is.
	informed bool

	askedAt  schema.Tick // zero until then
	withheld bool        // they have said that none is coming for now
	check    *job.Job[[]byte]
	screen   []byte
}

// isAsked reports whether the screen has been asked for, and is not in the dispute or refused yet.
func (s *side) isAsked() bool { return s.askedAt != 0 && (s.wanted || s.check != nil) }

// isOpen reports whether nothing in the dispute is secret any more.
func (c *openCase) isOpen(now schema.Tick) bool { return c.opensAt != 0 && now >= c.opensAt }

func (c *openCase) askOf(s *side) ask { return ask{c.ID, s.seat, c.from, c.to} }

// startAsking asks for the screens that may be asked for by now, and reports whether there are any.
func (c *openCase) startAsking(now schema.Tick, open bool) (asked bool) {
	for i := range c.sides {
		s := &c.sides[i]
		if c.truth != nil && s.wanted && s.askedAt == 0 && (s.informed || open) {
			s.askedAt = now
			asked = true
		}
	}
	return asked
}

// takeUpload starts to check a seat's screen, if that was asked for. Each side gets one try.
func (c *openCase) takeUpload(seat schema.Seat, upload []byte, config *Config) {
	for i := range c.sides {
		s := &c.sides[i]
		if s.seat != seat || !s.wanted || s.askedAt == 0 {
			continue
		}
		if len(upload) == 0 {
			s.withheld = true
			return
		}
		asked, known := c.askOf(s), c.truth
		s.wanted = false
		s.withheld = false
		s.check = job.Start(func() ([]byte, error) {
			t, err := known.Wait()
			if err != nil {
				return nil, err
			}
			return checkScreen(upload, asked, t, config)
		})
	}
}

// collectScreens takes the screens whose checks have ended, and reports whether there were any.
func (c *openCase) collectScreens(log func() *slog.Logger) (ended bool) {
	for i := range c.sides {
		s := &c.sides[i]
		if !s.check.Finished() {
			continue
		}
		screen, err := s.check.Wait()
		if err == nil {
			s.screen = screen
			c.encoded = nil
		} else {
			log().Warn("a screen was refused", "dispute", c.ID, "seat", s.seat, "error", err.Error())
		}
		s.check = nil
		ended = true
	}
	return ended
}

// awaitsScreen reports whether one is likely to come soon.
func (c *openCase) awaitsScreen(now schema.Tick, config *Config) bool {
	for i := range c.sides {
		s := &c.sides[i]
		if s.isAsked() && !s.withheld && now < s.askedAt+config.ticks(patience) {
			return true
		}
	}
	return false
}

// release lets everyone watch the dispute.
func (c *openCase) release(now schema.Tick) {
	c.Ready = true
	c.readyAt = now
	c.Shooter = c.sides[0].name
	c.Target = c.sides[1].name
}

// bundle returns a dispute that is ready, as it travels.
func (c *openCase) bundle() []byte {
	if c.encoded == nil {
		known, _ := c.truth.Wait() // a dispute whose truth failed is never ready
		b := bundle{entry: c.Entry, shot: c.shot, truth: known.data}
		for i, s := range c.sides {
			b.seats[i] = s.seat
			b.screens[i] = s.screen
		}
		c.encoded = encode(b.code)
	}
	return c.encoded
}
