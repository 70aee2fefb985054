// Package controls names what the keys, the mouse, a gamepad and thumbs do. A game declares each [Action] once, and players may
// then give it other keys. Keys are physical positions, so they are the same under any layout; only their labels follow it.
package controls

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

// Action is something that a key does. It is known by its address, so declare it once, and do not change it afterwards.
type Action struct {
	Name  string      // in the settings file
	Title string      // in the help and the list of keys
	Keys  []Button    // that do it unless the player has chosen others
	Pad   []PadButton // that do it in play
	// Touch is its control on a touch screen, which by default follows from its Keys. TouchLabel is the word on that, and
	// by default follows from its Name.
	Touch      TouchControl
	TouchLabel string
}

// The actions that [Keys.Direction] reads. A game that moves this way lists them among its own.
var (
	Up    = &Action{Name: "up", Title: "Move up", Keys: Keyboard(ebiten.KeyW, ebiten.KeyArrowUp)}
	Left  = &Action{Name: "left", Title: "Move left", Keys: Keyboard(ebiten.KeyA, ebiten.KeyArrowLeft)}
	Down  = &Action{Name: "down", Title: "Move down", Keys: Keyboard(ebiten.KeyS, ebiten.KeyArrowDown)}
	Right = &Action{Name: "right", Title: "Move right", Keys: Keyboard(ebiten.KeyD, ebiten.KeyArrowRight)}
)

// The actions of the tools, which every game has. No letter unplugs, freezes or records, since people type at a game
// that they take for a chat. The menu of a match has those too.
var (
	Scores        = &Action{Name: "scores", Title: "Scores", Keys: Keyboard(ebiten.KeyTab), Pad: []PadButton{PadBack}}
	Help          = &Action{Name: "help", Title: "Help", Keys: Keyboard(ebiten.KeyF1, ebiten.KeyH)}
	Overlay       = &Action{Name: "overlay", Title: "Netcode overlay", Keys: Keyboard(ebiten.KeyF3, ebiten.KeyO)}
	Unplug        = &Action{Name: "unplug", Title: "Unplug or replug the network", Keys: Keyboard(ebiten.KeyF4)}
	Freeze        = &Action{Name: "freeze", Title: "Freeze and inspect", Keys: Keyboard(ebiten.KeyF5)}
	Clip          = &Action{Name: "clip", Title: "Save the last 30 s", Keys: Keyboard(ebiten.KeyF8)}
	Record        = &Action{Name: "record", Title: "Start or stop recording", Keys: Keyboard(ebiten.KeyF9)}
	Dispute       = &Action{Name: "dispute", Title: "Dispute that", Keys: Keyboard(ebiten.KeyF6), Pad: []PadButton{PadRS}}
	WatchDisputes = &Action{Name: "watch_disputes", Title: "Watch the disputes", Keys: Keyboard(ebiten.KeyF7), Pad: []PadButton{PadLS}}
	FullScreen    = &Action{Name: "full_screen", Title: "Full screen", Keys: Keyboard(ebiten.KeyF11, ebiten.KeyM)}
)

// Partner is a tool of the games that allow two players at one screen. The shell adds it to their actions.
var Partner = &Action{Name: "second_player", Title: "Add or remove a second player", Keys: Keyboard(ebiten.KeyF2)}

var tools = []*Action{Scores, Help, Overlay, Unplug, Freeze, Dispute, WatchDisputes, Clip, Record, FullScreen}

// withTools returns a game's actions, followed by the tools that they do not list.
func withTools(own []*Action) []*Action {
	all := slices.Clone(own)
	for _, tool := range tools {
		if !slices.Contains(all, tool) {
			all = append(all, tool)
		}
	}
	return all
}

// IsTool reports whether the action is the library's, and not a game's own.
func (a *Action) IsTool() bool { return a == Partner || slices.Contains(tools, a) }

// PadLabels returns what is printed on the gamepad's buttons for the action, or "" if it has none.
func (a *Action) PadLabels() string {
	var labels []string
	for _, b := range a.Pad {
		labels = append(labels, padNames[b])
	}
	return strings.Join(labels, " or ")
}

// ParseAction returns an action whose keys and gamepad buttons are given by name, for a table that a server links too
// and that so cannot name Ebitengine's keys.
func ParseAction(name, title string, keys, pad []string) (*Action, error) {
	a := &Action{Name: name, Title: title}
	for _, text := range keys {
		key, ok := parseButton(text)
		if !ok {
			return nil, fmt.Errorf("there is no key %q; %s", text, keyNameAdvice)
		}
		a.Keys = append(a.Keys, key)
	}
	for _, text := range pad {
		button := slices.Index(padNames[:], text)
		if text == "" || button < 0 {
			return nil, fmt.Errorf("there is no gamepad button %q; buttons have names such as A, LT and RS", text)
		}
		a.Pad = append(a.Pad, PadButton(button))
	}
	return a, nil
}

// Validate reports the first of a game's actions that could not be told from another in the settings file.
func Validate(actions []*Action) error {
	if slices.Contains(actions, nil) {
		return errors.New("one of the game's actions is nil")
	}
	named := map[string]bool{}
	for _, a := range withTools(actions) {
		name := strings.ToLower(a.Name)
		if name == "" || a.Title == "" {
			return fmt.Errorf("an action needs a Name and a Title, and one has %q and %q", a.Name, a.Title)
		}
		if named[name] {
			return fmt.Errorf("two actions are named %q, counting those of the tools", name)
		}
		named[name] = true
	}
	return nil
}
