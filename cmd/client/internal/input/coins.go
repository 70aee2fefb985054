package input

import (
	"fmt"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/controls"
)

// Trades returns the three actions that Coins stands for.
func Trades() []*controls.Action { return []*controls.Action{Claim, Buy, Give} }

// Trade is what the key for coins would do now.
type Trade struct {
	Action *controls.Action // Claim, Buy or Give
	// Possible is false if nothing is at hand. Action is then the likeliest wish, and the server will say why it refuses.
	Possible bool
	Words    string // for the HUD
}

// TradeAtHand returns the first of these that the player can do: claim a cache, buy a shield, or give a coin. Where there
// are teams it offers a gift only to a team-mate.
func TradeAtHand(scene *game.Scene) Trade {
	me, score := scene.Me(), scene.Score(scene.Seat)
	claim := Trade{Action: Claim, Words: fmt.Sprintf("claim %d coins", game.CacheWorth)}
	buy := Trade{Action: Buy, Words: fmt.Sprintf("shield, %d coins", game.ShieldPrice)}
	if me == nil || scene.Round.Over || !scene.Round.Mode.Harms() {
		return buy
	}
	cache, neighbour := scene.CacheInReach(), scene.Neighbour(game.GiveReach)
	switch {
	case cache != nil && (cache.Keeper == 0 || cache.Keeper == me.Seat):
		claim.Possible = true
		return claim
	case score.Coins >= game.ShieldPrice && me.Shield < game.ShieldPoints:
		return Trade{Action: Buy, Possible: true, Words: "buy a shield"}
	case cache != nil: // whoever presses the key here wants the cache, and not to give its keeper a coin
		return claim
	case score.Coins > 0 && neighbour != nil && neighbour.Team == score.Team:
		return Trade{Action: Give, Possible: true, Words: "give a coin"}
	}
	return buy
}

// KeyLabel returns what to press for the trade: the key for coins or, if the player has given that away, the trade's own.
func (t Trade) KeyLabel(keys *controls.Keys, byPad bool) string {
	switch {
	case byPad:
		return Coins.PadLabels()
	case keys.Has(Coins):
		return keys.Label(Coins)
	}
	return keys.Label(t.Action)
}

var touchLabels = map[*controls.Action]string{Claim: "Claim coins", Buy: "Buy shield", Give: "Give coin"}

// coinKey turns presses of the key for coins into trades.
type coinKey struct {
	last *controls.Action // the trade that it last asked for
	at   time.Time
}

// press returns the trade that a press asks for, or nil. People press twice, and the second press must not do something else:
// neither spend what the first has claimed, nor give away the change from a shield. A claim costs nothing, and always goes through.
func (k *coinKey) press(scene *game.Scene, now time.Time) *controls.Action {
	const doublePress = time.Second
	trade := TradeAtHand(scene).Action
	if trade != Claim && trade != k.last && now.Sub(k.at) < doublePress {
		return nil
	}
	k.last = trade
	k.at = now
	return trade
}
