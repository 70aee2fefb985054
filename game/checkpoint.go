package game

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/physics"
)

// Memory is all that the rules remember beyond the state, for a checkpoint. It is for encoding/json, and its fields are a
// format: see docs/checkpoint-format.md.
type Memory struct{ memory }

type memory struct {
	Round                          time.Duration
	WarmUp                         bool
	Dice                           []byte
	Players                        []playerMemory
	Departed                       []standing `json:",omitempty"`
	Ballot                         []string   `json:",omitempty"`
	Length, Ends, Held             schema.Tick
	Elapsed                        schema.Tick `json:",omitzero"`
	WarmingUp, WarmedUp, Restarted bool
	Unlogged                       *Result `json:",omitempty"`
	GateRests                      [level.MaxGates]schema.Tick
	PickupBack                     [level.MaxPickups]schema.Tick
	RackBack                       [level.MaxRacks]schema.Tick `json:",omitzero"`
	Caches                         []cache                     `json:",omitempty"`
	LastCache                      int
	Minted, Burnt                  int
	Podium                         []Finisher `json:",omitempty"`
	Moments                        []Moment   `json:",omitempty"`
	LastMoment                     uint64     `json:",omitzero"`
	// Play is what the round's mode remembers. Older checkpoints have that only for football, under its name.
	Play     json.RawMessage `json:",omitempty"`
	Football json.RawMessage `json:",omitempty"`
}

type playerMemory struct {
	Seat              schema.Seat
	Identity          string
	Team              Team
	Life              uint8
	SpawnAt, SwitchAt schema.Tick `json:",omitzero"`
	Eye               physics.Vec
	Feats             feats        `json:",omitempty"`
	Played            *timeOnSides `json:",omitempty"`
	// Result is only read. The room now keeps a result until its player has it.
	Result *Result `json:",omitempty"`
}

// Remember returns the rules' memory, which shares theirs: encode it before the next tick.
func (r *Rules) Remember() Memory {
	m := memory{
		Length: r.length, Ends: r.ends, Held: r.held, Elapsed: r.standings.elapsed,
		Round: r.rounds.options.Round, WarmUp: r.rounds.options.WarmUp,
		WarmingUp: r.rounds.warmingUp, WarmedUp: r.rounds.warmedUp, Restarted: r.rounds.restarted, Unlogged: r.rounds.unlogged,
		Ballot: r.ballot.titles,
		Podium: r.rounds.podium, Moments: r.moments.best, LastMoment: r.moments.last,
		Departed:  r.standings.departed,
		GateRests: r.fixtures.gateRests, PickupBack: r.fixtures.pickupBack, RackBack: r.armoury.back,
		Caches: r.economy.caches, LastCache: r.economy.lastCache, Minted: r.economy.minted, Burnt: r.economy.burnt,
	}
	m.Dice, _ = r.dice.MarshalBinary() // never fails
	play, err := json.Marshal(r.play)
	if err != nil {
		r.room.Log().Error("the mode's memory is left out of the checkpoint", "mode", r.mode.String(), "error", err)
	}
	m.Play = play
	for _, p := range r.players {
		m.Players = append(m.Players, playerMemory{
			Seat: p.seat, Team: p.team, Life: p.life, SpawnAt: p.spawnAt, Eye: p.eye, Feats: p.feats,
			Identity: r.standings.identities[p.seat], Played: &r.standings.played[p.seat], SwitchAt: r.teams.switchAt[p.seat],
		})
	}
	return Memory{m}
}

