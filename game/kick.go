package game

import (
	"fmt"
	"slices"
	"time"

	"github.com/hindsight/hindsight/game/level"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/rigid"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

// This file is how a football is played. While there is one, the main weapon kicks, and a kick or a dash is announced in the
// state before it acts. Other clients then hear of it in time to predict it.

const (
	// KickReach is how far from a player's middle a kick can meet the ball, in metres.
	KickReach = 5.0
	// KickSpeed is what a kick adds to the ball's, in metres a second.
	KickSpeed = 11.0
	// WindUpTicks is how long after its press a kick or a dash acts.
	WindUpTicks = 11

	// kickDoubt is how many metres from where the ball really was a player may have seen it.
	kickDoubt = 1.5
)

// footballDelay keeps a screen on a slow link from running far past the wind-ups that it has heard of.
var footballDelay = netcode.InputDelay{Max: 50 * time.Millisecond, While: hasFootball}

func hasFootball(state *schema.State) bool { return footballKind.Get(state, idFootball) != nil }

// EventKick is the kind of event which says that Seat's kick has landed, or met nothing: see KickOf. It has its number once
// the program has started.
var EventKick uint8

// Kick is one at the end of its wind-up.
type Kick struct {
	From, To physics.Vec `net:"step=0.001953125"` // the player, and the point of the ball or the end of their reach
	Connects bool
}

// KickOf reads an EventKick.
func KickOf(e *netcode.Event) Kick {
	kick, _ := kickEvent.Read(e)
	return kick
}

var (
	kickEvent eventKind[Kick]
	// A dash's number is its direction. A kick's is the way that it will drive the ball, from 1, or the way of a miss, from -1.
	kickWindUp, dashWindUp *typed.AddedField[typed.WindUp]
)

// kicks is the line of the table for what this file declares.
type kicks struct{}

func (kicks) enlist() []award { return nil }

func (kicks) declare(def *definition) {
	kickWindUp = typed.Field[typed.WindUp](PlayerKind, "kick_in", fmt.Sprintf("min=%d,max=%d", -aimSteps, aimSteps))
	dashWindUp = typed.Field[typed.WindUp](PlayerKind, "dash_in", fmt.Sprintf("max=%d", aimSteps-1))
	typed.JudgeAsSeen(def, footballKind, KickReach+level.FootballRadius, kickDoubt)
	kickEvent = declareEvent[Kick](def, "kick")
	kickEvent.locate(func(k Kick) physics.Vec { return k.To })
	EventKick = kickEvent.number
}

// WindUp is a kick or a dash that has been pressed, and has yet to act. It is zero if there is none.
type WindUp struct {
	Left     float64     // the share of it
	Way      physics.Vec // in which the player will dash or kick; for a kick that connects, in which the ball will be driven
	Connects bool        // it is a kick, and will move the ball
}

func kickOf(e *schema.Entity) WindUp {
	w := kickWindUp.Of(e)
	if w.Left() <= 0 {
		return WindUp{}
	}
	way, connects := kickWay(w.With())
	return WindUp{Left: min(float64(w.Left())/WindUpTicks, 1), Way: way, Connects: connects}
}

func dashOf(e *schema.Entity) WindUp {
	w := dashWindUp.Of(e)
	if w.Left() <= 0 {
		return WindUp{}
	}
	return WindUp{Left: min(float64(w.Left())/WindUpTicks, 1), Way: aimHeading(w.With())}
}

// kickWay reads the number of a kick's wind-up.
func kickWay(with int32) (way physics.Vec, connects bool) {
	return aimHeading(max(with, -with) - 1), with > 0
}

// showsFootball reports whether a picture has one.
func showsFootball(items []netcode.Item) bool {
	return slices.ContainsFunc(items, func(it netcode.Item) bool { return it.Kind == footballKind.Index() })
}

// traceKick casts a kick through a picture. Only a wall or a shut gate can keep it from the ball.
func (w *World) traceKick(items []netcode.Item, kicker schema.Seat, in command) netcode.Trace {
	view := netcode.View{Items: items}
	player := view.Avatar(arenaSchema, kicker)
	if player == nil {
		return netcode.Trace{}
	}
	return w.bodies.CastAtContested(items, kicker, in.heading(physics.Vec(player.At())).Scale(KickReach))
}

// pressKick judges a kick against the ball that the player saw, and starts its wind-up. The ball will be driven away from the
// point that was aimed at, as by a cue, so a kick at its edge turns it.
func (w *World) pressKick(step *netcode.Step, player *schema.Entity, in command) {
	body, ball := PlayerKind.Of(player), footballKind.Get(step.State, idFootball)
	items := w.picture(step.State)
	if w.InSight(body.At(), ball.At(), level.FootballRadius, w.shutGates(step.State)) {
		step.PlaceAsSeen(items, player.Owner)
	}
	trace := w.traceKick(items, player.Owner, in)
	w.kicks[player.Owner] = trace
	step.Touch(player.ID, idFootball)

	body.Aim = steps(in.heading(physics.Vec(trace.From)).Angle(), aimSteps)
	with := -1 - body.Aim
	if trace.Hit == idFootball {
		way := physics.Vec(trace.Pose(idFootball).At).Sub(physics.Vec(trace.To))
		with = 1 + steps(way.Angle(), aimSteps)
	}
	kickWindUp.Of(player).Start(WindUpTicks, with)
}

// advanceWindUps carries out a player's kick and dash, if their time has come.
func (w *World) advanceWindUps(step *netcode.Step, player *schema.Entity) {
	with, acts := dashWindUp.Of(player).Advance()
	if acts {
		w.dash(player, aimHeading(with))
	}
	with, acts = kickWindUp.Of(player).Advance()
	if acts {
		w.landKick(step, player, with)
	}
}

// landKick ends a kick's wind-up. One that connected at the press drives the ball, wherever that has got to.
func (w *World) landKick(step *netcode.Step, player *schema.Entity, with int32) {
	way, connects := kickWay(with)
	kick := Kick{From: rigid.At(player)}
	kick.To = kick.From.Add(way.Scale(KickReach))
	ball := step.State.Find(idFootball)
	if connects && ball != nil {
		kick.To = rigid.At(ball).Sub(way.Scale(level.FootballRadius))
		kick.Connects = true
		w.bodies.Push(ball, way.Scale(KickSpeed*footballDef.Mass))
		w.touches = append(w.touches, player.Owner)
		step.Touch(player.ID, ball.ID)
	}
	kickEvent.Emit(step, netcode.Event{Seat: player.Owner, Subject: player.ID}, kick)
}

// cancelKicks ends every kick that is under way, as when the ball that they were meant for is gone.
func cancelKicks(state *schema.State) {
	for player := range PlayerKind.All(state) {
		*kickWindUp.Of(player) = typed.WindUp{}
	}
}
