package controls

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
)

// Label returns what is printed on an action's first key.
func (k *Keys) Label(a *Action) string {
	list := k.of(a)
	if len(list) > 0 {
		return list[0].Label()
	}
	return "no key"
}

// Labels returns what is printed on each of an action's keys.
func (k *Keys) Labels(a *Action) string {
	var labels []string
	for _, b := range k.of(a) {
		labels = append(labels, b.Label())
	}
	return cmp.Or(strings.Join(labels, " or "), "no key")
}

// MoveLabels returns what is printed on the four keys that move, such as "W A S D".
func (k *Keys) MoveLabels() string {
	return k.Label(Up) + " " + k.Label(Left) + " " + k.Label(Down) + " " + k.Label(Right)
}

var arrows = map[ebiten.Key]string{
	ebiten.KeyArrowUp: "↑", ebiten.KeyArrowLeft: "←", ebiten.KeyArrowDown: "↓", ebiten.KeyArrowRight: "→",
}

// Label returns what is printed on a key, under the present layout.
func Label(key ebiten.Key) string {
	printed := strings.TrimSpace(printedOn(key))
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
