package words

import (
	"strconv"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

var alike = [][2]string{
	{"Ada", "aDA"}, {"BILL", "bill"}, {"Straße", "STRASSE"}, {"ΟΔΥΣΣΕΥΣ", "οδυσσευς"}, {"Иван", "ИВАН"},
	{"Zoë", "Zoe\u0308"}, {"한", "\u1112\u1161\u11ab"}, {"e\u0323\u0302", "e\u0302\u034f\u0323"},
	{"Ada", "Ａｄａ"}, {"カタカナ", "ｶﾀｶﾅ"}, {"1", "１"}, {"Ada", "𝐀𝐝𝐚"}, {"fin", "ﬁn"},
	{"Ada", "Ad\u0430"}, {"Ada", "\u0391da"}, {"tom", "\u0422\u041e\u041c"}, {"ADMIN", "adm\u0456n"}, {"cat", "\u03f2at"},
	{"Bill", "BiII"}, {"Bob", "B0b"}, {"Player 1", "Player l"}, {"admin", "adrnin"},
	{"Ada", "A d\u2800a"}, {"Ada", "A\u3164da"}, {"Ada", "A\u200dd\ufe0fa"}, {"Ada", "A\U00016fe4da"}, {"❤", "❤\ufe0f"},
	{"Ada", "A\u200cda"}, {"Ada", "A\u180eda"}, {"O'Neil", "O’Neil"}, {"Ann-Li", "Ann–Li"}, {"Ann-Li", "Ann\u2011Li"},
	{`"Bo"`, "“Bo”"}, {"Bo...", "Bo…"}, {"Kit Kat", "Kit\u00a0Kat"}, {"Ştefan", "Ștefan"}, {"علي", "علی"},
}

func TestNamesThatLookAlikeAreTheSame(t *testing.T) {
	for _, pair := range alike {
		if !SameName(pair[0], pair[1]) || !SameName(pair[1], pair[0]) {
			t.Errorf("%+q and %+q differ, want them the same", pair[0], pair[1])
		}
	}
}

func TestOrdinaryNamesDiffer(t *testing.T) {
	names := strings.Fields(`Ada Ida Kai Kal Ali All Eli Ell Zoe Zoë Zoé Иван Иванна Ян 小明 小红 王伟 王芳 さくら サクラ 민수 민지
		محمد محمود أحمد علي عمر राम रमा रीमा सीता 😀 😃 👍 👍🏽 🇩🇪 🇩🇰 ⠁ ⠃`)
	for n := range 120 {
		names = append(names, strconv.Itoa(n), "Player "+strconv.Itoa(n), "sim "+strconv.Itoa(n))
	}
	for i, a := range names {
		for _, b := range names[:i] {
			if SameName(a, b) {
				t.Errorf("%q and %q are the same, want them to differ", a, b)
			}
		}
	}
}

func TestFlagsAndNewEmojiStayInANameAndTellItApart(t *testing.T) {
	const (
		wales    = "\U0001F3F4\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F"
		scotland = "\U0001F3F4\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F"
	)
	names := []string{"Bo", "Bo " + wales, "Bo " + scotland, "Bo \U0001F3F4", wales + " Bo", "Bo \U0001FAE9", "\U0001FAE9"}
	for i, name := range names {
		if got := CutName(name, 16); got != name {
			t.Errorf("%+q became %+q, want it as typed", name, got)
		}
		for _, other := range names[:i] {
			if SameName(name, other) {
				t.Errorf("%+q and %+q are the same, want them to differ", name, other)
			}
		}
	}
}

func TestEveryLetterIsTheSameInEachOfItsCases(t *testing.T) {
	for r := range unicode.MaxRune {
		if other := unicode.SimpleFold(r); other != r && !SameName(string(r), string(other)) {
			t.Errorf("%+q and %+q differ, want them the same", r, other)
		}
	}
}

func TestLikenessesThatAreKeptAreBounded(t *testing.T) {
	var cache likenessCache
	for n := range 3 * maxRecent {
		cache.likeness(strconv.Itoa(n))
		if len(cache.byName) > maxRecent {
			t.Fatalf("%d are kept, want at most %d", len(cache.byName), maxRecent)
		}
	}
	if _, kept := cache.byName[strconv.Itoa(3*maxRecent-1)]; !kept {
		t.Errorf("%d are kept, want the newest among them", len(cache.byName))
	}
}

// FuzzSameName holds that disguises change nothing, and that numbers tell names apart, or no free name could be found.
func FuzzSameName(f *testing.F) {
	for _, pair := range alike {
		f.Add(pair[1])
	}
	f.Fuzz(func(t *testing.T, typed string) {
		name := CutName(typed, 16)
		for _, disguised := range []string{"\u2800" + name + "\u3164\ufe0f", norm.NFC.String(name), norm.NFD.String(name)} {
			// Normalising breaks up a run of more than 30 marks, and may then order them in another way.
			if !SameName(name, disguised) && !strings.Contains(norm.NFKD.String(name), norm.GraphemeJoiner) {
				t.Errorf("%+q and %+q differ, want them the same", name, disguised)
			}
		}
		if SameName(name+" 2", name+" 3") || SameName(name, name+" 2") {
			t.Errorf("a number does not set %+q apart", name)
		}
	})
}

// BenchmarkFindRoom compares a name with those of the most rooms that a server can have.
func BenchmarkFindRoom(b *testing.B) {
	costly := strings.Repeat("\ufdfa", 12) // each is 18 letters when it is normalised
	rooms := make([]string, 1024)
	for n := range rooms {
		rooms[n] = costly + strconv.Itoa(n)
	}
	for b.Loop() {
		for _, room := range rooms {
			if SameName(room, costly) {
				b.Fatalf("%q was found", room)
			}
		}
	}
}
