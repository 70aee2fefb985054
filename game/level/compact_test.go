package level_test

import (
	"bytes"
	"fmt"
	"os"
	"testing"

	"github.com/hindsight/hindsight/game/level"
)

// Recordings and checkpoints hold compact maps, so these files are never written again. Each has one map with all that its
// format can hold.
func TestAStoredMapOfEachCompactFormatIsReadWhole(t *testing.T) {
	const common = `Yard, rink, {24 16}
wall [{9 0} {11 0} {11 3} {9 3}]
gate {{9.5 13.5} 0} {1 3} true
switches [{{6 13} 0}]
spawns [{4 8} {20 8} {12 5}], of teams [[{4 8}] [{20 8}]]
prop {7 4} 1.571 false
prop {12 8} 0.000 true
pickups [{{15 3} true} {{16 13} false}]
goals [{0 [{2 6} {2 10}] {-2 0}} {1 [{22 10} {22 6}] {2 0}}]
`
	for file, rest := range map[string]string{
		"yard-v1.map": "flags [], racks [], unarmed false",
		"yard-v2.map": "flags [{{3 2} 0} {{21 14} 1}], racks [], unarmed false",
		"yard-v3.map": "flags [{{3 2} 0} {{21 14} 1}], racks [{{18 5} bat} {{5 11} }], unarmed false",
	} {
		stored, err := os.ReadFile("testdata/compact/" + file)
		if err != nil {
			t.Fatal(err)
		}
		l := parse(t, string(stored))
		if got, want := listing(l), common+rest; got != want {
			t.Errorf("%s holds\n%s\nwant\n%s", file, got, want)
		}
		if got := l.Compact(); !bytes.Equal(got, stored) {
			t.Errorf("%s is written again as %x, want %x", file, got, stored)
		}
	}
}

func listing(l *level.Level) string {
	text := fmt.Sprintf("%s, %s, %v\n", l.Name, l.Theme, l.Size)
	for _, wall := range l.Walls {
		text += fmt.Sprintln("wall", wall.Outline)
	}
	for _, gate := range l.Gates {
		text += fmt.Sprintln("gate", gate.Pose, gate.Size, gate.Open)
	}
	text += fmt.Sprintln("switches", l.Switches)
	text += fmt.Sprintf("spawns %v, of teams %v\n", l.Spawns, l.TeamSpawns)
	for _, prop := range l.Props {
		text += fmt.Sprintf("prop %v %.3f %t\n", prop.Pose.At, prop.Pose.Angle, prop.Ball)
	}
	text += fmt.Sprintln("pickups", l.Pickups)
	text += fmt.Sprintln("goals", l.Goals)
	return text + fmt.Sprintf("flags %v, racks %v, unarmed %t", l.Flags, l.Racks, l.Unarmed)
}
