package replaycmd_test

import "testing"

// In this recording P1 attacks P2 and P3 with a sword, a bomb, a spear and a scattergun. The program does not declare the game.
const brawlFixture = testdata + "brawl-v4.replay"

func TestShotsNamesTheShapeAndEveryVictim(t *testing.T) {
	out, _, err := command(t, "shots", brawlFixture)
	if err != nil {
		t.Fatal(err)
	}
	wantIn(t, out, "P1's swing hit P2 and P3.", "arc of 126°, reaching 1.7 m, from (-4.00, 3.30)", "P2: hit, seen at", "P3: hit, seen at",
		"P1's blast hit P2. It fell 21 cm short of P3.", "circle with a radius of 1.5 m", "P2: hit,",
		"P1's thrust fell 11 cm short of P2.", "box 2.2 m long and 40 cm wide", "P2: short,",
		"P1's spread hit P2 with 3 of its 7 rays. It would have reached P3, but P2 stood in the way.", "7 rays over 69°, reaching 5.0 m")

	type target struct {
		Name, Why string
		Hits      int
	}
	shots := parsed[[]struct {
		Form    string
		Targets []target
	}](t, "shots", brawlFixture, "-json")
	if len(shots) != 4 || shots[0].Form != "arc" || len(shots[0].Targets) != 2 || shots[0].Targets[1] != (target{"P3", "hit", 1}) {
		t.Errorf("got %+v, want four shots, of which the first is an arc with two victims", shots)
	}
}
