// Package input has the arena's actions, and turns them into the game's input.
package input

import (
	"fmt"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/overlay/controls"
)

// The arena's actions, beside those of its weapons.
var (
	Dash     = action("dash", "Dash", controls.Keyboard(ebiten.KeySpace), controls.PadA, controls.PadLB)
	Coins    = action("coins", "Coins: claim, buy or give", controls.Keyboard(ebiten.KeyE), controls.PadX)
	Chat     = action("chat", "Chat", controls.Keyboard(ebiten.KeyT, ebiten.KeyEnter))
	TeamChat = action("team_chat", "Chat with your team", controls.Keyboard(ebiten.KeyY))
	Ready    = action("ready", "Ready, in the warm-up", controls.Keyboard(ebiten.KeyR))
	Side     = action("side", "Change sides, in the warm-up", controls.Keyboard(ebiten.KeyC))
	Pause    = action("pause", "Pause or resume, for the host", controls.Keyboard(ebiten.KeyP, ebiten.KeyPause))
)

// Coins does whichever of these is at hand, so the help lists one only if the player has chosen a key for it.
var (
	Claim = action("claim", "Claim a cache of coins", nil)
	Buy   = action("buy", "Buy a shield", controls.Keyboard(ebiten.KeyB))
	Give  = action("give", "Give a coin to a player nearby", controls.Keyboard(ebiten.KeyG))
)

func init() {
	for _, seldom := range []*controls.Action{Coins, Ready, Side} {
		seldom.Touch = controls.OnSmallButton
	}
	for _, trade := range Trades() {
		trade.Touch = controls.NoTouch
	}
	Side.TouchLabel = "Other side"
	Pause.Touch = controls.NoTouch // it is in the menu
	Chat.Touch = controls.OnChatButton
	TeamChat.Touch = controls.NoTouch // the chat's box has a button for that
}

// weapons has an action for each weapon in the game's table, in its order.
var weapons = weaponActions()

// The actions of the main weapon and of the second.
var (
	Fire    = weapons[0]
	AltFire = weapons[1]
)

// Actions returns the arena's actions, in the order in which to list them.
func Actions() []*controls.Action {
	moves := []*controls.Action{controls.Up, controls.Left, controls.Down, controls.Right}
	others := []*controls.Action{Dash, Coins, controls.Scores, Chat, TeamChat, Ready, Side, Pause}
	return slices.Concat(moves, weapons, others, Trades())
}

func action(name, title string, keys []controls.Button, pad ...controls.PadButton) *controls.Action {
	return &controls.Action{Name: name, Title: title, Keys: keys, Pad: pad}
}

// ActionOf returns the action that uses a weapon.
func ActionOf(w *game.Weapon) *controls.Action {
	return weapons[slices.Index(game.Weapons(), w.Button())]
}

func weaponActions() (list []*controls.Action) {
	for _, w := range game.Weapons() {
		a, err := controls.ParseAction(w.Action, w.Title, w.Keys, w.Pad)
		if err != nil {
			panic(fmt.Errorf("the weapon %s: %w", w.Name, err)) // the game's table is a constant
		}
		list = append(list, a)
	}
	return list
}
