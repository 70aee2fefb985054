package input

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/game"
)

// Action is something that a key does.
type Action uint8

// The actions. Each weapon in the game's table has one, which actionOf returns.
const (
	Up Action = iota
	Left
	Down
	Right
	Dash
	Claim
	Buy
	Give
	Scores
	Chat
	TeamChat
	Ready
	Side
	Help
	Overlay
	Unplug
	Freeze
	Clip
	Record
	FullScreen
	Fire    // the main weapon
	AltFire // the second weapon

	maxActions = Fire + game.MaxWeapons
)

// actionOf returns the action that uses a weapon.
func actionOf(w *game.Weapon) Action { return Fire + Action(w.Index()) }

// binding is what an action is called, and what does it unless the player has chosen otherwise.
type binding struct {
	name  string // in the settings file
	title string
	keys  []Button
	pad   []PadButton // in play
}

// No letter unplugs, freezes or records, since people type at a game that they take for a chat. The Esc menu has those too.
var bindings = withWeapons([]binding{
	Up:         {"up", "Thrust up", keys(ebiten.KeyW, ebiten.KeyArrowUp), nil},
	Left:       {"left", "Thrust left", keys(ebiten.KeyA, ebiten.KeyArrowLeft), nil},
	Down:       {"down", "Thrust down", keys(ebiten.KeyS, ebiten.KeyArrowDown), nil},
	Right:      {"right", "Thrust right", keys(ebiten.KeyD, ebiten.KeyArrowRight), nil},
	Dash:       {"dash", "Dash", keys(ebiten.KeySpace), []PadButton{PadA, PadLB}},
	Claim:      {"claim", "Claim a cache of coins", keys(ebiten.KeyE), []PadButton{PadX}},
	Buy:        {"buy", "Buy a shield", keys(ebiten.KeyB), []PadButton{PadY}},
	Give:       {"give", "Give a coin to a player nearby", keys(ebiten.KeyG), []PadButton{PadB}},
	Scores:     {"scores", "Scores", keys(ebiten.KeyTab), []PadButton{PadBack}},
	Chat:       {"chat", "Chat", keys(ebiten.KeyT, ebiten.KeyEnter), nil},
	TeamChat:   {"team_chat", "Chat with your team", keys(ebiten.KeyY), nil},
	Ready:      {"ready", "Ready, in the warm-up", keys(ebiten.KeyR), nil},
	Side:       {"side", "Change sides, in the warm-up", keys(ebiten.KeyC), nil},
	Help:       {"help", "Help", keys(ebiten.KeyF1, ebiten.KeyH), nil},
	Overlay:    {"overlay", "Netcode overlay", keys(ebiten.KeyF3, ebiten.KeyO), nil},
	Unplug:     {"unplug", "Unplug or replug the network", keys(ebiten.KeyF4), nil},
	Freeze:     {"freeze", "Freeze and inspect", keys(ebiten.KeyF5), nil},
	Clip:       {"clip", "Save the last 30 s", keys(ebiten.KeyF8), nil},
	Record:     {"record", "Start or stop recording", keys(ebiten.KeyF9), nil},
	FullScreen: {"full_screen", "Full screen", keys(ebiten.KeyF11, ebiten.KeyM), nil},
})

func withWeapons(list []binding) []binding {
	for _, w := range game.Weapons() {
		b, err := bindingOf(w)
		if err != nil {
			panic(err) // the game's table is a constant
		}
		list = append(list, b)
	}
	return list
}

func bindingOf(w *game.Weapon) (binding, error) {
	b := binding{name: w.Action, title: w.Title}
	for _, name := range w.Keys {
		key, ok := parseButton(name)
		if !ok {
			return b, fmt.Errorf("the weapon %s cannot have the key %q; %s", w.Name, name, keyNameAdvice)
		}
		b.keys = append(b.keys, key)
	}
	for _, name := range w.Pad {
		button := slices.Index(padNames[:], name)
		if name == "" || button < 0 {
			return b, fmt.Errorf("the weapon %s cannot have the gamepad button %q; buttons have names such as A, LT and RS", w.Name, name)
		}
		b.pad = append(b.pad, PadButton(button))
	}
	return b, nil
}

// actions has the weapons between the thrust and the dash.
var actions = func() []Action {
	var list []Action
	for a := range Fire {
		if a == Dash {
			for _, w := range game.Weapons() {
				list = append(list, actionOf(w))
			}
		}
		list = append(list, a)
	}
	return list
}()

// Actions returns them all, in the order in which to list them. The caller must not change the slice.
func Actions() []Action { return actions }

// Title says what the action does.
func (a Action) Title() string { return bindings[a].title }

// PadLabels returns what is printed on the gamepad's buttons for the action, or "" if it has none.
func (a Action) PadLabels() string {
	var labels []string
	for _, b := range bindings[a].pad {
		labels = append(labels, padNames[b])
	}
	return strings.Join(labels, " or ")
}
