package typed_test

import (
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/delta"
	"github.com/hindsight/hindsight/netcode/internal/wire"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
)

// declared returns the kind that a struct compiles into.
func declared[T any](role schema.Role) schema.Kind {
	def := typed.New[noInput]("test")
	typed.Kind[T](def, "thing", role)
	return def.Game(netcode.Game{}).Schema.Kinds[0]
}

func wantNames(t *testing.T, fields []schema.Field, want string) {
	t.Helper()
	var names []string
	for _, f := range fields {
		names = append(names, f.Name)
	}
	if got := strings.Join(names, ", "); got != want {
		t.Errorf("the fields are %q, want %q", got, want)
	}
}

func TestInventoryAsArray(t *testing.T) {
	type bag struct {
		Slots [3]int32 `net:"max=3,owner"`
	}
	want := []schema.Field{
		{Name: "slots_0", Max: 3, OwnerOnly: true},
		{Name: "slots_1", Max: 3, OwnerOnly: true},
		{Name: "slots_2", Max: 3, OwnerOnly: true},
	}
	if got := declared[bag](schema.Abstract).Fields; !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestOptionsOfAnArrayReachEveryPartOfItsElements(t *testing.T) {
	type slot struct {
		Count int32 `net:"max=99"`
		Worn  typed.Flag
	}
	type bag struct {
		Rows  [2][1]slot `net:"owner"`
		Trail [1]typed.Point
	}
	fields := declared[bag](schema.Abstract).Fields
	wantNames(t, fields, "rows_0_0_count, rows_0_0_worn, rows_1_0_count, rows_1_0_worn, trail_0_x, trail_0_y")
	for _, f := range fields {
		if want := strings.HasPrefix(f.Name, "rows"); f.OwnerOnly != want {
			t.Errorf("%s is owner-only: got %v, want %v", f.Name, f.OwnerOnly, want)
		}
	}
}

func TestFighterAsIFirstWroteIt(t *testing.T) {
	type fighter struct {
		typed.Body
		GoX                       int32 `net:"min=-1,max=1"`
		Left, Away                typed.Flag
		Coyote, Drop, Swing, Stun int32 `net:"max=60"`
		Damage, Score             int32 `net:"max=999"`
		Hook                      typed.Point
		Rope                      typed.Real `net:"max=12"`
		Slot0, Slot1, Slot2       int32      `net:"max=3,owner"`
	}
	wantNames(t, declared[fighter](schema.Avatar).Fields[15:], "hook_x, hook_y, rope, slot0, slot1, slot2")
}

func TestSeedInState(t *testing.T) {
	type world struct{ Seed uint64 }
	kind := declared[world](schema.Abstract)
	wantNames(t, kind.Fields, "seed_low, seed_high")
	if want := []schema.Wide{{Max: math.MaxUint64}}; !slices.Equal(kind.Wides, want) {
		t.Errorf("got %+v, want %+v", kind.Wides, want)
	}
}

func TestTwoPadsInOneInput(t *testing.T) {
	type pad struct {
		GoX                           int32 `net:"min=-1,max=1"`
		Jump, Down, Attack, Rope, Use bool
	}
	type named struct{ A, B pad }
	type numbered struct{ Pads [2]pad }
	first, second := pad{GoX: -1, Jump: true}, pad{GoX: 1, Use: true}
	want := schema.Input{-1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}

	if got := typed.New[named]("test").Pack(named{first, second}); got != want {
		t.Errorf("two members pack as %v, want %v", got, want)
	}
	def := typed.New[numbered]("test")
	both := numbered{[2]pad{first, second}}
	if got := def.Pack(both); got != want {
		t.Errorf("an array packs as %v, want %v", got, want)
	}
	if got := def.Unpack(want); got != both {
		t.Errorf("the array comes back as %v, want %v", got, both)
	}
}

func TestSixteenFieldsAndAProjectile(t *testing.T) {
	type fighter struct {
		typed.Body
		A, B, C, D, E, F, G, H, I, J typed.Flag
	}
	def := typed.New[noInput]("test")
	typed.Kind[fighter](def, "fighter", schema.Avatar)
	typed.Kind[struct{ typed.Body }](def, "bomb", schema.Prop, typed.PerSeat(2))
	wantNames(t, def.Game(netcode.Game{}).Schema.Kinds[0].Fields[15:], "j, next_bomb")
}

func TestAFullAvatarCountsTheSpawnsOfEachKindApart(t *testing.T) {
	type fighter struct {
		typed.Body
		Flags [18]typed.Flag
	}
	type thing struct{ typed.Point }
	def := typed.New[noInput]("test")
	fighters := typed.Kind[fighter](def, "fighter", schema.Avatar)
	sizes := []int{2, 3, 5}
	var kinds []*typed.Entities[thing]
	for _, size := range sizes {
		kinds = append(kinds, typed.Kind[thing](def, fmt.Sprint("thing", size), schema.Prop, typed.PerSeat(size)))
	}
	state := &schema.State{}
	state.Put(fighters.Make(fighters.ID(1), 1, 0, fighter{}))

	// Each is gone at once, so only a counter can move the id on.
	spawned := make([]int, len(kinds))
	stepper := core.NewStepper(def.Game(netcode.Game{}), moveFunc(func(step *netcode.Step) {
		for i, kind := range kinds {
			if int(state.Tick)%(i+1) != 0 {
				continue
			}
			id, _ := kind.Spawn(step, 1, thing{})
			step.Remove(id)
			if want := kind.IDAt(spawned[i] % sizes[i]); id != want {
				t.Fatalf("on tick %d, kind %d got id %d, want %d", state.Tick, i, id, want)
			}
			spawned[i]++
		}
	}))
	for range 100 {
		stepper.Run(state)
	}
	if got := *fighters.For(state, 1); got != (fighter{}) {
		t.Errorf("the fighter has become %+v, want it untouched", got)
	}
}

func TestWideControlsAreHeldToTheirRangesAndANarrowOneTakesOneControl(t *testing.T) {
	type input struct {
		Slot  int64 `net:"max=9"`
		Bid   int64 `net:"min=-5,max=9007199254740993"`
		Nonce uint64
	}
	const highestBid = 1<<53 + 1 // which no float64 holds
	def := typed.New[input]("test")
	for given, want := range map[input]input{
		{9, highestBid, math.MaxUint64}: {9, highestBid, math.MaxUint64},
		{10, highestBid + 1, 1 << 63}:   {9, highestBid, 1 << 63},
		{-1, math.MinInt64, 1 << 31}:    {0, -5, 1 << 31},
	} {
		if got := def.Unpack(def.Pack(given)); got != want {
			t.Errorf("%v comes back as %v, want %v", given, got, want)
		}
	}
	forged := schema.Input{0, math.MaxInt32, highestBid >> 32, 7}
	if got, want := def.Unpack(forged), (input{0, highestBid, 7}); got != want {
		t.Errorf("halves that are each in range give %v, want %v", got, want)
	}
}

func TestAnAddedWideFieldIsAlignedAndLeavesItsNeighboursAlone(t *testing.T) {
	type lamp struct{ Lit typed.Flag }
	def := typed.New[noInput]("test")
	lamps := typed.Kind[lamp](def, "lamp", schema.Abstract)
	hours := typed.Field[int64](lamps, "hours", "")
	fuses := typed.Field[[2]int32](lamps, "fuses", "max=9")
	e := lamps.Make(lamps.IDAt(0), 0, 0, lamp{typed.FlagOf(true)})
	*fuses.Of(&e) = [2]int32{3, 4}
	*hours.Of(&e) = -1 << 40
	if address := uintptr(unsafe.Pointer(hours.Of(&e))); address%unsafe.Alignof(int64(0)) != 0 {
		t.Errorf("the field is at %#x, want it aligned", address)
	}
	if got, want := fmt.Sprint(lamps.Of(&e).Lit.On(), *hours.Of(&e), *fuses.Of(&e)), "true -1099511627776 [3 4]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// The bytes hold only the fields that the game declares, however many the library has room for.
func TestASmallGamePaysNothingOnTheWireForTheFieldsThatItLacks(t *testing.T) {
	const wantFull = "0c8000000040000002a00028000000cc280110000000040020000a80020000c002"
	const wantDelta = "113605fa61000000200000015000140000009607"
	codec := delta.Codec{Schema: def.Game(netcode.Game{}).Schema, Reader: 1}
	encode := func(base, state *schema.State) string {
		c := wire.Writer(nil)
		codec.Write(c, base, state)
		return hex.EncodeToString(c.Bytes())
	}
	base := &schema.State{Tick: 1}
	base.Put(pucks.Make(pucks.ID(1), 1, 0, puck{GoX: 1, Reload: 20}))
	base.Put(pucks.Make(pucks.ID(2), 2, 0, puck{GoY: -1, Reload: 9}))
	next := &schema.State{Tick: 2}
	next.Put(pucks.Make(pucks.ID(1), 1, 0, puck{GoX: -1, Reload: 19}))
	next.Put(bolts.Make(bolts.IDAt(0), 1, 0, bolt{Fuse: 60}))

	if got := encode(&schema.State{}, base); got != wantFull {
		t.Errorf("a full state is %s, want %s", got, wantFull)
	}
	if got := encode(base, next); got != wantDelta {
		t.Errorf("a delta is %s, want %s", got, wantDelta)
	}
}
