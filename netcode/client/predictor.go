package client

import (
	"cmp"
	"slices"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/ring"
	"github.com/hindsight/hindsight/netcode/schema"
)

// predictor runs the shared step from the newest snapshot up to the player's present.
type predictor struct {
	game    *core.Game
	stepper *core.Stepper
	seat    schema.Seat
	partner schema.Seat // zero unless it has a second seat's inputs too
	window  schema.Tick // how far past a snapshot it goes

	base, head schema.Tick // the newest snapshot, and the newest prediction; zero before the first snapshot
	ring       ring.Ticks[prediction]
	tracker    mispredictionTracker
	seats      []localSeat          // the first player, whose tracker is the one above, and any partner
	props      mispredictionTracker // of the contested prop
	findings   findings
	epoch      int // see predictedEvent
	epochBase  schema.Tick

	// Scratch.
	spare         prediction
	mistaken      schema.State   // what had been predicted for the tick of the snapshot that is being resimulated from
	trial         schema.State   // for a causeFinder, and for anticipate
	ahead         schema.State   // the tick after head, as it would be with the input so far
	touched       [2][]schema.ID // by each local seat's avatar, so far in a resimulation
	before, after []core.Item
	pressed       []schema.Entity // see anticipate
}

// localSeat is a player whose inputs a predictor has.
type localSeat struct {
	seat    schema.Seat
	tracker *mispredictionTracker
	avatar  bodyOf
}

// prediction is the best guess at one tick.
type prediction struct {
	state      schema.State
	islands    [2][]schema.ID // what the avatar of each local seat touched
	propIsland []schema.ID    // what the contested prop touched
}

// findings are what a predictor has for the other parts. A tick that is run again gives its events and pull again.
type findings struct {
	events                       []predictedEvent
	hits                         []core.Hit
	pulls                        []predictedPull
	corrections, propCorrections []core.Correction // those that have stopped growing
}

type predictedPull struct {
	tick           schema.Tick
	partner, fired bool
}

// revision is what a new snapshot did to the prediction.
type revision struct {
	restarted, reconciled bool
	resimulated           int         // ticks
	head                  schema.Tick // the last of them
	before, after         []core.Item // the present, as predicted until now and from now on; only if any were
}

func newPredictor(game *core.Game, model core.Model, seat schema.Seat, window int) *predictor {
	p := &predictor{
		game:    game,
		stepper: core.NewStepper(game, model),
		seat:    seat,
		window:  schema.Tick(window),
		ring:    make(ring.Ticks[prediction], window+2),
		tracker: newMispredictionTracker(game.Schema, window+2),
		props:   newMispredictionTracker(game.Schema, window+2),
	}
	p.seats = []localSeat{{seat: seat, tracker: &p.tracker, avatar: p.avatar}}
	return p
}

// setPartner has the predictor start or stop playing a second seat.
func (p *predictor) setPartner(seat schema.Seat) {
	for _, old := range p.seats[1:] {
		old.tracker.close()
		p.findings.corrections = append(p.findings.corrections, old.tracker.takeClosed()...)
	}
	p.partner = seat
	p.seats = p.seats[:1]
	if seat == 0 {
		return
	}
	tracker := newMispredictionTracker(p.game.Schema, len(p.ring))
	tracker.partner = true
	avatar := func(s *schema.State) *schema.Entity { return p.game.Schema.Avatar(s, seat) }
	p.seats = append(p.seats, localSeat{seat: seat, tracker: &tracker, avatar: avatar})
}

// update is prediction from top to bottom: run ahead, compare with the newest snapshot, resimulate if that differs.
func (p *predictor) update(snapshot *schema.State, header protocol.Snapshot, in controls) (r revision) {
	switch {
	case snapshot.Tick == p.base:
	// Nothing was predicted for its tick; or it came over KCP, so late that the inputs since have been forgotten.
	case p.base == 0 || snapshot.Tick < p.base || snapshot.Tick > p.head || in.committed-p.base >= inputMemory:
		p.restart(snapshot)
		r.restarted = true
	default:
		p.extend(in)
		r.reconciled = true
		r.head = p.head
		predicted := &p.ring.At(snapshot.Tick).state
		if !predicted.Equal(snapshot) {
			header.Missed = max(header.Missed, min(in.preempted, snapshot.Tick), in.unrested(p.game.Schema, &header))
			p.before = p.course(in.fraction).AppendItems(p.before[:0], p.game.Schema)
			p.resimulate(snapshot, &header, in)
			r.resimulated = int(p.head - snapshot.Tick)
		}
		for _, who := range p.seats {
			who.tracker.count = p.tracker.count // the corrections of both are numbered together
			who.tracker.confirm(snapshot.Tick, who.avatar(snapshot))
			p.tracker.count = who.tracker.count
		}
		p.props.confirm(snapshot.Tick, p.prop(snapshot))
		p.base = snapshot.Tick
		if r.resimulated > 0 {
			p.after = p.course(in.fraction).AppendItems(p.after[:0], p.game.Schema)
			r.before = p.before
			r.after = p.after
		}
	}
	p.extend(in)
	return r
}

