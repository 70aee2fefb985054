package replaycmd_test

import (
	"path/filepath"
	"strings"
	"testing"
)

// This program does not declare the rink, so all that it knows of that game is in the file.
const rinkFixture = testdata + "rink-v4.replay"

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %s in %.2000s", part, text)
		}
	}
}

// exported returns the line of a tick.
func exported(t *testing.T, tick string, args ...string) string {
	t.Helper()
	out, _, err := command(t, append([]string{"export"}, args...)...)
	for line := range strings.Lines(out) {
		if strings.HasPrefix(line, `{"tick":`+tick+",") {
			return line
		}
	}
	t.Fatalf("the export has no tick %s: %v", tick, err)
	return ""
}

func TestExportNamesTheFieldsInputsAndEventsOfAnUnknownGame(t *testing.T) {
	const body = `{"id":1,"kind":"skater","seat":1,"x":-2.205078125,"y":0.099609375,"vx":1.71484375,"vy":0,"angle":0,"spin":0}`
	wantIn(t, exported(t, "50", rinkFixture, "-fields"), body,
		`"spin":0,"odometer":9007199254741734,"go_x":1,"reload":0,"coins":0,"hits":1,`,
		`{"seat":1,"name":"Ada","controls":{"go_x":1,"aim":1.5,"throw":0,"boost":1,"mood":9223372036854775809}}`,
		`"events":[{"kind":"cheer","fields":{"loudness":0.3,"text":"go on"}}]`)
	if plain := exported(t, "50", rinkFixture); !strings.Contains(plain, body) || strings.Contains(plain, "fields") {
		t.Errorf("without -fields, got %s", plain)
	}
}

func TestExportOfFieldsHasEntitiesWithoutAPlaceInAnyRecording(t *testing.T) {
	const round = `{"id":1,"kind":"round","life":0,"fields":{"number":1,`
	wantIn(t, exported(t, "146", testdata+"server-v4.replay", "-fields"), round, `{"seat":17,"name":"Pilot 1","controls":{"move":11,`)
	wantIn(t, exported(t, "146", serverFixture, "-fields"), round, `"controls":{"move":`)
	wantIn(t, exported(t, "357", clientFixture, "-fields"), round, `"inputs":[]`)
}

func TestOtherVerbsReadAnUnknownGame(t *testing.T) {
	clip := filepath.Join(t.TempDir(), "clip.replay")
	var all string
	for _, args := range [][]string{
		{"clip", rinkFixture, "-from", "1s", "-to", "2s", "-o", clip},
		{"info", clip},
		{"shots", rinkFixture, "-json"},
		{"compare", rinkFixture, clip},
	} {
		out, _, err := command(t, args...)
		if err != nil {
			t.Fatalf("%v: %v", args, err)
		}
		all += out
	}
	wantIn(t, all, "rink/1 on the rink\nLength       1.0 s, 61 ticks\n", "[]\n", "No shot is in more than one")
}
