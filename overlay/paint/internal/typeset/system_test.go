//go:build !js

package typeset

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-text/typesetting/fontscan"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
)

// awaitFonts returns a line once the fonts that it needs have been read.
func awaitFonts(s string) *line {
	for {
		mu.Lock()
		l, done := lineOf(s, false), installed.jobs == 0
		mu.Unlock()
		if done {
			return l
		}
		time.Sleep(time.Millisecond)
	}
}

// glyphs returns the glyphs of a text that is one run in a font of the system.
func glyphs(t *testing.T, s string) (ids []uint32) {
	t.Helper()
	runs := awaitFonts(s).runs
	font, ok := runs[0].face.(systemFont)
	if !ok && os.Getenv("CI") == "" {
		t.Skip("this needs fonts such as Debian's fonts-noto-core and fonts-noto-color-emoji")
	}
	if !ok || len(runs) != 1 {
		t.Fatalf("%+q has the runs %+v, want one in a font of the system", s, runs)
	}
	for _, g := range text.AppendLazyGlyphs(nil, s, font.sized(16, runs[0].rightToLeft), nil) {
		if g.GID == 0 {
			t.Errorf("the font of %+q lacks some of it", s)
		}
		if !g.ImageBounds.Empty() {
			ids = append(ids, g.GID)
		}
	}
	return ids
}

func TestAnEmojiOfSeveralCodePointsIsOnePictureInColour(t *testing.T) {
	for name, s := range map[string]string{
		"a face":      "\U0001F600", // which fonts without colour have too
		"a ball":      "\u26bd",
		"a heart":     "\u2665\ufe0f", // which the Go fonts have too
		"a flag":      "\U0001F1EE\U0001F1F3",
		"Wales":       "\U0001F3F4\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F",
		"a family":    "\U0001F468\u200d\U0001F469\u200d\U0001F467",
		"a skin tone": "\U0001F44D\U0001F3FD",
		"a keycap":    "1\ufe0f\u20e3",
	} {
		ids := glyphs(t, s)
		font := awaitFonts(s).runs[0].face.(systemFont)
		coloured := text.AppendLazyGlyphs(nil, s, font.sized(16, false), nil)[0].Colored()
		if len(ids) != 1 || !coloured {
			t.Errorf("%s has the glyphs %v of %s, in colour: %v; want one in colour", name, ids, font.source.Metadata().Family, coloured)
		}
	}
}

func TestWordsAreShaped(t *testing.T) {
	const beh, ka, vowelI, virama, ssa = "\u0628", "\u0915", "\u093f", "\u094d", "\u0937"
	if alone, joined := glyphs(t, beh), glyphs(t, beh+beh+beh); joined[0] == alone[0] || joined[1] == alone[0] {
		t.Errorf("an Arabic letter is %v alone and %v in a word, want other forms there", alone, joined)
	}
	if alone, syllable := glyphs(t, ka), glyphs(t, ka+vowelI); len(syllable) != 2 || syllable[1] != alone[0] {
		t.Errorf("a Hindi consonant is %v alone and %v with an i, want the vowel before it", alone, syllable)
	}
	if conjunct := glyphs(t, ka+virama+ssa); len(conjunct) != 1 {
		t.Errorf("a Hindi conjunct is %v, want one glyph", conjunct)
	}
	const consonant, syllable = "\u0e17", "\u0e17\u0e35\u0e48"
	if len(glyphs(t, syllable)) != 3 || math.Abs(awaitFonts(consonant).width-awaitFonts(syllable).width) > 0.01 {
		t.Errorf("a Thai consonant is %v wide with two marks, want %v", Width(syllable, false), Width(consonant, false))
	}
}

func TestWhatNoFontHasIsABox(t *testing.T) {
	const unassigned = "\U000ABCDE"
	runs := awaitFonts("a" + unassigned + unassigned).runs
	if len(runs) != 2 || runs[1].face != (boxes{}) || runs[1].width != 2*boxWidth {
		t.Errorf("got the runs %+v, want a letter and two boxes", runs)
	}
}

func TestWithoutFontsChineseIsBitmapsAndHindiIsBoxes(t *testing.T) {
	awaitFonts("\u4e2d")
	mu.Lock()
	defer mu.Unlock()
	fonts := installed.fonts
	defer func() { installed.fonts = fonts }()
	installed.fonts = nil
	runs := layOut("\u4e2d\u0915", false).runs
	if len(runs) != 2 || runs[0].face != installed.spare || runs[1].face != (boxes{}) {
		t.Errorf("got the runs %+v, want a bitmap and a box", runs)
	}
}

func TestADamagedFontGivesWayToTheNextBest(t *testing.T) {
	const thai = "\u0e01\u0e02"
	glyphs(t, thai)
	mu.Lock()
	damaged := &candidate{Footprint: installed.choose(thai, false, false).Footprint, oddness: -1}
	damaged.Location.File = os.DevNull
	installed.fonts = append(installed.fonts, damaged)
	mu.Unlock()
	_, ok := awaitFonts(thai + thai).runs[0].face.(systemFont)
	if !ok || !damaged.broken {
		t.Errorf("the damaged font was given up: %v, and another found: %v; want both", damaged.broken, ok)
	}
}

func TestTheRightFontOfACollectionIsRead(t *testing.T) {
	const header, directory, record = 20, 12, 16
	collection := append([]byte("ttcf\x00\x01\x00\x00\x00\x00\x00\x02"), make([]byte, 8)...)
	for i, ttf := range [][]byte{goregular.TTF, gobold.TTF} {
		start := len(collection)
		binary.BigEndian.PutUint32(collection[header-8+4*i:], uint32(start))
		collection = append(collection, ttf...)
		for table := range int(binary.BigEndian.Uint16(ttf[4:])) { // its tables have moved with it
			offset := collection[start+directory+record*table+8:]
			binary.BigEndian.PutUint32(offset, binary.BigEndian.Uint32(offset)+uint32(start))
		}
	}
	path := filepath.Join(t.TempDir(), "go.ttc")
	if err := os.WriteFile(path, collection, 0o600); err != nil {
		t.Fatal(err)
	}
	for i, bold := range []bool{false, true} {
		font, err := readFont(fontscan.Location{File: path, Index: uint16(i)})
		if err != nil {
			t.Fatal(err)
		}
		if got, want := font.width("mill", false), Width("mill", bold); math.Abs(got-want) > 0.01 {
			t.Errorf("in font %d a word is %v wide, want %v", i, got, want)
		}
	}
}

func TestACacheKeepsWhatIsInUseAndDropsTheRest(t *testing.T) {
	dropped := 0
	c := cache[string, int]{limit: 100, discard: func(int) { dropped++ }}
	c.put("in use", 0, 10)
	for i := range 1000 {
		c.put(fmt.Sprint(i), i, 10)
		if _, ok := c.get("in use"); !ok {
			t.Fatalf("what is in use was dropped after %d others", i)
		}
	}
	if kept := len(c.fresh) + len(c.stale); kept > 20 || kept+dropped != 1001 {
		t.Errorf("%d values are kept and %d were discarded, want at most 20 and all the rest", kept, dropped)
	}
}