// restart forgets every prediction and starts again from a snapshot.
func (p *predictor) restart(snapshot *schema.State) {
	p.stop()
	p.epoch++
	p.epochBase = snapshot.Tick
	p.base = snapshot.Tick
	p.head = snapshot.Tick
	p.ring.At(p.base).state.CopyFrom(snapshot)
}

// extend predicts up to the newest input that is to be shown, or as far as the window reaches.
func (p *predictor) extend(in controls) {
	for p.head < min(in.shown(), p.base+p.window) {
		p.head++
		next := p.ring.At(p.head)
		p.predict(next, p.head, in.at(p.head))
		for _, who := range p.seats {
			who.tracker.show(p.head, p.base, who.avatar(&next.state))
		}
		p.props.show(p.head, p.base, p.prop(&next.state))
	}
}

// resimulate puts a snapshot in place of the prediction of its tick, and runs the inputs since then again. On the way
// it tells the tracker how far the avatar moves on each tick, and why.
func (p *predictor) resimulate(snapshot *schema.State, header *protocol.Snapshot, in controls) {
	predicted := &p.ring.At(snapshot.Tick).state
	causes := causeFinder{predictor: p, schema: p.game.Schema, in: in, mistaken: &p.mistaken, trial: &p.trial}
	for n, who := range p.seats {
		p.touched[n] = p.touched[n][:0]
		evidence := header
		if n > 0 {
			evidence = &in.partner.header
			evidence.Missed = max(evidence.Missed, min(in.partner.preempted, snapshot.Tick))
		}
		who.tracker.begin(causes.firstCause(n, predicted, snapshot, evidence))
		who.tracker.moved(snapshot.Tick, who.avatar(predicted), who.avatar(snapshot))
	}
	p.props.begin(causes.propCause(predicted, snapshot, header))
	p.props.moved(snapshot.Tick, p.prop(predicted), p.prop(snapshot))
	p.mistaken, *predicted = *predicted, p.mistaken
	predicted.CopyFrom(snapshot)
	p.epoch++
	p.epochBase = snapshot.Tick
	for t := snapshot.Tick + 1; t <= p.head; t++ {
		old := p.ring.At(t)
		p.predict(&p.spare, t, in.at(t))
		for n, who := range p.seats {
			if !who.tracker.settled() {
				who.tracker.suspect(islandCause(p.game.Schema, who.seat, &old.state, &p.spare.state, old.islands[n], p.spare.islands[n]))
			}
			if !who.tracker.settled() {
				who.tracker.suspect(causes.laterCause(who.avatar, snapshot, &old.state, &p.spare.state))
			}
			if !who.tracker.settled() {
				p.touched[n] = append(p.touched[n], old.islands[n]...)
				p.touched[n] = append(p.touched[n], p.spare.islands[n]...)
				who.tracker.suspect(causes.touchedCause(who.avatar, p.touched[n], snapshot, &old.state, &p.spare.state))
			}
			who.tracker.moved(t, who.avatar(&old.state), who.avatar(&p.spare.state))
		}
		if !p.props.settled() && len(old.propIsland)+len(p.spare.propIsland) > 0 {
			p.props.suspect(causes.propContact(&old.state, &p.spare.state, old.propIsland, p.spare.propIsland))
		}
		if !p.props.settled() {
			p.props.suspect(causes.laterCause(p.prop, snapshot, &old.state, &p.spare.state))
		}
		p.props.moved(t, p.prop(&old.state), p.prop(&p.spare.state))
		*old, p.spare = p.spare, *old
	}
}

// predict makes into the prediction of tick t, from that of the tick before.
func (p *predictor) predict(into *prediction, t schema.Tick, inputs screenInputs) {
	p.step(&into.state, &p.ring.At(t-1).state, inputs)
	into.propIsland = into.propIsland[:0]
	if prop := p.prop(&into.state); prop != nil {
		into.propIsland = p.stepper.AppendIsland(into.propIsland, prop.ID)
	}
	for n, who := range p.seats {
		into.islands[n] = into.islands[n][:0]
		if avatar := who.avatar(&into.state); avatar != nil {
			into.islands[n] = p.stepper.AppendIsland(into.islands[n], avatar.ID)
		}
	}
}

