package controls

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

// Keys holds the keys and mouse buttons of each of a game's actions. Make it with [ParseKeys].
type Keys struct {
	// ByTouch says that the player is using their fingers, so that a hint should name a touch control and not a key.
	ByTouch bool
	// MoveVerb is the game's word for what [Up], [Left], [Down] and [Right] do, such as "Run". The default is "Move".
	MoveVerb string

	actions []*Action
	changed map[*Action][]Button // an action that is missing has its usual keys, and one with an empty list has none
}

// Actions returns the game's actions and then the tools', in the order in which to list them. The caller must not change
// the slice.
func (k *Keys) Actions() []*Action { return k.actions }

// MoveTitle returns what the keys that move do together.
func (k *Keys) MoveTitle() string { return cmp.Or(k.MoveVerb, "Move") }

// Title returns an action's title. That of an action which moves has the game's verb, as in "Run left".
func (k *Keys) Title(a *Action) string {
	if a == Up || a == Left || a == Down || a == Right {
		return k.MoveTitle() + " " + a.Name
	}
	return a.Title
}

// of returns an action's keys. It leaves out a usual key that the player has given to another action, and a tool's key
// that the game wants for itself.
func (k *Keys) of(a *Action) []Button {
	if list, changed := k.changed[a]; changed {
		return list
	}
	if a.Name == "" { // it is in no settings file, and is never read beside those that are: a spectator's, for instance
		return a.Keys
	}
	taken := func(b Button) bool { return k.chosen(b) || a.IsTool() && k.usedByGame(b) }
	if slices.ContainsFunc(a.Keys, taken) {
		return slices.DeleteFunc(slices.Clone(a.Keys), taken)
	}
	return a.Keys
}

// chosen reports whether the player has given a button to an action.
func (k *Keys) chosen(b Button) bool {
	for _, list := range k.changed {
		if slices.Contains(list, b) {
			return true
		}
	}
	return false
}

func (k *Keys) usedByGame(b Button) bool {
	return slices.ContainsFunc(k.actions, func(a *Action) bool { return !a.IsTool() && slices.Contains(k.of(a), b) })
}

// PadOf returns a tool's buttons on a gamepad, without any that the game wants for itself.
func (k *Keys) PadOf(tool *Action) []PadButton {
	return slices.DeleteFunc(slices.Clone(tool.Pad), func(b PadButton) bool {
		return slices.ContainsFunc(k.actions, func(a *Action) bool { return !a.IsTool() && slices.Contains(a.Pad, b) })
	})
}

// Has reports whether an action has any key.
func (k *Keys) Has(a *Action) bool { return len(k.of(a)) > 0 }

// Displaced returns the titles of the actions whose usual keys the player has all given to others.
func (k *Keys) Displaced() (titles []string) {
	for _, a := range k.actions {
		_, changed := k.changed[a]
		if !changed && !k.Has(a) && slices.ContainsFunc(a.Keys, k.chosen) {
			titles = append(titles, "“"+k.Title(a)+"”")
		}
	}
	return titles
}

// Owner returns the action that has a button, if any.
func (k *Keys) Owner(b Button) (*Action, bool) {
	for _, a := range k.actions {
		if slices.Contains(k.of(a), b) {
			return a, true
		}
	}
	return nil, false
}

// Bind makes a button an action's first, and takes it from any other.
func (k *Keys) Bind(a *Action, b Button) {
	had := k.of(a)
	if !slices.Contains(had, b) && len(had) > 0 {
		had = had[1:]
	}
	k.changed[a] = had
	for other, list := range k.changed {
		k.changed[other] = slices.DeleteFunc(slices.Clone(list), func(old Button) bool { return old == b })
	}
	k.changed[a] = slices.Insert(k.changed[a], 0, b)
}

// Clear leaves an action without a key.
func (k *Keys) Clear(a *Action) { k.changed[a] = nil }

// Reset gives every action its usual keys again.
func (k *Keys) Reset() { clear(k.changed) }

const (
	noKey         = "None"
	keyNameAdvice = "keys have names such as W, Digit1, Space, ShiftLeft, ArrowUp and MouseRight"
)

// Names returns the keys of each action that has been changed, as a settings file has them.
func (k *Keys) Names() map[string][]string {
	names := map[string][]string{}
	for a, list := range k.changed {
		for _, b := range list {
			names[a.Name] = append(names[a.Name], b.name())
		}
		if len(list) == 0 {
			names[a.Name] = []string{noKey}
		}
	}
	return names
}

// ParseKeys returns the keys of a game's actions and of the tools, with the changes that [Keys.Names] gave. An action that
// is left out keeps its usual keys. So does one whose keys are all wrong: the error names each fault, and the rest is kept.
func ParseKeys(actions []*Action, names map[string][]string) (k Keys, err error) {
	k = Keys{actions: withTools(actions), changed: map[*Action][]Button{}}
	given := map[Button]string{}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		i := slices.IndexFunc(k.actions, func(a *Action) bool { return strings.EqualFold(name, a.Name) })
		if i < 0 {
			err = errors.Join(err, fmt.Errorf("there is no action %.20q to have a key, only %s", name, k.actionNames()))
			continue
		}
		a := k.actions[i]
		for _, text := range names[name] {
			b, ok := parseButton(text)
			switch {
			case strings.EqualFold(text, noKey):
				k.changed[a] = slices.Clone(k.changed[a]) // the action is changed, even if it gets no key
			case !ok:
				err = errors.Join(err, fmt.Errorf("%.20q cannot be the key for %q; %s", text, name, keyNameAdvice))
			default:
				other := given[b]
				if other != "" && other != name {
					err = errors.Join(err, fmt.Errorf("%.20q is the key for both %q and %q", text, other, name))
				}
				k.changed[a] = append(k.changed[a], b)
				given[b] = name
			}
		}
	}
	return k, err
}

func (k *Keys) actionNames() string {
	var names []string
	for _, a := range k.actions {
		names = append(names, a.Name)
	}
	return strings.Join(names, ", ")
}

// shortcut reports whether the keys are the system's, as in Alt+F4. A modifier that has an action of its own is a plain key.
func (k *Keys) shortcut(alt, meta bool) bool {
	bound := func(left, right ebiten.Key) bool {
		_, l := k.Owner(Button(left))
		_, r := k.Owner(Button(right))
		return l || r
	}
	return alt && !bound(ebiten.KeyAltLeft, ebiten.KeyAltRight) || meta && !bound(ebiten.KeyMetaLeft, ebiten.KeyMetaRight)
}
