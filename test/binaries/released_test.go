package binaries_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// released returns the lines of the files of that name in test/compat. Each release lists what it added.
func released(t *testing.T, name string) (lines []string) {
	t.Helper()
	files, _ := filepath.Glob("../compat/testdata/release*/" + name) // the pattern is sound
	if len(files) == 0 {
		t.Fatalf("no release has a file %s", name)
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}

// offer is a set of things that scripts can rely on, each in the form of a line in a release's file.
type offer map[string]bool

// keeps fails for each released line that is no longer offered. With -v it lists what the next release should add.
func (o offer) keeps(t *testing.T, name string) {
	t.Helper()
	lines := released(t, name)
	for _, line := range lines {
		if !o[line] {
			t.Errorf("%q was released, and has gone or changed", line)
		}
	}
	for _, line := range slices.Sorted(maps.Keys(o)) {
		if !slices.Contains(lines, line) {
			t.Logf("new for %s: %s", name, line)
		}
	}
}

// addJSON adds the path and the type of every value in a stream of JSON documents.
func (o offer) addJSON(t *testing.T, source, text string) {
	t.Helper()
	for stream := json.NewDecoder(strings.NewReader(text)); ; {
		var document any
		if err := stream.Decode(&document); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			t.Fatalf("%s: %v in %.200q", source, err, text)
		}
		o.addValue(source+" $", document)
	}
}

func (o offer) addValue(path string, value any) {
	kind := "null"
	switch value := value.(type) {
	case map[string]any:
		kind = "object"
		for key, member := range value {
			o.addValue(path+"."+key, member)
		}
	case []any:
		kind = "array"
		for _, element := range value {
			o.addValue(path+"[]", element)
		}
	case float64:
		kind = "number"
	case string:
		kind = "string"
	case bool:
		kind = "boolean"
	}
	o[path+" "+kind] = true
}

// output runs the server's program, which must succeed.
func output(t *testing.T, args ...string) string {
	t.Helper()
	stdout, stderr, status := finish(t, "server", args...)
	if status != 0 {
		t.Fatalf("%q: status %d, error %q", args, status, stderr)
	}
	return stdout
}

func TestReleasedFlagsAreStillTaken(t *testing.T) {
	t.Parallel()
	for _, line := range released(t, "commands.txt") {
		// -version ends the program once its flags are read. It comes first, where no other flag can take it as a value.
		words := strings.Fields(line)
		verbs := slices.IndexFunc(append(words, "-"), func(word string) bool { return word[0] == '-' })
		words = slices.Insert(words, verbs, "-version")
		if stdout, stderr, status := finish(t, words[0], words[1:]...); status != 0 || !strings.HasPrefix(stdout, "hindsight ") {
			t.Errorf("%s: status %d, output %q, error %q", line, status, stdout, stderr)
		}
	}
}

func TestReleasedKeysOfSimAreStillPrinted(t *testing.T) {
	t.Parallel()
	o := offer{}
	o.addJSON(t, "sim", output(t, "sim", "-players", "2", "-duration", "3s", "-json", "-data", t.TempDir()))
	// The keys within this object are data: the reasons that came up in the run.
	maps.DeleteFunc(o, func(line string, _ bool) bool { return strings.Contains(line, "shots.refused.") })
	o.keeps(t, "sim.txt")
}

func TestReleasedKeysOfReplayAreStillPrinted(t *testing.T) {
	t.Parallel()
	const byServer, byClient = "../../netcode/replay/testdata/server-v1.replay", "../../netcode/replay/testdata/client-v1.replay"
	whole, err := os.ReadFile(byServer)
	cut := filepath.Join(t.TempDir(), "cut.replay")
	if err := errors.Join(err, os.WriteFile(cut, whole[:len(whole)/2], 0o600)); err != nil {
		t.Fatal(err)
	}
	o := offer{}
	const round, clip = "../compat/testdata/release2/round.replay", "../compat/testdata/release2/clip.replay"
	const refused, football = "../compat/testdata/release1/refused.replay", "../../game/testdata/football-v2.replay"
	o.addJSON(t, "compare", output(t, "replay", "compare", round, clip, "-json", "-all"))
	for _, file := range []string{byServer, byClient, cut, refused, round, clip, football} {
		o.addJSON(t, "info", output(t, "replay", "info", file, "-json"))
		o.addJSON(t, "shots", output(t, "replay", "shots", file, "-json"))
		o.addJSON(t, "export", output(t, "replay", "export", file))
	}
	o.keeps(t, "replay.txt")
}

func TestReleasedKeysOfMapAreStillPrinted(t *testing.T) {
	t.Parallel()
	o := offer{}
	o.addJSON(t, "map", output(t, "map", "stadium", "-json"))
	o.keeps(t, "map.txt")
}

// ownMetric matches a metric's type, or a series with its labels.
var ownMetric = regexp.MustCompile(`(?m)^# TYPE hindsight_.*|^hindsight_\S+`)

func TestReleasedRoutesAndMetricsAreStillServed(t *testing.T) {
	t.Parallel()
	s := serveWatched(t)
	playIn(t, s.address, "")
	o := offer{}
	for _, route := range []string{"/", "/healthz", "/status", "/metrics"} {
		for _, method := range []string{"GET", "HEAD"} {
			response, _ := s.fetch(t, method, route)
			mediaType, _, _ := strings.Cut(response.Header.Get("Content-Type"), ";")
			o[fmt.Sprint(method, " ", route, " ", response.StatusCode, " ", mediaType)] = true
		}
	}
	_, status := s.fetch(t, "GET", "/status")
	o.addJSON(t, "/status", status)
	_, metrics := s.fetch(t, "GET", "/metrics")
	for _, metric := range ownMetric.FindAllString(metrics, -1) {
		o["/metrics "+metric] = true
	}
	o.keeps(t, "http.txt")
}
