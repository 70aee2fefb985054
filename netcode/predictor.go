package netcode

import (
	"slices"

	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/schema"
)

// predictor runs the shared step from the newest snapshot up to the player's present.
type predictor struct {
	game   *Game
	model  Model
	seat   schema.Seat
	window schema.Tick // how far past a snapshot it goes
	input  func(schema.Tick) schema.Input
	// stepped follows each run of the model, for its effects and refusals.
	stepped func(*Step)

	base, head schema.Tick // the newest snapshot, and the newest prediction; zero before the first snapshot
	ring       []prediction
	spare      prediction
	step       Step
	ahead      schema.State // the tick after head, as it would be with the input so far
	blame      blame
}

// prediction is the best guess at one tick.
type prediction struct {
	state  schema.State
	island []schema.ID // what the player's avatar touched
}

func newPredictor(game *Game, model Model, seat schema.Seat, window int) *predictor {
	return &predictor{
		game: game, model: model, seat: seat, window: schema.Tick(window), ring: make([]prediction, window+2),
		blame: blame{game: game, shown: make([]shown, window+2)},
	}
}

func (p *predictor) at(t schema.Tick) *prediction { return &p.ring[int(t)%len(p.ring)] }

func (p *predictor) avatar(s *schema.State) *schema.Entity { return p.game.Schema.Avatar(s, p.seat) }

// simulate makes next the state that follows from.
func (p *predictor) simulate(next, from *schema.State, input schema.Input) {
	next.CopyFrom(from)
	p.step.inputs = append(p.step.inputs[:0], seatInput{seat: p.seat, input: input})
	p.step.run(p.game, p.model, next)
	p.stepped(&p.step)
}

// predict makes into the prediction of tick t, from that of the tick before.
func (p *predictor) predict(into *prediction, t schema.Tick) {
	p.simulate(&into.state, &p.at(t-1).state, p.input(t))
	into.island = into.island[:0]
	if avatar := p.avatar(&into.state); avatar != nil {
		into.island = p.step.appendIsland(into.island, p.game, avatar.ID)
	}
}

// extend predicts up to a tick, or as far as the window reaches.
func (p *predictor) extend(until schema.Tick) {
	for p.head < min(until, p.base+p.window) {
		p.head++
		p.predict(p.at(p.head), p.head)
		p.blame.show(p.head, p.base, p.avatar(&p.at(p.head).state))
	}
}

// peek returns the moment a fraction into the tick after head, supposing that its input stays as it is. Drawing this
// is what shows an input on the very next frame, even when frames are shorter than ticks.
func (p *predictor) peek(input schema.Input, fraction float64) moment {
	p.simulate(&p.ahead, &p.at(p.head).state, input)
	return moment{&p.at(p.head).state, &p.ahead, fraction, true}
}

// course returns the moment a fraction past head if everything keeps its course, without running the model.
func (p *predictor) course(fraction float64) moment {
	return moment{from: &p.at(max(p.head-1, p.base)).state, to: &p.at(p.head).state, fraction: 1 + fraction}
}

// restart forgets every prediction and starts again from a snapshot.
func (p *predictor) restart(truth *schema.State) {
	p.blame.close()
	p.base, p.head = truth.Tick, truth.Tick
	p.at(p.base).state.CopyFrom(truth)
}

// covers reports whether a snapshot's tick has been predicted.
func (p *predictor) covers(t schema.Tick) bool { return p.base != 0 && t > p.base && t <= p.head }

// reconcile takes a snapshot that covers reports true for. If the prediction of its tick was wrong in any way, it
// restores the snapshot and replays the inputs since. It returns how many ticks it replayed.
func (p *predictor) reconcile(truth *schema.State, header *protocol.Snapshot) (replayed int) {
	s := truth.Tick
	guess := &p.at(s).state
	if !guess.Equal(truth) {
		p.blame.begin(p.firstCause(guess, truth, header))
		p.blame.moved(s, p.avatar(guess), p.avatar(truth))
		guess.CopyFrom(truth)
		for t := s + 1; t <= p.head; t++ {
			old := p.at(t)
			p.predict(&p.spare, t)
			if !p.blame.settled() {
				p.blame.suspect(p.islandCause(&old.state, &p.spare.state, old.island, p.spare.island))
			}
			p.blame.moved(t, p.avatar(&old.state), p.avatar(&p.spare.state))
			*old, p.spare = p.spare, *old
		}
		replayed = int(p.head - s)
	}
	p.blame.confirm(s, p.avatar(truth))
	p.base = s
	return replayed
}

// firstCause looks for evidence, between the previous snapshot and this one, of why the player's own avatar is not
// as predicted. It returns noCause if it is as predicted.
func (p *predictor) firstCause(guess, truth *schema.State, h *protocol.Snapshot) Cause {
	was, is := p.avatar(guess), p.avatar(truth)
	if was == nil && is == nil || was != nil && is != nil && *was == *is {
		return noCause
	}
	var predicted, actual []schema.ID
	for t := p.base + 1; t <= truth.Tick; t++ {
		predicted = append(predicted, p.at(t).island...)
	}
	for _, t := range h.Touches {
		if t.Tick > p.base {
			actual = append(actual, t.ID)
		}
	}
	contact := p.islandCause(guess, truth, predicted, actual)
	switch {
	case h.Ruled > p.base:
		return CauseServer
	case h.Missed > p.base:
		return CauseInput
	case contact != noCause:
		return contact
	case withinOneUnit(was, is):
		return rounding
	}
	return CauseUnexplained
}

// islandCause compares two accounts of one tick, and of what the avatar touched on the way to it. A contact counts
// only if something about it differed.
func (p *predictor) islandCause(a, b *schema.State, islandA, islandB []schema.ID) Cause {
	cause := noCause
	for _, id := range slices.Concat(islandA, islandB) {
		x, y := a.Find(id), b.Find(id)
		differs := !x.Same(y) || p.movesDifferently(x, y)
		if x == nil {
			x = y
		}
		scenery := x != nil && p.game.role(x.Kind) == schema.Scenery
		if differs && scenery {
			return CauseServer
		}
		if differs {
			cause = CauseContact
		}
	}
	return cause
}

// movesDifferently ignores an avatar's aim and counters, which differ all the time without pushing anyone.
func (p *predictor) movesDifferently(x, y *schema.Entity) bool {
	kind := &p.game.Schema.Kinds[x.Kind]
	for i := range kind.Fields {
		if x.Fields[i] != y.Fields[i] && (kind.Role != schema.Avatar || kind.Fields[i].Blend == schema.Linear) {
			return true
		}
	}
	return false
}

func withinOneUnit(a, b *schema.Entity) bool {
	if !a.Same(b) {
		return false
	}
	for i := range a.Fields {
		if d := a.Fields[i] - b.Fields[i]; d < -1 || d > 1 {
			return false
		}
	}
	return true
}
