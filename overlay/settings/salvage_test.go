package settings_test

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/overlay/settings"
)

// chosen has no setting at its default.
const chosen = `{
  // my own
  "version": 1,
  "name": "Ada",
  "volume": 35,
  "solo": {
    "bots": 12,
    "map": "rink"
  },
  "shake": false,
  "host": {
    "bots": 11
  },
  "keys": {"dash": ["ShiftLeft"]},
  "last_address": "[::1]:7421"
}
`

// lostFrom returns the names of the settings of chosen that are at their default, and fails if one has a third value.
func lostFrom(t *testing.T, got settings.Settings, text string) (lost []string) {
	t.Helper()
	usual := format.Defaults()
	for _, s := range []struct {
		name               string
		got, chosen, usual any
	}{
		{"name", got.Name, "Ada", usual.Name},
		{"volume", got.Own.(own).Volume, 35, usual.Own.(own).Volume},
		{"solo.bots", got.Own.(own).Solo.Bots, 12, usual.Own.(own).Solo.Bots},
		{"solo.map", got.Own.(own).Solo.Map, "rink", usual.Own.(own).Solo.Map},
		{"shake", got.Own.(own).Shake, false, usual.Own.(own).Shake},
		{"host.bots", got.Own.(own).Host.Bots, 11, usual.Own.(own).Host.Bots},
		{"dash", strings.Join(got.Keys["dash"], ","), "ShiftLeft", ""},
		{"last_address", got.Address, "[::1]:7421", usual.Address},
	} {
		if s.got == s.usual {
			lost = append(lost, s.name)
		} else if s.got != s.chosen {
			t.Errorf("%s is %v, want %v or %v, in %q", s.name, s.got, s.chosen, s.usual, text)
		}
	}
	return lost
}

func TestASlipCostsOnlyWhatItTouchesAndIsNamed(t *testing.T) {
	for slip, c := range map[string]struct{ old, now, lost, named string }{
		"a last comment without a newline": {"21\"\n}\n", "21\"\n} // the end", "", ""},
		"Latin-1 in a comment":             {"my own", "f\xfcr mich", "", ""},
		"Latin-1 in a value":               {"Ada", "Zo\xeb", "name", `"name" is not UTF-8`},
		"a number in quotes":               {"35", `"35"`, "", ""},
		"a number with a point":            {"12", "12.0", "", ""},
		"a truth value in quotes":          {"false", `"False"`, "", ""},
		"a missing comma":                  {"35,", "35", "", "line 6"},
		"two commas":                       {"35,", "35,,", "", "line 5"},
		"no first brace":                   {"{", "", "", "line 3"},
		"no last brace":                    {"21\"\n}", "21\"", "", "unexpected EOF"},
		"no brace before a section":        {`"solo": {`, `"solo":`, "", "line 7"},
		"no brace after a section":         {"  },\n", "", "", "not sound JSON"},
		"a key for full_screen":            {`{"dash"`, `{"full_screen": ["F"] "dash"`, "", "line 14"},
		"a missing quote":                  {`"Ada"`, `"Ada`, "name", `line 4, the value of "name"`},
		"a word without quotes":            {`"Ada"`, `Ada`, "name", `line 4, the value of "name"`},
		"a missing bracket":                {`Left"]`, `Left"`, "dash", `the value of "dash"`},
		"a path with backslashes":          {"rink", `C:\maps\a.tmx`, "solo.map", `the value of "map"`},
		"curly quotes":                     {`"name": "Ada"`, `“name”: “Ada”`, "", "line 4"},
		"Python's spelling":                {`"shake": false`, `'shake': False`, "", "line 10"},
		"a shell's comment":                {"// my own", `# my own "text_size": 150,`, "", "line 2"},
		"a comment that never ends":        {"// my own", "/* my own", "", `line 2, "/* my own" is left out`},
		"no-break spaces":                  {`  "volume": `, "\u00a0\"volume\":\u00a0", "", "line 5"},
		"a byte in a number":               {"35", "3\x005", "volume", `the value of "volume"`},
		"zeros at the end":                 {"21\"\n}\n", "21\"\n}\n\x00\x00", "", "line 17"},
		"a key that is given twice":        {`"name"`, `"Volume": 1, "name"`, "", `"volume" is given more than once`},
	} {
		t.Run(slip, func(t *testing.T) {
			text := strings.Replace(chosen, c.old, c.now, 1)
			dir, path := folderWith(t, text)
			got, err := format.Load(dir)
			lost := strings.Join(lostFrom(t, got, text), " ")
			if lost != c.lost || got.TextSize != 100 {
				t.Errorf("lost %q, with the text size %d; want %q and 100", lost, got.TextSize, c.lost)
			}
			if (err == nil) != (c.named == "") || err != nil && !strings.Contains(err.Error(), c.named) {
				t.Errorf("the fault is %v, want %q", err, c.named)
			}

			want := got
			want.Delay = 50
			if err := format.Update(dir, func(s *settings.Settings) { s.Delay = 50 }); err != nil {
				t.Fatal(err)
			}
			got, _ = format.Load(dir)
			if !reflect.DeepEqual(got, want) {
				t.Errorf("saving left %+v, want %+v", got, want)
			}
			saved, _ := os.ReadFile(path)
			aside, _ := os.ReadFile(path + ".damaged-1")
			rest := strings.Replace(string(saved), ",\n  \"interpolation_delay_ms\": 50", "", 1)
			if strings.TrimSpace(rest) != strings.TrimSpace(text) && string(aside) != text {
				t.Errorf("saving left %q, and %q aside; want either to hold %q", saved, aside, text)
			}
		})
	}
}

