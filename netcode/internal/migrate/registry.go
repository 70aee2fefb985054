package migrate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// declaration is a game that the program has declared.
type declaration struct {
	name string
	// schema returns the game's schema, or nil if it has no kinds. The rate is for a game that has not chosen its own yet.
	schema func(rate int) *schema.Schema
}

var registry struct {
	sync.Mutex
	byTitle map[string][]declaration
}

// Register notes a game that the program declares. The function is called only when a file of that title is read.
func Register(name string, schema func(rate int) *schema.Schema) {
	registry.Lock()
	defer registry.Unlock()
	if registry.byTitle == nil {
		registry.byTitle = map[string][]declaration{}
	}
	title := Title(name)
	registry.byTitle[title] = append(registry.byTitle[title], declaration{name, schema})
}

// newest returns the declarations of the highest version of a game's title, in the order in which they were made.
func newest(name string) (found []declaration) {
	registry.Lock()
	defer registry.Unlock()
	for _, d := range registry.byTitle[Title(name)] {
		if len(found) > 0 && compareVersions(d.name, found[0].name) > 0 {
			found = nil
		}
		if len(found) == 0 || compareVersions(d.name, found[0].name) == 0 {
			found = append(found, d)
		}
	}
	return found
}

// Current returns the name and the schema of the program's own version of a stored game, or nil. Of several versions that
// is the highest. Of several declarations of that version it is one with the stored layout, or else the latest.
func Current(stored *core.Game) *core.Game {
	var latest *core.Game
	for _, d := range slices.Backward(newest(stored.Name)) {
		game := &core.Game{Name: d.name, Schema: d.schema(stored.Rate())}
		if game.Schema == nil {
			continue
		}
		if Same(stored.Schema, game.Schema) {
			return game
		}
		latest = cmp.Or(latest, game)
	}
	return latest
}

// Title returns the part of a game's name that all its versions share, which is what comes before the first slash.
func Title(name string) string {
	title, _, _ := strings.Cut(name, "/")
	return title
}

// compareVersions orders two names of one title by the numbers in them, so that g/10 follows g/9, and g/1.2 follows g/1.
func compareVersions(a, b string) int { return slices.Compare(numbersIn(a), numbersIn(b)) }

func numbersIn(name string) (numbers []uint64) {
	notDigit := func(r rune) bool { return r < '0' || r > '9' }
	for digits := range strings.FieldsFuncSeq(name, notDigit) {
		n, _ := strconv.ParseUint(digits, 10, 64) // one that is too long counts as the largest
		numbers = append(numbers, n)
	}
	return numbers
}

// Same reports whether what was stored in one schema means the same in another, as it is.
func Same(a, b *schema.Schema) bool {
	sameField := func(a, b schema.Field) bool {
		return a.Name == b.Name && a.Min == b.Min && a.Max == b.Max && a.Unit() == b.Unit()
	}
	sameKind := func(a, b schema.Kind) bool {
		return a.Name == b.Name && a.IDs == b.IDs && slices.Equal(a.Wides, b.Wides) && slices.EqualFunc(a.Fields, b.Fields, sameField)
	}
	sameEvent := func(a, b schema.Event) bool { return a.Name == b.Name && slices.Equal(a.Fields, b.Fields) }
	return slices.EqualFunc(a.Kinds, b.Kinds, sameKind) &&
		slices.Equal(a.Controls, b.Controls) &&
		slices.EqualFunc(a.Events, b.Events, sameEvent) &&
		slices.Equal(a.Requests, b.Requests)
}
