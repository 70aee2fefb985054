package words

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"go.mau.fi/util/confusable"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// SameName reports whether a reader could take one name for the other. It sees through case, width, normalisation,
// blanks, and the letters that Unicode lists as confusable (UTS 39). Give it names that CutName has cut.
func SameName(a, b string) bool {
	x, y := recent.likeness(a), recent.likeness(b)
	return x.spelling == y.spelling || x.shape == y.shape
}

// likeness is what is left of a name when its disguises are taken off. It has two forms because "I" is "i" in another
// case and also looks like "l": a single form would make "Kai" the same as "Kal".
type likeness struct {
	spelling string // case is folded first, so "I" is "i"
	shape    string // confusable letters are replaced first, so "I" is "l"
}

func newLikeness(name string) likeness {
	name = strings.Map(func(r rune) rune {
		if blank(r) || invisible(r) {
			return -1
		}
		return r
	}, name)
	return likeness{spelling: flatten(name), shape: flatten(skeleton(name))}
}

// flatten folds width and case, and then replaces confusable letters.
func flatten(s string) string {
	folded := cases.Fold().String(norm.NFKD.String(s))
	return skeleton(strings.ToLower(folded)) // Fold alone swaps the cases of Cherokee
}

// skeleton replaces confusable letters. The library would also drop every character that is not graphic by Go's tables,
// but a reader can see a flag's tags, an emoji that is newer than the tables, and a private-use character.
func skeleton(s string) string {
	var out strings.Builder
	start := 0
	for i, r := range s {
		if isTag(r) || !unicode.IsGraphic(r) && !unicode.Is(unicode.Cf, r) {
			out.WriteString(confusable.Skeleton(s[start:i]))
			out.WriteRune(r)
			start = i + utf8.RuneLen(r)
		}
	}
	out.WriteString(confusable.Skeleton(s[start:]))
	return out.String()
}

// maxRecent is a few times the rooms that a server can have.
const maxRecent = 4096

// recent spares a join from working out the likeness of every room's name again, while other joins wait.
var recent likenessCache

type likenessCache struct {
	mu     sync.Mutex
	byName map[string]likeness
}

func (c *likenessCache) likeness(name string) likeness {
	c.mu.Lock()
	defer c.mu.Unlock()
	l, ok := c.byName[name]
	if !ok {
		if c.byName == nil || len(c.byName) >= maxRecent {
			c.byName = map[string]likeness{}
		}
		l = newLikeness(name)
		c.byName[name] = l
	}
	return l
}
