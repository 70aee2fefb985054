package game

import (
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
)

// This file has what a player can ask for.

// Kinds of request, as a ticket has them. They are declared below in this order.
const (
	RequestClaim uint8 = iota
	RequestBuy
	RequestGive
	RequestChat
	RequestSide
	RequestReady
	RequestVote
	RequestColour
)

// The numbers in a request have no range, so that the rules answer one that is out of range as they do any other mistake.
type (
	claimRequest struct{ Cache int32 }
	buyRequest   struct{}
	giveRequest  struct{ To int32 }
	chatRequest  struct {
		ToTeam bool
		Text   []byte `net:"max=1920"` // maxChatBytes; a string would arrive without a final joiner
	}
	sideRequest   struct{ Team int32 }
	readyRequest  struct{ Ready bool }
	voteRequest   struct{ Choice int32 }
	colourRequest struct{ Colour int32 }
)

var (
	claims        *typed.Requests[claimRequest]
	purchases     *typed.Requests[buyRequest]
	gifts         *typed.Requests[giveRequest]
	chatLines     *typed.Requests[chatRequest]
	sideChoices   *typed.Requests[sideRequest]
	readiness     *typed.Requests[readyRequest]
	votes         *typed.Requests[voteRequest]
	colourChoices *typed.Requests[colourRequest]
)

func declareRequests(def *definition) {
	claims = typed.Request[claimRequest](def, "claim")
	purchases = typed.Request[buyRequest](def, "buy")
	gifts = typed.Request[giveRequest](def, "give")
	chatLines = typed.Request[chatRequest](def, "chat")
	sideChoices = typed.Request[sideRequest](def, "side")
	readiness = typed.Request[readyRequest](def, "ready")
	votes = typed.Request[voteRequest](def, "vote")
	colourChoices = typed.Request[colourRequest](def, "colour")
}

// made returns a request whose values cannot be out of range.
func made(request netcode.Request, _ error) netcode.Request { return request }

// Claim asks for the coins in a cache.
func Claim(cache schema.ID) netcode.Request { return made(claims.Make(claimRequest{int32(cache)})) }

// Buy asks for a shield.
func Buy() netcode.Request { return made(purchases.Make(buyRequest{})) }

// Give asks to give a coin to a player nearby.
func Give(to schema.Seat) netcode.Request { return made(gifts.Make(giveRequest{int32(to)})) }

// ChooseSide asks to play for a team, or with NoTeam for the other one.
func ChooseSide(team Team) netcode.Request { return made(sideChoices.Make(sideRequest{int32(team)})) }

// Ready says whether the player is ready for the warm-up to end.
func Ready(ready bool) netcode.Request { return made(readiness.Make(readyRequest{ready})) }

// Vote chooses a place on the ballot, from 1.
func Vote(choice int) netcode.Request { return made(votes.Make(voteRequest{int32(choice)})) }

// ChooseColour asks for a colour by its number, which is less than MaxPlayers.
func ChooseColour(colour int) netcode.Request {
	return made(colourChoices.Make(colourRequest{int32(colour)}))
}

// Handle implements netcode.Rules.
func (r *Rules) Handle(seat schema.Seat, request netcode.Request) (refusal string) {
	if line, ok := chatLines.Read(request); ok {
		return r.chat(r.player(seat), line)
	}
	if side, ok := sideChoices.Read(request); ok {
		return r.teams.chooseSide(r.player(seat), Team(side.Team))
	}
	if vote, ok := votes.Read(request); ok {
		return r.ballot.vote(seat, vote.Choice)
	}
	if said, ok := readiness.Read(request); ok {
		return r.rounds.setReady(seat, said.Ready)
	}
	if choice, ok := colourChoices.Read(request); ok {
		return r.chooseColour(seat, choice.Colour)
	}
	return r.economy.trade(seat, request)
}
