//go:build !js

package typeset

import (
	"io"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
)

// catalogue is the system's fonts. Finding them starts with the first text that needs one, and each is read when it is first
// needed. Both happen in the background, and the text has a spare face meanwhile.
type catalogue struct {
	begun bool
	jobs  int          // under way
	fonts []*candidate // by the length of their names, since a longer one is often a special cut
	spare face
	bytes int64 // of the fonts that have been read
}

// maxFontBytes stops peers from having every font of the system read. Apple's emoji alone take 180 MB.
const maxFontBytes = 400 << 20

type candidate struct {
	fontscan.Footprint
	emoji         bool
	oddness       int
	bytes         int64
	asked, broken bool
	face          face // nil until it has been read
}

var installed catalogue

// Loading reports whether fonts are being found or read, so that some text will soon look and measure differently.
func Loading() bool {
	mu.Lock()
	defer mu.Unlock()
	return installed.jobs > 0
}

// systemFace returns the system's best font for all of a text. It returns nil if there is none, or none yet.
func systemFace(text string, emoji, bold bool) face {
	c := &installed
	if !c.begun {
		c.begun = true
		c.jobs++
		go c.scan()
	}
	best := c.choose(visible(text), emoji, bold)
	if best == nil {
		return nil
	}
	if !best.asked {
		best.asked = true
		c.bytes += best.bytes
		c.jobs++
		go c.load(best)
	}
	return best.face
}

// finish ends a job, and has every line laid out again with what it brought.
func (c *catalogue) finish(apply func()) {
	mu.Lock()
	defer mu.Unlock()
	apply()
	c.jobs--
	lines = cache[lineKey, *line]{limit: lines.limit}
}

func (c *catalogue) load(f *candidate) {
	loaded, err := readFont(f.Location)
	c.finish(func() {
		f.face = loaded
		f.broken = err != nil // the next best is tried then
	})
}

func (c *catalogue) scan() {
	fonts := findFonts()
	spare := loadBitmapFont()
	c.finish(func() {
		c.fonts = fonts
		c.spare = spare
	})
}

func findFonts() (fonts []*candidate) {
	// The library insists on keeping an index, which makes later scans quick.
	folder, err := os.UserCacheDir()
	if err != nil {
		folder = os.TempDir()
	}
	found, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), filepath.Join(folder, "hindsight", "fonts")) // then there are none
	for _, f := range found {
		info, err := os.Stat(f.Location.File)
		if err == nil && !strings.Contains(f.Family, "lastresort") { // that font has a placeholder for every character
			emoji := strings.Contains(f.Family, "emoji")
			fonts = append(fonts, &candidate{Footprint: f, emoji: emoji, oddness: oddness(f), bytes: info.Size()})
		}
	}
	slices.SortStableFunc(fonts, func(a, b *candidate) int { return len(a.Family) - len(b.Family) })
	return fonts
}

// plainFamilies are parts of the names of the fonts that Linux, Windows and macOS use for their own menus.
var plainFamilies = []string{
	"coloremoji", "notosans", "segoeui", "nirmala", "leelawadee", "yahei", "yugothic", "malgun",
	"pingfang", "hiragino", "applesdgothic", "geeza", "kohinoor", "thonburi",
}

// oddness returns how badly a font would go with the Go fonts.
func oddness(f fontscan.Footprint) (oddness int) {
	named := func(part string) bool { return strings.Contains(f.Family, part) }
	if f.Aspect.Style == font.StyleItalic || named("mono") || named("unifont") {
		oddness += 4
	}
	if !slices.ContainsFunc(plainFamilies, named) {
		oddness += 2
	}
	if !named("sans") || f.Aspect.Stretch != font.StretchNormal {
		oddness++
	}
	return oddness
}

// choose returns the best of the fonts that have every code point of a text, or nil.
func (c *catalogue) choose(text string, emoji, bold bool) (best *candidate) {
	weight := font.WeightNormal
	if bold {
		weight = font.WeightBold
	}
	// A font for mathematics has Arabic letters too, but not those of a whole language, and it does not join them.
	spoken := language.ScriptToLang[language.LookupScript(firstRune(text))]
	least := math.Inf(1)
	for _, f := range c.fonts {
		lacks := func(r rune) bool { return !f.Runes.Contains(r) }
		if f.broken || !f.asked && c.bytes+f.bytes > maxFontBytes || strings.ContainsFunc(text, lacks) {
			continue
		}
		fault := float64(f.oddness) + math.Abs(float64(f.Aspect.Weight-weight))/1000
		if f.emoji != emoji {
			fault += 100
		}
		if spoken != 0 && !f.Langs.Contains(spoken) {
			fault += 10
		}
		if fault < least {
			best = f
			least = fault
		}
	}
	return best
}