// Recall is netcode.Checkpointer's Restore, for a memory. Call [Rules.AwaitPlayers] once the programme has been restored too.
func (r *Rules) Recall(m Memory, missed schema.Tick) error {
	roster := r.room.Players()
	same := func(p playerMemory, who netcode.Player) bool {
		return p.Seat == who.Seat && (p.Team == Orange || p.Team == Blue) && r.score(p.Seat) != nil
	}
	fits := r.round() != nil && slices.EqualFunc(m.Players, roster, same)
	if !fits || r.dice.UnmarshalBinary(m.Dice) != nil || !r.economy.recall(&m.memory) {
		return errors.New("what the rules remember does not fit the room")
	}
	if err := r.rounds.recall(&m.memory, missed); err != nil {
		return err
	}
	r.ballot.titles = m.Ballot
	r.standings.departed = m.Departed
	r.standings.elapsed = m.Elapsed
	if m.Elapsed == 0 { // an older checkpoint has only the clock to go by
		r.standings.elapsed = max(r.length-(r.ends-r.now()), 0)
	}
	r.fog.on = r.round().Fog.On()
	*r.fixtures = fixtures{r.arena, m.GateRests, m.PickupBack}
	r.armoury.back = m.RackBack
	for i := range m.Players {
		r.recallPlayer(&m.Players[i], roster[i])
	}
	return r.mode.Fits(r.world.Level)
}

// recall restores the books, and reports whether each cache in them is in the state, under the id that it has now.
func (e *economy) recall(m *memory) (fits bool) {
	*e = economy{arena: e.arena, lastCache: m.LastCache, minted: m.Minted, burnt: m.Burnt}
	for _, saved := range m.Caches {
		id := e.room.RestoredID(saved.ID)
		twice := slices.ContainsFunc(e.caches, func(c cache) bool { return c.ID == id })
		if twice || cacheKind.Get(e.state, id) == nil {
			return false
		}
		e.caches = append(e.caches, cache{id, saved.Dropped})
	}
	return m.LastCache >= 0
}

func (r *rounds) recall(m *memory, missed schema.Tick) error {
	r.options.Mode = r.round().Mode
	r.options.Round = m.Round
	r.options.WarmUp = m.WarmUp
	r.useMode()
	r.length = m.Length
	r.ends = m.Ends
	r.held = m.Held + missed
	r.pausedAt = r.now()
	r.openEvening() // an older checkpoint has none
	r.podium = m.Podium
	r.moments.best = m.Moments[:min(len(m.Moments), MaxMoments)]
	r.moments.last = m.LastMoment
	r.warmingUp = m.WarmingUp
	r.warmedUp = m.WarmedUp
	r.restarted = m.Restarted
	if m.Unlogged != nil {
		// The last server may have logged "round over" after it wrote the checkpoint, and that must never be said twice.
		r.log("restored a finished round", m.Unlogged)
	}
	for _, saved := range []json.RawMessage{m.Football, m.Play} {
		if saved == nil {
			continue
		}
		if err := json.Unmarshal(saved, r.play); err != nil {
			return fmt.Errorf("what the mode %v remembers cannot be read: %w", r.mode, err)
		}
	}
	return nil
}

func (r *Rules) recallPlayer(m *playerMemory, who netcode.Player) {
	p := &player{
		seat: m.Seat, name: who.Name, bot: who.Bot, team: m.Team,
		away: who.Away, awayAt: r.state.Tick, awaited: !who.Away,
		life: m.Life, spawnAt: m.SpawnAt, eye: m.Eye, blind: true, feats: feats{},
	}
	maps.Copy(p.feats, m.Feats)
	r.players = append(r.players, p)
	r.fog.join(p)
	r.teams.switchAt[p.seat] = m.SwitchAt
	r.standings.identities[p.seat] = m.Identity
	if m.Played != nil {
		r.standings.played[p.seat] = *m.Played
	} else { // the checkpoint does not say, so they are taken to have played all along
		r.standings.played[p.seat][p.team.index()] = max(r.length-(r.ends-r.now()), 0)
	}
	if m.Result != nil && who.Away && r.over() {
		_ = r.room.Announce(p.seat, m.Result.Event()) // a result that does not fit is not worth the room
	}
}

// AwaitPlayers has a restored match stand still until its people are back, and then for a countdown.
func (r *Rules) AwaitPlayers() { r.rounds.awaitPlayers() }
