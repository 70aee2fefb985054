package migrate_test

import (
	"math"
	"testing"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/checkpoint"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
)

// restore writes a purse into a checkpoint, and reads it in a game whose purse is the struct New.
func restore[Old, New comparable](t *testing.T, old Old, want New, wantLosses string) {
	t.Helper()
	yesterday, today := typed.New[struct{}]("bank/1"), typed.New[struct{}]("bank/2")
	oldPurses := typed.Kind[Old](yesterday, "purse", schema.Abstract)
	purses := typed.Kind[New](today, "purse", schema.Abstract)
	layout, err := checkpoint.Describe(yesterday.Game(core.Game{}))
	if err != nil {
		t.Fatal(err)
	}
	room := &checkpoint.Room{Layout: layout}
	room.SetEntities([]schema.Entity{oldPurses.Make(1, 0, 0, old)})
	adapted, err := room.Adapt(today.Game(core.Game{}))
	if err != nil {
		t.Fatal(err)
	}
	got := *purses.Get(&adapted.State, 1)
	if losses := adapted.Migration.Losses(); got != want || losses != wantLosses {
		t.Errorf("%+v became %+v with the losses %q, want %+v with %q", old, got, losses, want, wantLosses)
	}
}

func TestA64BitNumberIsReadByNameAndHeldToItsNewRangeAsAWhole(t *testing.T) {
	type (
		narrow struct {
			Gold int32 `net:"min=-1000,max=1000"`
		}
		signed   struct{ Gold int64 }
		unsigned struct{ Gold uint64 }
		capped   struct {
			Open typed.Flag
			Gold int64 `net:"max=5e9"`
		}
	)
	const held = "the field purse.gold is held to its new range"
	restore(t, narrow{-7}, signed{-7}, "")
	restore(t, signed{-7}, narrow{-7}, held)
	restore(t, signed{1<<32 + 5}, narrow{1000}, held)
	restore(t, signed{3e9}, capped{Gold: 3e9}, held)
	restore(t, signed{1 << 40}, capped{Gold: 5e9}, held)
	restore(t, signed{-1}, unsigned{0}, held)
	restore(t, unsigned{math.MaxUint64}, signed{math.MaxInt64}, held)
	restore(t, unsigned{math.MaxUint64 - 1}, unsigned{math.MaxUint64 - 1}, "")
}
