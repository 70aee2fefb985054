package replaycmd_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/internal/replaycmd"
)

func TestCompareGivesEachSidesAccountOfAShot(t *testing.T) {
	d := arenatest.RecordDispute(t, 8)
	shots := parsed[[]replaycmd.ComparedShot](t, "compare", d.Ada, "-json", d.Server, d.Bo)
	var got []string
	for _, s := range shots {
		line := fmt.Sprint(s.ID, " ", s.ShooterName)
		for _, v := range s.Views {
			line += fmt.Sprintf(", %s %s %s %t", v.RecordedBy, v.Name, v.Why, v.SeenHit)
		}
		got = append(got, line)
	}
	want := []string{
		"1 Ada, client Ada wide false, server  wide false, client Bo wide false",
		"2 Ada, client Ada hit true, server  hit true, client Bo hit true",
		"3 Ada, client Ada dodged true, server  dodged true, client Bo dodged true",
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	if ada, bo := shots[2].Views[0].Target.Seen, shots[2].Views[2].DrawnTarget; bo.Y-ada.Y < 1 {
		t.Errorf("Ada saw Bo at %v, and Bo saw himself at %v: want them over 1 m apart", ada, bo)
	}
	if out, _, err := command(t, "compare", d.Ada, d.Bo); err != nil || !strings.Contains(out, "Bo's screen, at") {
		t.Errorf("got %v and:\n%s", err, out)
	}
}

func TestCompareRefusesWhatIsNotOneRound(t *testing.T) {
	d, other := arenatest.RecordDispute(t, 8), arenatest.RecordDispute(t, 9)
	early := filepath.Join(t.TempDir(), "early.replay")
	if _, _, err := command(t, "clip", d.Server, "-to", "1s", "-o", early); err != nil {
		t.Fatal(err)
	}
	for want, files := range map[string][]string{
		"they show different play": {d.Server, d.Ada, other.Bo},
		"their games":              {d.Server, clientFixture},
		"no moment in common":      {early, d.Bo},
		"is given twice":           {d.Ada, d.Ada},
		"a second FILE is missing": {d.Server},
	} {
		if _, _, err := command(t, append([]string{"compare"}, files...)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if shots := parsed[[]replaycmd.ComparedShot](t, "compare", serverFixture, clientFixture, "-json"); len(shots) != 7 {
		t.Errorf("recordings of version 1 have %d shots in common, want 7", len(shots))
	}
}