// run steps a state with the inputs of the local seats.
func (p *predictor) run(state *schema.State, inputs screenInputs) {
	for n, who := range p.seats {
		p.stepper.SetInput(who.seat, inputs[n])
	}
	p.stepper.Run(state)
}

// step makes next the state that follows from.
func (p *predictor) step(next, from *schema.State, inputs screenInputs) {
	next.CopyFrom(from)
	p.run(next, inputs)
	events, _ := p.stepper.Events()
	for _, e := range events {
		p.findings.events = append(p.findings.events, predictedEvent{e, p.epoch, p.epochBase})
	}
	p.findings.hits = append(p.findings.hits, p.stepper.Hits()...)
	p.notePulls(next.Tick, inputs)
}

// notePulls notes whether each trigger pull of the last step has fired.
func (p *predictor) notePulls(tick schema.Tick, inputs screenInputs) {
	for n, who := range p.seats {
		if p.game.Schema.Fires(inputs[n]) {
			pull := predictedPull{tick: tick, partner: n > 0, fired: p.stepper.Refusal(who.seat) == ""}
			p.findings.pulls = append(p.findings.pulls, pull)
		}
	}
}

// peek returns the present and its time in ticks, supposing that the input of the unfinished tick stays as it is.
// Drawing this is what shows an input on the very next frame, even when frames are shorter than ticks. It holds once it
// is a whole window past the newest snapshot.
func (p *predictor) peek(in controls) (m picture.Moment, tick float64) {
	head := &p.ring.At(p.head).state
	p.pressed = p.pressed[:0]
	if p.head != in.shown() || p.head == p.base+p.window {
		return picture.At(head), float64(p.head)
	}
	p.step(&p.ahead, head, in.soFar(p.head+1))
	p.anticipate(in)
	return picture.Moment{From: head, To: &p.ahead, Fraction: in.fraction, Eager: true}, float64(p.head) + in.fraction
}

// course returns the moment a fraction past head if everything keeps its course, without running the model.
func (p *predictor) course(fraction float64) picture.Moment {
	return picture.Moment{From: &p.ring.At(max(p.head-1, p.base)).state, To: &p.ring.At(p.head).state, Fraction: 1 + fraction}
}

// takeFindings returns those since the last call. They are valid until the predictor is used again.
func (p *predictor) takeFindings() findings {
	found := p.findings
	for _, who := range p.seats {
		found.corrections = append(found.corrections, who.tracker.takeClosed()...)
	}
	p.findings.corrections = found.corrections[:0]
	found.propCorrections = p.props.takeClosed()
	p.findings.events = found.events[:0]
	p.findings.pulls = found.pulls[:0]
	p.findings.hits = found.hits[:0]
	return found
}

func (p *predictor) avatar(s *schema.State) *schema.Entity { return p.game.Schema.Avatar(s, p.seat) }

func (p *predictor) prop(s *schema.State) *schema.Entity { return p.game.Schema.Contested(s) }

// noteSnap takes word that the picture has jumped over the errors of some seats' avatars, up to a tick.
func (p *predictor) noteSnap(seats schema.Group, until schema.Tick) {
	for _, who := range p.seats {
		if seats.Has(who.seat) {
			who.tracker.snap(p.base, until)
		}
	}
}

// appendCorrections appends the recent ones of the local seats, oldest first.
func (p *predictor) appendCorrections(list []core.Correction) []core.Correction {
	for _, who := range p.seats {
		list = append(list, who.tracker.recent...)
	}
	if p.partner != 0 {
		slices.SortFunc(list, func(a, b core.Correction) int { return cmp.Compare(a.ID, b.ID) })
	}
	return list
}

// stop ends the correction that is growing, if any.
func (p *predictor) stop() {
	for _, who := range p.seats {
		who.tracker.close()
	}
	p.props.close()
}

// following has the predictor carry on the record of corrections of another, which may be nil.
func (p *predictor) following(old *predictor) *predictor {
	if old != nil {
		for n := range min(len(p.seats), len(old.seats)) {
			p.seats[n].tracker.recent = old.seats[n].tracker.recent
		}
		p.tracker.count = old.tracker.count
		p.epoch = old.epoch
		p.props.recent = old.props.recent
		p.props.count = old.props.count
	}
	return p
}