func TestAFileThatIsCutShortKeepsEveryWholeSetting(t *testing.T) {
	ends := []string{`"Ada"`, "35,", "12,", `"rink"`, "false", "11\n", `Left"]`, `7421"`}
	for n := 1; n < len(chosen)-2; n++ {
		text := chosen[:n]
		want := 0
		for _, end := range ends {
			if !strings.Contains(text, end) {
				want++
			}
		}
		got, err := format.Parse(text)
		lost := lostFrom(t, got, text)
		if len(lost) != want || err == nil {
			t.Errorf("lost %q (%v) of %q, want %d and a fault", lost, err, text, want)
		}
	}
}

func TestAStrayByteAnywhereCostsAtMostWhatItIsInAndIsNamed(t *testing.T) {
	for _, whole := range []string{chosen, strings.ReplaceAll(strings.Replace(chosen, "// my own", "", 1), "\n", "")} {
		header := strings.Index(whole, `"solo"`)
		for n := range len(whole) {
			most := 1
			if n > header && n <= header+len(`"solo"`) {
				most = 2 // the section has lost its name
			}
			for _, stray := range []string{"\x00", "\xe9"} {
				text := whole[:n] + stray + whole[n:]
				got, err := format.Parse(text)
				lost := lostFrom(t, got, text)
				if len(lost) > most || len(lost) > 0 && err == nil {
					t.Errorf("lost %q (%v) of %q, want at most %d, and a fault", lost, err, text, most)
				}
			}
		}
	}
}

func TestMendingKeepsComments(t *testing.T) {
	dir, path := folderWith(t, strings.Replace(chosen, "35,", "35 /* at night */", 1))
	err := format.Update(dir, func(s *settings.Settings) { s.Delay = 50 })
	saved, _ := os.ReadFile(path)
	if err != nil || !strings.Contains(string(saved), "my own") || !strings.Contains(string(saved), "at night") {
		t.Errorf("saved %q (%v), want both comments", saved, err)
	}
	if _, err := format.Load(dir); err != nil {
		t.Errorf("the mended file has the fault %v", err)
	}
}

func TestRebindingKeepsAMistypedKeyAndUndoesOneThatIsGivenTwice(t *testing.T) {
	dir, path := folderWith(t, `{"keys": {"up": ["I"], "dash": ["Banana"]}, "keys": {"up": ["O"]}}`)
	err := format.Update(dir, func(s *settings.Settings) { s.Keys = map[string][]string{"down": {"K"}} })
	got, _ := format.Load(dir)
	want := map[string][]string{"dash": {"Banana"}, "down": {"K"}}
	saved, _ := os.ReadFile(path)
	if err != nil || !reflect.DeepEqual(got.Keys, want) {
		t.Errorf("saved %s (%v), want the keys %v", saved, err, want)
	}
}
