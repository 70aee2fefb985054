package lab

import (
	"cmp"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
)

// stride is how far a lesson runs at a time, so that it stops on the same moment at any frame rate.
const stride = 4 * time.Millisecond

// Stage is a server and two clients that a lesson directs, and measures through the [Record]. In a comparison there is a
// second run of all three with a technique off, and each method acts on both runs alike.
type Stage struct {
	*Record
	// Off is the record of the run that has the technique off, or nil if there is none.
	Off *Record

	runs     []*rig // that of Record, and then that of Off
	pilots   [2]func() schema.Input
	began    time.Duration // the running step
	mirrored [2]uint64     // the id of each player's last request that both runs have
}

// newStage starts a run with a technique on, and one with it off. Without a technique there is only one run.
func (b *bench) newStage(with setup, t Technique, before *Record) (*Stage, error) {
	setups := []setup{with}
	if t != 0 {
		setups = append(setups, with)
		t.set(&setups[0].settings, false)
		t.set(&setups[1].settings, true)
	}
	ground, special := b.config.Grounds[t]
	if !special {
		ground = Ground{Setup: b.game.Setup, NewRules: b.game.NewRules}
	}
	s := &Stage{}
	for _, each := range setups {
		r, err := b.newRig(each, ground)
		if err != nil {
			s.close()
			return nil, err
		}
		s.runs = append(s.runs, r)
	}
	joined := max(s.runs[0].Now, s.runs[len(s.runs)-1].Now) // a large map may have taken one run longer
	for _, run := range s.runs {
		run.advance(joined - run.Now)
	}
	s.Record = &s.runs[0].Record
	if t != 0 {
		s.Off = &s.runs[1].Record
	}
	if b.config.Prepare != nil {
		b.config.Prepare(s, before)
	} else {
		s.Arrange(nil)
	}
	for _, p := range players {
		s.SetLink(p, with.links[p])
	}
	return s, nil
}

// Elapsed returns how long the running step has lasted.
func (s *Stage) Elapsed() time.Duration { return s.Now - s.began }

// SetInput sets a player's controls until the next call. A pulse or a trigger acts once.
func (s *Stage) SetInput(p Player, input schema.Input) {
	for _, run := range s.runs {
		run.setInput(p, input)
	}
}

// SetPilot has a function set a player's controls every 4 ms of a lesson, to steer by what happens. Nil ends that.
func (s *Stage) SetPilot(p Player, pilot func() schema.Input) {
	s.pilots[p] = pilot
	for _, run := range s.runs {
		run.sides[p].piloted = pilot != nil
	}
}

// Request has a player's client send a request. It fails as the client's own method does.
func (s *Stage) Request(p Player, request core.Request) (err error) {
	for _, run := range s.runs {
		id, failed := run.sides[p].client.Request(request)
		if run == s.runs[0] {
			s.mirrored[p] = max(s.mirrored[p], id)
		}
		err = cmp.Or(err, failed)
	}
	return err
}

// mirrorRequests gives the second run the requests that have been made of a player's client in the first.
func (s *Stage) mirrorRequests(p Player) {
	if s.Off == nil {
		return
	}
	on, off := s.runs[0], s.runs[1]
	// No time has passed since the client's last frame, so this view differs from that one only in its tickets.
	for _, ticket := range on.sides[p].client.Render(on.clock()).Tickets {
		if ticket.ID > s.mirrored[p] {
			s.mirrored[p] = ticket.ID
			_, _ = off.sides[p].client.Request(ticket.Request) // it has the same link and limits as the one that took it
		}
	}
}

// SetLink changes a player's link.
func (s *Stage) SetLink(p Player, config link.Config) {
	for _, run := range s.runs {
		run.Links[p] = config
		run.sides[p].link.Configure(config)
	}
}

// SetUnplugged pulls a player's cable, or puts it back. The lab's server gives up on a connection after 2 s of silence.
func (s *Stage) SetUnplugged(p Player, unplugged bool) {
	for _, run := range s.runs {
		run.sides[p].link.SetUnplugged(unplugged)
	}
}

func (s *Stage) unplugged(p Player) bool { return s.runs[0].sides[p].link.Unplugged() }

// Visit calls a function between two ticks of each run's server, to change the match. It gets what NewRules returned.
func (s *Stage) Visit(change func(*server.Room, server.Rules)) {
	for _, run := range s.runs {
		change(run.room, run.rules)
	}
}

// Arrange sets a scene, unseen. The players let go of their controls, and change, unless it is nil, is called as by Visit.
// Arrange then waits until both clients know of that, and drops the record of how they got there.
func (s *Stage) Arrange(change func(*server.Room, server.Rules)) {
	for _, p := range players {
		s.SetPilot(p, nil)
		for _, run := range s.runs {
			run.sides[p].input = schema.Input{}
		}
	}
	if change != nil {
		s.Visit(change)
	}
	s.advance(200*time.Millisecond + 2*s.runs[0].longestRTT())
	for _, run := range s.runs {
		run.Truth = run.Truth[len(run.Truth)-1:]
		for _, m := range run.messages {
			m.News = ""
		}
		for p, h := range run.Screens {
			run.Screens[p] = h[len(h)-1:]
		}
	}
}

// Skip lets time pass unseen, as for a player to get up to speed.
func (s *Stage) Skip(d time.Duration) {
	end := s.Now + d
	for s.Now < end {
		s.takeStride()
	}
}

// takeStride runs a lesson on by one stride.
func (s *Stage) takeStride() {
	for _, p := range players {
		if s.pilots[p] != nil {
			s.SetInput(p, s.pilots[p]())
		}
	}
	s.advance(stride)
}

func (s *Stage) advance(d time.Duration) {
	for _, run := range s.runs {
		run.advance(d)
	}
}

func (s *Stage) fault() (err error) {
	for _, run := range s.runs {
		err = cmp.Or(err, run.fault())
	}
	return err
}

func (s *Stage) close() {
	for _, run := range s.runs {
		run.close()
	}
}
