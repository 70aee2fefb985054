package menu_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/widget"
)

func TestTheRowsOnTheScreenAreReadBeforeThoseAboveThem(t *testing.T) {
	const count = 200
	files, data := make([]stored, count), formatOne("server-v1.replay")
	for i := range files {
		files[i] = stored{fmt.Sprintf("take %03d.replay", i), data}
	}
	f := openList(t, files...)
	f.Press(ebiten.KeyEnd)
	f.Until("the last rows", func() bool { return f.shows("take 199") && !f.shows("Reading…") })
	f.Frame(time.Now(), widget.Input{Keys: []ebiten.Key{ebiten.KeyPageUp}}, f.Pad)
	f.Frame(time.Now(), widget.Input{Keys: []ebiten.Key{ebiten.KeyPageUp}}, f.Pad)
	if !f.shows("take 185") || !f.shows("Reading…") {
		t.Errorf("the screen says %q, want take 185 among rows that are still unread", f.Text())
	}
}

func TestRenamingAnAutomaticRoundKeepsIt(t *testing.T) {
	f, round := openOwnRound(t)
	f.Click("Rename")
	f.See("will be removed in time")
	f.Press(ebiten.KeyEnter)
	f.See("would be removed in time")
	f.TypeText(" Final à trois.replay ")
	f.Click("Rename")
	f.See("will now be kept", "Open the folder")
	f.holds(stored{"Final à trois.replay", round.data})
	f.Click("Final à trois")
	f.See("All that the server knew")
}

func TestOneKeyButtonOrClickKeepsATemporaryRound(t *testing.T) {
	for name, keep := range map[string]func(folder){
		"key":     func(f folder) { f.Press(ebiten.KeyK) },
		"gamepad": func(f folder) { f.Tap(controls.PadRB) },
		"mouse":   func(f folder) { f.Click("Keep") },
	} {
		t.Run(name, func(t *testing.T) {
			f, round := openOwnRound(t)
			if got := f.marked(); got != 1 {
				t.Errorf("%d rows are marked in %q, want 1", got, f.Text())
			}
			keep(f)
			f.See("will now be kept")
			f.holds(stored{"kept-" + round.name, round.data})
			if got := f.marked(); got != 0 {
				t.Errorf("%d rows are marked in %q, want none", got, f.Text())
			}
		})
	}
}

func TestKeepingOverwritesNothing(t *testing.T) {
	f, round := openOwnRound(t)
	other := stored{"kept-" + round.name, []byte("another file")}
	f.put(other, time.Now())
	f.Press(ebiten.KeyK)
	f.holds(stored{strings.Replace(other.name, ".replay", "-2.replay", 1), round.data}, other)
}

func TestRoundsThatNoBudgetRemovesAreNotMarked(t *testing.T) {
	copied := recordRound(t)
	older := stored{"local-20260101-120000-0badf00d.replay", formatOne("server-v2.replay")}
	f := openList(t, copied, older)
	if got := f.marked(); got != 0 {
		t.Errorf("%d rows are marked in %q, want none", got, f.Text())
	}
	f.Press(ebiten.KeyK)
	f.See("stays until you delete it")
	f.holds(copied, older)
}

func TestARefusedNameSaysWhyAndChangesNothing(t *testing.T) {
	mine := stored{"mine.replay", formatOne("server-v1.replay")}
	other := stored{"other.replay", []byte("1")}
	late := stored{"late.replay", []byte("2")}
	f := openList(t, mine, other)
	f.put(late, time.Now())
	for typed, why := range map[string]string{
		"  ":                     "Type a name first.",
		"../out":                 "stays in this folder",
		`..\out`:                 "stays in this folder",
		"..":                     "cannot start with a dot",
		"who?":                   "Windows does not allow them",
		"3:1":                    "Windows does not allow them",
		"Nul":                    "The name Nul is one that Windows keeps",
		"com1.old":               "The name com1 is one that Windows keeps",
		strings.Repeat("x", 249): "too long",
		strings.Repeat("界", 83):  "too long",
		"other":                  "has that name already",
		"OTHER":                  "has that name already",
		"late":                   "has that name already",
	} {
		f.Press(ebiten.KeyF2)
		f.TypeText(typed)
		f.Press(ebiten.KeyEnter)
		if !f.shows(why) {
			t.Errorf("for %q the screen says %q, want %q", typed, f.Text(), why)
		}
		f.holds(late, mine, other)
		f.Press(ebiten.KeyEscape)
	}
}

