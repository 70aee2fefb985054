package fleet

import (
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const twoMembers = "10.0.0.11:7421 10.0.0.11:9421\n[fd00::12]:7420 two.example:80\n"

var bothListed = map[listing]bool{{"10.0.0.11:7421", "10.0.0.11:9421"}: true, {"[fd00::12]:7420", "two.example:80"}: true}

func parseFile(t *testing.T, contents string) (map[listing]bool, []string) {
	path := filepath.Join(t.TempDir(), "fleet.txt")
	must(0, os.WriteFile(path, []byte(contents), 0o600))
	return parse(must(read(path)))
}

func TestTheFileMeansTheSameHoweverItWasWritten(t *testing.T) {
	for name, contents := range map[string]string{
		"plain":          twoMembers,
		"UTF-16":         must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(twoMembers)),
		"Notepad":        "\ufeff" + strings.ReplaceAll(twoMembers, "\n", "\r\n"),
		"CR alone":       "# ours\r" + strings.ReplaceAll(twoMembers, "\n", "\r"),
		"Latin-1 note":   strings.ReplaceAll(twoMembers, "\n", "#caf\xe9\n"),
		"CSV":            `"10.0.0.11:7421","10.0.0.11:9421"` + "\n[fd00::12]:7420;two.example:80",
		"other blanks":   "\t10.0.0.11:7421\u00a010.0.0.11:9421 \n\n[fd00::12]:7420\ttwo.example:80",
		"links":          "10.0.0.11:7421 http://10.0.0.11:9421/status\nfd00::12 HTTP://Two.Example/",
		"the same twice": twoMembers + "[::ffff:10.0.0.11]:7421 10.0.0.11:09421\n[FD00:0::0012] TWO.example:80",
	} {
		if got, faults := parseFile(t, contents); !maps.Equal(got, bothListed) || faults != nil {
			t.Errorf("%s: got %v and %q, want %v", name, got, faults, bothListed)
		}
	}
}

func TestABadLineIsNamedAndTheOthersHold(t *testing.T) {
	for line, says := range map[string]string{
		"10.0.0.13:7421":                        "want a game address, a space and an HTTP address",
		"10.0.0.13:74210 10.0.0.13:9421":        "74210",
		"10.0.0.13:7421 :9421":                  "needs a host",
		"10.0.0.13:7421 https://10.0.0.13:9421": "no TLS",
		"caf\xe9:7421 10.0.0.13:9421":           "UTF-8",
	} {
		got, faults := parseFile(t, "# ours\r\n"+line+"\r\n"+twoMembers)
		if !maps.Equal(got, bothListed) || len(faults) != 1 || !strings.HasPrefix(faults[0], "line 2: ") || !strings.Contains(faults[0], says) {
			t.Errorf("%q: got %v and %q, want the other two, and line 2 named with %q", line, got, faults, says)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("[::1]:7420 http://example:80/ # one\r\n:1 :2\nhost host:9")
	f.Fuzz(func(t *testing.T, text string) {
		listed, _ := parse(text)
		for l := range listed {
			if again, faults := parse(l.game + " " + l.http); len(again) != 1 {
				t.Fatalf("%q is read back as %v and %q", l, again, faults)
			}
		}
	})
}

func TestAnEmptyFileIsNamedInTheLog(t *testing.T) {
	var log strings.Builder
	f := &Fleet{log: slog.New(slog.NewTextHandler(&log, nil))}
	f.list(t.Context(), "# nobody yet\n")
	if want := "lists no members"; !strings.Contains(log.String(), want) {
		t.Errorf("the log is %q, want %q in it", &log, want)
	}
}
