package server

import (
	"cmp"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/partial"
	"github.com/hindsight/hindsight/netcode/internal/picture"
	"github.com/hindsight/hindsight/netcode/internal/visibility"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file writes a snapshot that cannot be whole, and rebuilds what its client made of it.

// ackGrace is how long a client's word is taken for not having had a snapshot, and how long it may be wrong about an
// avatar and still have its shots judged on that. Any honest one has been put right by then, and one that lies or
// throttles its link can keep a target in the past for no longer.
const ackGrace = 400 * time.Millisecond

// deferrer remembers what one client has of the entities that are not kept current for it.
type deferrer struct {
	centre core.Point // where the player is or, while they are dead, last was
	beside core.Point // likewise for their partner

	// The latest update that was sent of each entity, and the ids whose update the client is taken to have.
	latest [schema.MaxID + 1]delta.Update
	fresh  delta.Set
	// For each update that had its entity at rest, the survey's "since" at that time. While that stays, the update is right.
	restingSince [schema.MaxID + 1]schema.Tick
	// Each claim grows for as long as the client's picture of an entity is wrong, and starts again when that is sent.
	claims [schema.MaxID + 1]float64

	settled partial.Table // from the snapshots that the log no longer has
	spare   []*sentPart
}

// sentPart is what a partial snapshot said.
type sentPart struct {
	partial.Snapshot
	current delta.Set
}

// writePartial encodes a snapshot of about a size, with what is nearest current and the most pressing updates of the rest.
func (r *replicator) writePartial(x *snapshotEncoder, o *snapshotOrder, base *sentSnapshot, size int) (*sentPart, error) {
	if r.deferrer == nil {
		r.deferrer = &deferrer{}
	}
	d, tick, witness := r.deferrer, o.header.Tick, r.viewpoint.witness()
	part, ranks := d.blankPart(), r.rank(x, o)
	part.Updates = part.Updates[:0]

	// What is current may take most of a packet whatever the budget, since then snapshots are only sent less often.
	reserved, n := size/4, chooseCurrent(x.game.Schema, ranks)
	for {
		part.current, part.Deferred = delta.Set{}, r.viewpoint.at(tick).ids
		for _, rank := range ranks[:n] {
			part.current.Add(rank.entity.ID)
		}
		part.Deferred.Exclude(&part.current)
		err := r.write(x, o, base, &part.current, part)
		if err != nil {
			return nil, err
		}
		if len(x.message) < o.allowed.Size-reserved || n <= 1 {
			break
		}
		n = n * 3 / 4
	}
	witness.Part(&part.Current, tick, &part.current)
	d.fresh.Keep(&part.Deferred)

	room := min(max(size-len(x.message), reserved), o.allowed.Size-len(x.message))
	part.Updates = d.choose(part.Updates, x, witness, tick, ranks[n:], 8*(room-1))
	return part, r.write(x, o, base, &part.current, part)
}

// rank returns the claim of each visible entity to a place in the snapshot.
func (r *replicator) rank(x *snapshotEncoder, o *snapshotOrder) []rank {
	tick, path := o.header.Tick, o.conn.Stats()
	if x.survey == nil {
		x.survey = &survey{}
	}
	x.survey.take(x.game, r.viewpoint.State(tick), r.viewpoint.State(tick-1))
	s := surroundings{
		game: x.game, seat: r.viewpoint.seat, state: r.viewpoint.State(tick), survey: x.survey,
		centre: r.deferrer.centre, touches: o.evidence.touches, wasCurrent: &delta.Set{}, priorities: o.priorities,
		horizon: min(path.RTT+2*path.Jitter+horizonMargin, time.Second).Seconds(),
	}
	if n := len(r.sent); n > 0 && r.sent[n-1].part != nil {
		s.wasCurrent = &r.sent[n-1].part.current
	}
	partners := s
	x.ranks = s.appendRanks(x.ranks[:0], &r.viewpoint.at(tick).ids)
	r.deferrer.centre = s.centre
	if o.partner != nil {
		partners.seat = r.viewpoint.partner
		partners.centre = r.deferrer.beside
		partners.touches = o.partner.evidence.touches
		n := len(x.ranks)
		both := partners.appendRanks(x.ranks, &r.viewpoint.at(tick).ids)
		x.ranks = mergeRanks(both[:n], both[n:])
		r.deferrer.beside = partners.centre
	}
	return x.ranks
}

// choose lets the claims of the deferred entities grow, and appends updates for the largest, up to so many bits. It
// appends the first in any case, so that nothing can starve.
func (d *deferrer) choose(
	updates []delta.Update, x *snapshotEncoder, w visibility.Witness, tick schema.Tick, deferred []rank, bits int,
) []delta.Update {
	wrong := deferred[:0]
	for _, r := range deferred {
		id := r.entity.ID
		urgency := 0.0
		atRest := d.fresh.Has(id) && d.restingSince[id] == x.survey.entries[id].since
		if !atRest {
			masked := w.Mask(r.entity)
			urgency = d.urgency(x.game, &masked, tick)
		}
		if urgency == 0 {
			d.claims[id] = 0
			continue
		}
		d.claims[id] += r.priority * urgency
		r.claim = d.claims[id]
		wrong = append(wrong, r)
	}
	slices.SortFunc(wrong, compareClaims)

	codec, trial := w.Codec(), wire.Writer(x.update)
	for _, r := range wrong {
		id := r.entity.ID
		before, _ := w.Entity(tick-1, id)
		u := delta.NewUpdate(x.game.Schema, tick, new(w.Mask(r.entity)), &before)
		trial.Flag(true)
		codec.Update(trial, &u)
		if trial.Pos() > bits && len(updates) > 0 {
			break
		}
		updates = append(updates, u)
		d.latest[id] = u
		d.claims[id] = 0
		d.fresh.Add(id)
		d.restingSince[id] = 0
		if u.Slope == [3]int32{} {
			d.restingSince[id] = x.survey.entries[id].since
		}
	}
	x.update = trial.Bytes()
	return updates
}

// compareClaims orders ranks, the largest claim first.
func compareClaims(a, b rank) int {
	if a.claim != b.claim {
		return cmp.Compare(b.claim, a.claim)
	}
	return comparePressure(a, b)
}

// urgency says how wrong the client's picture of an entity is: zero if it is right.
func (d *deferrer) urgency(game *core.Game, e *schema.Entity, tick schema.Tick) float64 {
	const overdue, missing, stepped, perReach = 1 << 16, 64, 8, 32
	if !d.fresh.Has(e.ID) || !e.Same(&d.latest[e.ID].Entity) {
		return missing
	}
	u := &d.latest[e.ID]
	drawn, kind := u.At(game.Schema, tick), &game.Schema.Kinds[e.Kind]
	if drawn == *e {
		return 0
	}
	urgency := 1.0
	for i := range kind.Fields {
		if kind.Fields[i].Blend == schema.Step && drawn.Fields[i] != e.Fields[i] {
			urgency = stepped
		}
	}
	if kind.Role != schema.Abstract {
		urgency += perReach * picture.Place(game.Schema, &drawn).Dist(picture.Place(game.Schema, e)) / cmp.Or(game.Reach, 1)
	}
	// Shots are judged on this picture, so a player who is drawn wrongly does not wait for any number of props.
	if kind.Role == schema.Avatar && float64(tick-u.Tick) > game.Ticks(ackGrace/2) {
		return overdue
	}
	return min(urgency, missing)
}

// lose has the updates of a snapshot that the client never took sent again, unless they have been already.
func (d *deferrer) lose(part *sentPart) {
	for i := range part.Updates {
		if id := part.Updates[i].Entity.ID; d.latest[id].Tick == part.Current.Tick {
			d.fresh.Remove(id)
		}
	}
}

func (d *deferrer) blankPart() *sentPart {
	if n := len(d.spare); n > 0 {
		part := d.spare[n-1]
		d.spare = d.spare[:n-1]
		return part
	}
	return &sentPart{}
}

// retire takes a snapshot that is leaving the log.
func (d *deferrer) retire(s *sentSnapshot, from *viewpoint) {
	s.addTo(&d.settled, from)
	if s.part != nil {
		if !s.settled {
			d.lose(s.part)
		}
		d.spare = append(d.spare, s.part)
	}
}

// addTo gives a table what the snapshot said.
func (s *sentSnapshot) addTo(table *partial.Table, from *viewpoint) {
	if s.part != nil {
		table.Take(&s.part.Snapshot)
		return
	}
	var whole partial.Snapshot
	if from.State(s.tick) != nil {
		from.witness().View(&whole.Current, s.tick)
	}
	table.Take(&whole)
}

// drawn makes states the whole state on the judged ticks, but with the deferred entities as the client had them from the
// two snapshots that it names. It returns the ids that the later one deferred, or nil if neither was partial.
func (r *replicator) drawn(game *core.Game, ticks, judged visibility.Span, table *partial.Table, states *[2]schema.State) *delta.Set {
	from, to := r.sent.find(ticks.From), r.sent.find(ticks.To)
	if from == nil || to == nil || from.part == nil && to.part == nil {
		return nil
	}
	*table = r.deferrer.settled
	deferred := &delta.Set{}
	for i := 0; i < len(r.sent) && r.sent[i].tick <= ticks.To; i++ {
		s := &r.sent[i]
		if s.taken || s == from || s == to || float64(ticks.From-s.tick) > game.Ticks(ackGrace) {
			s.addTo(table, r.viewpoint)
		}
		for k, end := range [2]*sentSnapshot{from, to} {
			if s != end {
				continue
			}
			deferred = s.deferred()
			tick := [2]schema.Tick{judged.From, judged.To}[k]
			table.Merge(&states[k], game.Schema, r.viewpoint.history.at(tick), r.believed(game, table, tick, *deferred))
		}
	}
	return deferred
}

// believed returns the deferred ids, less the avatars of which a table has been wrong for too long by a tick.
func (r *replicator) believed(game *core.Game, table *partial.Table, tick schema.Tick, ids delta.Set) *delta.Set {
	then := r.viewpoint.State(tick - schema.Tick(game.Ticks(ackGrace)))
	for id := range ids.All() {
		u := table.Latest(id)
		if u == nil || game.Schema.Kinds[u.Entity.Kind].Role != schema.Avatar || then != nil && u.Tick > then.Tick {
			continue
		}
		if then == nil || !u.Entity.Same(then.Find(id)) ||
			picture.Place(game.Schema, new(u.At(game.Schema, then.Tick))).Dist(picture.Place(game.Schema, then.Find(id))) > game.Reach/8 {
			ids.Remove(id)
		}
	}
	return &ids
}