func TestANameCanBeAddedToOrChangeOnlyItsCaseAndKeepsItsExtension(t *testing.T) {
	f := openList(t, stored{"duel.REPLAY", nil})
	f.Press(ebiten.KeyArrowRight, ebiten.KeyEnter, ebiten.KeyEnd)
	f.TypeText(" 2")
	f.Press(ebiten.KeyEnter)
	f.holds(stored{"duel 2.REPLAY", nil})
	f.Press(ebiten.KeyR)
	f.Step(widget.Input{Chars: []rune("Duel 2"), Keys: []ebiten.Key{ebiten.KeyEnter}}) // as in a slow frame
	f.holds(stored{"Duel 2.REPLAY", nil})
}

func TestDeletingAsksFirstAndTakesOnlyTheChosenFile(t *testing.T) {
	a, b, c := stored{"a.replay", nil}, stored{"b.replay", nil}, stored{"c.replay", nil}
	f := openList(t, a, b, c)
	f.Press(ebiten.KeyHome, ebiten.KeyArrowDown, ebiten.KeyDelete)
	f.See("Delete this recording?", "b.replay")
	f.Press(ebiten.KeyEnter, ebiten.KeyDelete, ebiten.KeyEscape)
	f.holds(a, b, c)
	f.Press(ebiten.KeyDelete, ebiten.KeyArrowDown, ebiten.KeyEnter)
	f.holds(a, c)
	f.Press(ebiten.KeyHome)
	f.Click("Delete", "Delete it") // in the last row, which lacks the focus
	f.holds(a)
	f.Click("Delete", "Delete it")
	f.See("Nothing here yet")
	f.Press(ebiten.KeyDelete, ebiten.KeyF2)
	f.Click("Back")
	f.See("Host a game")
}

func TestTheFocusFollowsTheWheelSoThatAKeyActsOnARowInSight(t *testing.T) {
	var files []stored
	for i := range 30 {
		files = append(files, stored{fmt.Sprintf("%02d.replay", i), nil})
	}
	f := openList(t, files...)
	f.Step(widget.Input{Wheel: -100})
	f.Until("the last rows", func() bool { return f.shows("29.replay") })
	list := f.Text()
	f.Press(ebiten.KeyDelete)
	_, asked, _ := strings.Cut(f.Text(), ":")
	if name := strings.Fields(asked)[1]; !f.shows("Delete this recording?") || !strings.Contains(list, name) {
		t.Errorf("the screen says %q, want a question about one of %q", f.Text(), list)
	}
}

func TestAGamepadAloneRenamesAndDeletes(t *testing.T) {
	f := openList(t, stored{"first.replay", nil}, stored{"second.replay", nil})
	f.Tap(controls.PadX, controls.PadA)
	f.Lean(0, 1, 1)
	f.Tap(controls.PadA, controls.PadB)
	f.Lean(0, 1, 1)
	f.Tap(controls.PadA)
	f.See("X rename RB keep Y delete")
	f.Lean(0, 1, 1)
	f.Tap(controls.PadY)
	f.Lean(0, 1, 1)
	f.Tap(controls.PadA)
	f.holds(stored{"a.replay", nil})
}

func TestAFileThatHasGoneIsReportedAndLeavesTheList(t *testing.T) {
	t.Parallel()
	for name, clicks := range map[string][]string{"rename": {"Rename", "Rename"}, "delete": {"Delete", "Delete it"}} {
		t.Run(name, func(t *testing.T) {
			f := openList(t, stored{"lost.replay", nil})
			if err := os.Remove(filepath.Join(f.dir, "lost.replay")); err != nil {
				t.Fatal(err)
			}
			f.Click(clicks[0])
			f.TypeText("found")
			f.Click(clicks[1])
			f.See("That recording is no longer in the folder.", "Nothing here yet")
			f.holds()
		})
	}
}
