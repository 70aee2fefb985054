package render

import (
	"strconv"
	"strings"

	"github.com/hindsight/hindsight/game"
)

// roundTitle returns the round's name, to start a sentence with.
func roundTitle(scene *game.Scene) string {
	name := scene.RoundName()
	return strings.ToUpper(name[:1]) + name[1:]
}

// placeText returns a place in a table, or a dash for someone who has none.
func placeText(place int) string {
	if place == 0 {
		return "–"
	}
	return strconv.Itoa(place)
}

func ordinal(n int) string {
	suffix := "th"
	if n%10 >= 1 && n%10 <= 3 && n/10%10 != 1 {
		suffix = [...]string{"st", "nd", "rd"}[n%10-1]
	}
	return strconv.Itoa(n) + suffix
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
