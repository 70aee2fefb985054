// Package input names what the keys and a gamepad do. Keys are physical positions, so they are the same under any
// layout; only their labels follow it.
package input

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/physics"
)

// Keys holds the keys and mouse buttons of each action. The zero value has the usual ones.
type Keys struct {
	changed [maxActions][]Button // nil for the usual ones, and empty for none
}

// of leaves out a usual key that the player has given to another action.
func (k *Keys) of(a Action) []Button {
	if k.changed[a] != nil {
		return k.changed[a]
	}
	taken := func(b Button) bool {
		return slices.ContainsFunc(k.changed[:], func(list []Button) bool { return slices.Contains(list, b) })
	}
	if slices.ContainsFunc(bindings[a].keys, taken) {
		return slices.DeleteFunc(slices.Clone(bindings[a].keys), taken)
	}
	return bindings[a].keys
}

// Has reports whether an action has any key.
func (k *Keys) Has(a Action) bool { return len(k.of(a)) > 0 }

// Displaced returns the titles of the actions whose usual keys have all been given to others.
func (k *Keys) Displaced() (titles []string) {
	for _, a := range actions {
		if k.changed[a] == nil && !k.Has(a) {
			titles = append(titles, "“"+a.Title()+"”")
		}
	}
	return titles
}

// Owner returns the action that has a button, if any.
func (k *Keys) Owner(b Button) (Action, bool) {
	for _, a := range actions {
		if slices.Contains(k.of(a), b) {
			return a, true
		}
	}
	return 0, false
}

// Bind makes a button an action's first, and takes it from any other.
func (k *Keys) Bind(a Action, b Button) {
	had := k.of(a)
	if !slices.Contains(had, b) && len(had) > 0 {
		had = had[1:]
	}
	k.changed[a] = slices.Clone(had)
	for other, list := range k.changed {
		k.changed[other] = slices.DeleteFunc(slices.Clone(list), func(old Button) bool { return old == b })
	}
	k.changed[a] = slices.Insert(k.changed[a], 0, b)
}

// Clear leaves an action without a key.
func (k *Keys) Clear(a Action) { k.changed[a] = []Button{} }

const (
	noKey         = "None"
	keyNameAdvice = "keys have names such as W, Digit1, Space, ShiftLeft, ArrowUp and MouseRight"
)

// Names returns the keys of each action that has been changed, as a settings file has them.
func (k *Keys) Names() map[string][]string {
	names := map[string][]string{}
	for a, list := range k.changed {
		for _, b := range list {
			names[bindings[a].name] = append(names[bindings[a].name], b.name())
		}
		if list != nil && len(list) == 0 {
			names[bindings[a].name] = []string{noKey}
		}
	}
	return names
}

// ParseKeys reads what Names gives. An action that is left out keeps its usual keys. So does one whose keys are all
// wrong: the error names each fault, and the rest is kept.
func ParseKeys(names map[string][]string) (k Keys, err error) {
	given := map[Button]string{}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		a := slices.IndexFunc(bindings, func(b binding) bool { return strings.EqualFold(name, b.name) })
		if a < 0 {
			err = errors.Join(err, fmt.Errorf("there is no action %.20q to have a key, only %s", name, actionNames()))
			continue
		}
		for _, text := range names[name] {
			b, ok := parseButton(text)
			switch {
			case strings.EqualFold(text, noKey):
				k.changed[a] = append([]Button{}, k.changed[a]...)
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

func actionNames() string {
	var names []string
	for _, a := range actions {
		names = append(names, bindings[a].name)
	}
	return strings.Join(names, ", ")
}

// Held reports whether one of an action's keys is down.
func (k *Keys) Held(a Action) bool {
	if !slices.ContainsFunc(k.of(a), Button.held) {
		return false
	}
	return !k.shortcut(ebiten.IsKeyPressed(ebiten.KeyAlt), ebiten.IsKeyPressed(ebiten.KeyMeta))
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

// Labels returns what is printed on each of an action's keys.
func (k *Keys) Labels(a Action) string {
	var labels []string
	for _, b := range k.of(a) {
		labels = append(labels, b.Label())
	}
	return cmp.Or(strings.Join(labels, " or "), "no key")
}

// Thrust returns what is printed on the four keys that move, such as "W A S D".
func (k *Keys) Thrust() string {
	return k.Label(Up) + " " + k.Label(Left) + " " + k.Label(Down) + " " + k.Label(Right)
}

var arrows = map[ebiten.Key]string{
	ebiten.KeyArrowUp: "↑", ebiten.KeyArrowLeft: "←", ebiten.KeyArrowDown: "↓", ebiten.KeyArrowRight: "→",
}

// Label returns what is printed on a key, under the present layout.
func Label(key ebiten.Key) string {
	printed := strings.TrimSpace(ebiten.KeyName(key))
	if utf8.RuneCountInString(printed) == 1 {
		return strings.ToUpper(printed)
	}
	name := key.String()
	for _, side := range []string{"Left", "Right"} {
		modifier, sided := strings.CutSuffix(name, side)
		if sided {
			name = side + " " + modifier
		}
	}
	return cmp.Or(arrows[key], name)
}

// Direction returns the way that the movement keys point, or zero.
func (k *Keys) Direction() physics.Vec { return direction(k.Held) }

// DirectionOf is Direction for two players at one keyboard: set 0 is each action's first key, and set 1 its second.
func (k *Keys) DirectionOf(set int) physics.Vec {
	return direction(func(a Action) bool { return set < len(k.of(a)) && k.of(a)[set].held() })
}

func direction(held func(Action) bool) (way physics.Vec) {
	for a, v := range [...]physics.Vec{Up: {Y: -1}, Left: {X: -1}, Down: {Y: 1}, Right: {X: 1}} {
		if held(Action(a)) {
			way = way.Add(v)
		}
	}
	return way
}
