package game

import (
	"errors"
	"slices"
	"time"

	"github.com/hindsight/hindsight/physics"

	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
)

// A restored match stands still for its people to come back, and then for a countdown.
const returnTicks = 7 * TickRate

// Memory is all that the rules remember beyond the state, for a checkpoint. It is for encoding/json, and its fields are a
// format: see docs/checkpoints.md.
type Memory struct{ memory }

type memory struct {
	Round                          time.Duration
	WarmUp                         bool
	Dice                           []byte
	Players                        []playerMemory
	Departed                       []standing `json:",omitempty"`
	Ballot                         []string   `json:",omitempty"`
	Length, Ends, Held             schema.Tick
	WarmingUp, WarmedUp, Restarted bool
	GateRests                      [level.MaxGates]schema.Tick
	PickupBack                     [level.MaxPickups]schema.Tick
	Caches                         []cache `json:",omitempty"`
	LastCache                      schema.ID
	Minted, Burnt                  int
	Football                       *football `json:",omitempty"`
}

type playerMemory struct {
	Seat              schema.Seat
	Identity          string
	Team              Team
	Life              uint8
	SpawnAt, SwitchAt schema.Tick `json:",omitzero"`
	Eye               physics.Vec
	Feats             feats        `json:",omitzero"`
	Played            *timeOnSides `json:",omitempty"`
	// Result is only read. The room now keeps a result until its player has it.
	Result *Result `json:",omitempty"`
}

// Remember returns the rules' memory, which shares theirs: encode it before the next tick.
func (r *Rules) Remember() Memory {
	m := memory{
		Round: r.options.Round, WarmUp: r.options.WarmUp, Departed: r.departed, Ballot: r.ballot, Length: r.length, Ends: r.ends, Held: r.held,
		WarmingUp: r.warmingUp, WarmedUp: r.warmedUp, Restarted: r.restarted, GateRests: r.gateRests, PickupBack: r.pickupBack,
		Caches: r.caches, LastCache: r.lastCache, Minted: r.minted, Burnt: r.burnt,
	}
	m.Dice, _ = r.dice.MarshalBinary() // never fails
	m.Football, _ = r.mode.(*football)
	for _, p := range r.players {
		m.Players = append(m.Players, playerMemory{
			Seat: p.seat, Identity: p.identity, Team: p.team, Life: p.life, SpawnAt: p.spawnAt, SwitchAt: p.switchAt,
			Eye: p.eye, Feats: p.feats, Played: &p.played,
		})
	}
	return Memory{m}
}

// Recall is netcode.Checkpointer's Restore, for a memory. Call [Rules.AwaitPlayers] once the programme has been restored too.
func (r *Rules) Recall(m Memory, missed schema.Tick) error {
	roster := r.room.Players()
	if r.round() == nil || r.dice.UnmarshalBinary(m.Dice) != nil || !slices.EqualFunc(m.Players, roster, func(p playerMemory, who netcode.Player) bool {
		return p.Seat == who.Seat && (p.Team == Orange || p.Team == Blue) && r.score(p.Seat) != nil
	}) {
		return errors.New("what the rules remember does not fit the room")
	}
	r.world, r.options.Mode, r.options.Round, r.options.WarmUp = r.room.Model().(*World), r.Round().Mode, m.Round, m.WarmUp
	if r.mode = r.options.Mode.start(); m.Football != nil {
		r.mode = m.Football
	}
	r.departed, r.ballot, r.length, r.ends, r.held = m.Departed, m.Ballot, m.Length, m.Ends, m.Held+missed
	r.warmingUp, r.warmedUp, r.restarted = m.WarmingUp, m.WarmedUp, m.Restarted
	r.fog = r.Round().Fog
	r.fixtures, r.economy = fixtures{m.GateRests, m.PickupBack}, economy{m.Caches, m.LastCache, m.Minted, m.Burnt}
	for i, p := range m.Players {
		r.recallPlayer(&p, roster[i])
	}
	return r.options.Mode.Fits(r.world.Level)
}

func (r *Rules) recallPlayer(m *playerMemory, who netcode.Player) {
	p := &player{
		seat: m.Seat, name: who.Name, identity: m.Identity, bot: who.Bot, away: who.Away, awayAt: r.state.Tick, awaited: !who.Away,
		team: m.Team, life: m.Life, spawnAt: m.SpawnAt, eye: m.Eye, blind: true, feats: m.Feats, switchAt: m.SwitchAt,
	}
	if m.Played != nil {
		p.played = *m.Played
	} else { // the checkpoint does not say, so they are taken to have played all along
		p.played[p.team.index()] = max(r.length-(r.ends-r.now()), 0)
	}
	if m.Result != nil && who.Away && r.over() {
		_ = r.room.Announce(p.seat, m.Result.event()) // a result that does not fit is not worth the room
	}
	r.players = append(r.players, p)
}

// AwaitPlayers has a restored match stand still until its people are back, and then for a countdown.
func (r *Rules) AwaitPlayers() {
	if r.restarted {
		r.nextRound()
	}
	r.round().Fields[fPaused] = 1
	r.holdFor(returnTicks + countdownTicks)
}

// awaitReturns cuts the pause after a restore down to its countdown once everyone is back.
func (r *Rules) awaitReturns() {
	f := &r.round().Fields
	if f[fPaused] != 0 && !slices.ContainsFunc(r.players, func(p *player) bool { return p.awaited && p.away }) {
		f[fHold] = min(f[fHold], countdownTicks)
	}
	f[fPaused] *= bit(f[fHold] > 0)
}
