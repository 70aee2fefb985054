package settings_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/hindsight/hindsight/overlay/settings"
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

var asVersion1 = func() settings.Settings {
	s := format.Defaults()
	s.Name = "小蓝"
	setVolume(&s, 30)
	s.FullScreen = true
	s.Delay = 75
	s.Address = "[::1]:7421"
	s.Keys = map[string][]string{"dash": {"ShiftLeft"}, "up": {"I", "ArrowUp"}}
	return s
}()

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
		"as written":     version1,
		"BOM":            "\ufeff" + version1,
		"UTF-16":         utf16,
		"trailing comma": strings.Replace(version1, "]}", "]},", 1),
		"comments":       "// mine\n" + strings.Replace(version1, "30,", "30, /* quiet */", 1),
		"CRLF":           strings.ReplaceAll(version1, "\n", "\r\n"),
		"capitals":       strings.Replace(version1, "volume", "Volume", 1),
	} {
		dir, _ := folderWith(t, content)
		got, err := format.Load(dir)
		if err != nil || !reflect.DeepEqual(got, asVersion1) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestADamagedFileIsKeptAsideBeforeItIsMended(t *testing.T) {
	dir, path := folderWith(t, version1[:60])
	want := format.Defaults()
	want.Name = "小蓝"
	setVolume(&want, 30)
	got, err := format.Load(dir)
	if err == nil || !strings.Contains(err.Error(), "line 5") || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v, want %+v and a fault on line 5", got, err, want)
	}
	if err := os.WriteFile(path+".damaged-1", []byte("an earlier one"), 0o600); err != nil {
		t.Fatal(err)
	}
	err = format.Update(dir, func(s *settings.Settings) { setVolume(s, 0) })
	kept, _ := os.ReadFile(path + ".damaged-2")
	if err != nil || string(kept) != version1[:60] {
		t.Errorf("kept %q (%v)", kept, err)
	}
	dir, _ = folderWith(t, strings.Repeat(" ", 1<<20)+"{}")
	if _, err := format.Load(dir); err == nil || !strings.Contains(err.Error(), "too large") {
		t.Error(err)
	}
}

func TestSavingKeepsCommentsUnknownKeysLinksAndPermissions(t *testing.T) {
	const mine = "{\n\t// at night\n\t\"volume\": 30, // not more\n\t\"colour\": 3,\n}\n"
	_, target := folderWith(t, mine)
	dir := t.TempDir()
	if err := errors.Join(os.Chmod(target, 0o640), os.Symlink(target, filepath.Join(dir, "settings.json"))); err != nil {
		t.Skip(err)
	}
	err := format.Update(dir, func(s *settings.Settings) { setVolume(s, 5) })
	saved, _ := os.ReadFile(target)
	stat, _ := os.Stat(target)
	if err != nil || string(saved) != strings.Replace(mine, "30", "5", 1) || stat.Mode().Perm() != 0o640 {
		t.Errorf("saved %q with the mode %v (%v)", saved, stat.Mode(), err)
	}
}

func FuzzSettings(f *testing.F) {
	f.Add(version1)
	f.Add(`{"host": {"bots": 3, "modes": 1}, /**/ "keys": null, "keys": {"up": ["None"]}}`)
	f.Add("// Zo\xeb\n{volume = 3 'host': {“bots”: True, /* x */ \"keys\": [\"A\" # y")
	f.Fuzz(func(t *testing.T, content string) {
		want, _ := format.Parse(content)
		if want.Validate() != nil {
			t.Fatal(want.Validate())
		}
		change := func(s *settings.Settings) { editOwn(s, func(o *own) { o.Volume, o.Host.Bots = 11, 7 }) }
		change(&want)
		_ = format.Edit(content, change, func(saved string) error { // it leaves a newer version's alone
			got, _ := format.Parse(saved)
			if !reflect.DeepEqual(got, want) {
				t.Errorf("saving left %+v, want %+v", got, want)
			}
			return nil
		})
	})
}

func TestAnUpdateChangesOneSettingAndKeepsTheRest(t *testing.T) {
	dir, _ := folderWith(t, version1)
	want := asVersion1
	setVolume(&want, 0)
	if err := format.Update(dir, func(s *settings.Settings) { setVolume(s, 0) }); err != nil {
		t.Fatal(err)
	}
	got, err := format.Load(dir)
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestANewerVersionsFileIsNeverWrittenOver(t *testing.T) {
	const newer = `{"version": 2, "volume": {"music": 1}}`
	dir, path := folderWith(t, newer)
	err := format.Update(dir, func(s *settings.Settings) { setVolume(s, 0) })
	kept, _ := os.ReadFile(path)
	if err == nil || !strings.Contains(err.Error(), "newer version") || string(kept) != newer {
		t.Errorf("got %v, and the file holds %s", err, kept)
	}
}

func TestAFaultIsNamedAndCostsOnlyItsOwnSetting(t *testing.T) {
	for cause, c := range map[string]struct {
		old, now string
		lost     func(*settings.Settings)
	}{
		"from 0 to 100, not 500":           {"30", "500", func(s *settings.Settings) { setVolume(s, 70) }},
		`"volume" cannot be a JSON string`: {"30", `"loud"`, func(s *settings.Settings) { setVolume(s, 70) }},
		`there is no setting "volumen"`:    {"volume", "volumen", func(s *settings.Settings) { setVolume(s, 70) }},
		`"name" is not UTF-8`:              {"小蓝", "Zo\xeb", func(s *settings.Settings) { s.Name = "" }},
		`"Banana" cannot be the key for "dash"`: {"ShiftLeft", "Banana", func(s *settings.Settings) {
			s.Keys = map[string][]string{"dash": {"Banana"}, "up": s.Keys["up"]}
		}},
	} {
		dir, _ := folderWith(t, strings.Replace(version1, c.old, c.now, 1))
		want := asVersion1
		c.lost(&want)
		got, err := format.Load(dir)
		if err == nil || !strings.Contains(err.Error(), cause) || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v, want %s", got, err, cause)
		}
	}
}
