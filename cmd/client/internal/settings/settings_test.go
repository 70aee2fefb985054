package settings_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/hindsight/hindsight/cmd/client/internal/settings"
)

// version1 is a file as the first release writes it. Every later one must read it.
const version1 = `{
  "version": 1,
  "name": "小蓝",
  "volume": 30,
  "full_screen": true,
  "interpolation_delay_ms": 75,
  "last_address": "[::1]:7421",
  "keys": {"dash": ["ShiftLeft"], "up": ["I", "ArrowUp"]}
}
`

var asVersion1 = settings.Settings{
	Version: 1, Name: "小蓝", Volume: 30, FullScreen: true, Delay: 75, Address: "[::1]:7421",
	Keys: map[string][]string{"dash": {"ShiftLeft"}, "up": {"I", "ArrowUp"}},
}

func folderWith(t *testing.T, content string) (dir, path string) {
	dir = t.TempDir()
	path = filepath.Join(dir, "settings.json")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir, path
}

func TestAFileIsReadHoweverAnEditorSavedIt(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(version1)
	for name, content := range map[string]string{
		"as written": version1, "BOM": "\ufeff" + version1, "UTF-16": utf16, "trailing comma": strings.Replace(version1, "]}", "]},", 1),
		"CRLF": strings.ReplaceAll(version1, "\n", "\r\n"), "capitals": strings.Replace(version1, "volume", "Volume", 1),
	} {
		dir, _ := folderWith(t, content)
		if got, err := settings.Load(dir); err != nil || !reflect.DeepEqual(got, asVersion1) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestADamagedFileIsReportedAndKeptAside(t *testing.T) {
	for content, cause := range map[string]string{
		"":                                "line 1",
		version1[:60]:                     "line 5",
		`{"volume": "loud"}`:              `"volume" cannot be a JSON string`,
		`{"volume": 400}`:                 "from 0 to 100, not 400",
		`{"keys": {"dash": ["Banana"]}}`:  `"Banana" cannot be the key for "dash"`,
		`{"keys": {"dash": ["Escape"]}}`:  `"Escape" cannot be the key`,
		`{"interpolation_delay_ms": -1}`:  "from 0 to 250 ms",
		strings.Repeat(" ", 1<<20) + "{}": "too large",
	} {
		dir, path := folderWith(t, content)
		if err := os.WriteFile(path+".damaged-1", []byte("an earlier one"), 0o600); err != nil {
			t.Fatal(err)
		}
		got, err := settings.Load(dir)
		if err == nil || !strings.Contains(err.Error(), cause) || !reflect.DeepEqual(got, settings.Defaults()) {
			t.Errorf("%.30q: got %+v, %v; want the defaults and %q", content, got, err, cause)
		}
		if kept, _ := os.ReadFile(path + ".damaged-2"); string(kept) != content {
			t.Errorf("%.30q was not kept", content)
		}
		if _, err := settings.Load(dir); err != nil {
			t.Errorf("%.30q is reported twice: %v", content, err)
		}
	}
}

func TestAnUpdateChangesOneSettingAndKeepsTheRest(t *testing.T) {
	dir, _ := folderWith(t, version1)
	want := asVersion1
	want.Volume = 0
	if err := settings.Update(dir, func(s *settings.Settings) { s.Volume = 0 }); err != nil {
		t.Fatal(err)
	}
	if got, err := settings.Load(dir); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestANewerVersionsFileIsNeverWrittenOver(t *testing.T) {
	const newer = `{"version": 2, "volume": {"music": 1}}`
	dir, path := folderWith(t, newer)
	err := settings.Update(dir, func(s *settings.Settings) { s.Volume = 0 })
	if kept, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), "newer version") || string(kept) != newer {
		t.Errorf("got %v, and the file holds %s", err, kept)
	}
}

func TestOneBadValueCostsOnlyThatSetting(t *testing.T) {
	dir, _ := folderWith(t, strings.Replace(version1, "30", "500", 1))
	want := asVersion1
	want.Volume = settings.Defaults().Volume
	for _, damaged := range []bool{true, false} {
		if got, err := settings.Load(dir); (err != nil) != damaged || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}
