package level

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/hindsight/hindsight/game/level/internal/tiled"
)

// This file tells what a thing in a Tiled map is meant to be.

var classes = []string{"wall", "gate", "spawn", "crate", "ball", "health", "ammo", "switch", "goal", "flag", "weapon"}

// wallWords are what other games call a wall. Obstacles are often mixed with other things, so that word is weaker than a name.
var wallWords = []string{"collision", "collider", "collide", "solid"}

// wordsOf splits a name, such as "Copy of wallLayer 2", into words in lower case, without those that say nothing.
func wordsOf(name string) []string {
	var spaced strings.Builder
	last := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		last = r
	}
	words := strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.DeleteFunc(words, func(word string) bool {
		return slices.Contains([]string{"copy", "of", "layer", "point", "points", "tiles", "objects"}, word)
	})
}

func isWord(word, singular string) bool {
	return word == singular || word == singular+"s" || word == singular+"es"
}

func classOfWord(word string) string {
	if slices.ContainsFunc(wallWords, func(w string) bool { return isWord(word, w) }) {
		return "wall"
	}
	i := slices.IndexFunc(classes, func(class string) bool { return isWord(word, class) })
	if i >= 0 {
		return classes[i]
	}
	return ""
}

// classNamed returns the class that a name stands for, perhaps after a team's, or "".
func classNamed(name string) string {
	class := classOfWord(strings.ToLower(strings.TrimSpace(name)))
	if class != "" { // whatever its case
		return class
	}
	words := slices.DeleteFunc(wordsOf(name), func(word string) bool { return teamNamed(word) >= 0 })
	if len(words) == 1 {
		return classOfWord(words[0])
	}
	return ""
}

// hintIn returns a class that is one word among others in a name, or "".
func hintIn(name string) (class string) {
	for _, word := range wordsOf(name) {
		class = cmp.Or(class, classOfWord(word))
	}
	return class
}

// classOfLayer returns that of a layer or else of its nearest group, or "".
func classOfLayer(l *tiled.Layer) (class string) {
	for ; l != nil && class == ""; l = l.Group {
		class = cmp.Or(classNamed(l.Class), classNamed(l.Name))
	}
	return class
}

func holdsObstacles(l *tiled.Layer) bool {
	words := wordsOf(l.Name)
	return len(words) == 1 && isWord(words[0], "obstacle")
}

// The spellings of a truth value. The first is Tiled's own.
var (
	trueWords  = []string{"true", "1", "yes", "on"}
	falseWords = []string{"false", "0", "no", "off"}
)

// solidProperties mark something as solid, or not, in the way of other engines.
var solidProperties = []string{"collides", "solid"}

// otherSolidProperties may mean the same.
var otherSolidProperties = []string{"collidable", "blocked", "blocking", "issolid", "iswall"}

// spells reports whether a value is one of the spellings of a truth value.
func (b *builder) spells(value string, words []string) bool {
	if b.manner == literal {
		return value == words[0]
	}
	return slices.Contains(words, strings.ToLower(value))
}

// saysOfSolid reports whether properties have one on being solid, with one of the spellings of a truth value.
func (b *builder) saysOfSolid(p tiled.Properties, words []string) bool {
	return slices.ContainsFunc(solidProperties, func(name string) bool { return b.spells(p[name], words) })
}

func (b *builder) collides(p tiled.Properties) bool { return b.saysOfSolid(p, trueWords) }

// doubtOfSolid returns a warning about properties that may be meant to make something solid but do not, or "".
func (b *builder) doubtOfSolid(p tiled.Properties) string {
	for _, name := range slices.Sorted(maps.Keys(p)) {
		value := p[name]
		known := slices.Contains(solidProperties, name)
		switch {
		case known && !b.spells(value, trueWords) && !b.spells(value, falseWords):
			return fmt.Sprintf("its property %s is %.20q, and must be true or false", name, value)
		case !known && b.spells(value, trueWords) && (hintIn(name) == "wall" || slices.Contains(otherSolidProperties, name)):
			return fmt.Sprintf("if its property %.20q makes it solid, name that collides", name)
		}
	}
	return ""
}

// teamNamed returns 0 for orange, 1 for blue, or else -1.
func teamNamed(word string) int {
	i := slices.Index([]string{"orange", "blue", "red", "2", "1"}, strings.ToLower(word))
	if i >= 0 {
		return i % 2
	}
	return -1
}

// teamOf returns the team of an object, by a property or else by a word in its class, or in its own, its layer's or a
// group's name.
func teamOf(o *tiled.Object, l *tiled.Layer) (team int, err error) {
	given := cmp.Or(o.Properties["team"], l.Properties["team"])
	if given != "" {
		team = teamNamed(given)
		if team < 0 {
			err = fmt.Errorf("its team is %.20q, and must be orange or blue", given)
		}
		return team, err
	}
	names := o.Class + " " + o.Name
	for ; l != nil; l = l.Group {
		names += " " + l.Class + " " + l.Name
	}
	for _, word := range wordsOf(names) {
		team := teamNamed(word)
		if team >= 0 {
			return team, nil
		}
	}
	return -1, nil
}
