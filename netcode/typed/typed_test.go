package typed_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/typed"
	"github.com/hindsight/hindsight/physics"
)

type noInput struct{}

func kindOf[T any](role schema.Role, options ...typed.Option) func() {
	return func() { typed.Kind[T](typed.New[noInput]("test"), "thing", role, options...) }
}

func inputOf[T any]() func() { return func() { typed.New[T]("test") } }

func requestOf[T any]() func() { return func() { typed.Request[T](typed.New[noInput]("test"), "ask") } }

func TestWrongDeclarationNamesTheStructAndTheField(t *testing.T) {
	type (
		unranged struct{ Ammo int32 }
		misspelt struct {
			Ammo int32 `net:"ownr,max=3"`
		}
		misspeltLater struct {
			Ammo int32 `net:"max=3,ownr"`
		}
		unknown struct {
			Ammo int32 `net:"max=3,most=4"`
		}
		notNumber struct {
			Ammo int32 `net:"max=three"`
		}
		noZero struct {
			Ammo int32 `net:"min=1,max=3"`
		}
		plain       struct{ Alive bool }
		placeless   struct{ Alive typed.Flag }
		secretPlace struct {
			typed.Body `net:"owner"`
		}
		crowded struct {
			typed.Body
			A [9]typed.Point
			F typed.Point
		}
		twoModes struct {
			Fire bool `net:"pulse,trigger"`
		}
		narrow struct {
			Gear int8 `net:"max=300"`
		}
		chatty   struct{ Text string }
		pointing struct{ Next *int }
		long     struct {
			Text string `net:"max=2200"`
		}
		wide  struct{ Keys [17]bool }
		fine  struct{ typed.Body }
		gappy struct {
			First typed.Flag
			Seed  uint64
			Rest  [21]typed.Flag
		}
		longRow     struct{ Cells [1 << 20]typed.Flag }
		unrangedRow struct{ Ammo [2]int32 }
		inDebt      struct {
			Gold uint64 `net:"min=-1"`
		}
		inPence struct {
			Gold int64 `net:"max=1.5"`
		}
		gliding struct {
			Gold int64 `net:"smooth"`
		}
		widePads struct{ Seeds [9]uint64 }
	)
	for want, declare := range map[string]func(){
		"gappy.Rest: with it the kind has 25 fields, and the limit is 24; Go has left a gap": kindOf[gappy](schema.Abstract),

		"longRow.Cells: with it the kind has 1048576 fields":    kindOf[longRow](schema.Abstract),
		"unrangedRow.Ammo[0]: it needs a range":                 kindOf[unrangedRow](schema.Abstract),
		"inDebt.Gold: its range does not fit a uint64":          kindOf[inDebt](schema.Abstract),
		"inPence.Gold: max=1.5 is not a whole number":           kindOf[inPence](schema.Abstract),
		"gliding.Gold: smooth is no option":                     kindOf[gliding](schema.Abstract),
		"widePads has 18 controls":                              inputOf[widePads](),
		"unranged.Ammo: it needs a range":                       kindOf[unranged](schema.Abstract),
		`misspelt.Ammo: "ownr" is neither`:                      kindOf[misspelt](schema.Abstract),
		`misspeltLater.Ammo: "ownr" is no option`:               kindOf[misspeltLater](schema.Abstract),
		"unknown.Ammo: most is no option":                       kindOf[unknown](schema.Abstract),
		"notNumber.Ammo: max=three is not a number":             kindOf[notNumber](schema.Abstract),
		"noZero.Ammo: its range, 1 to 3, must hold zero":        kindOf[noZero](schema.Abstract),
		"plain.Alive: a bool cannot be in the state":            kindOf[plain](schema.Abstract),
		"placeless.Alive: the first field must be a typed.Body": kindOf[placeless](schema.Prop),
		"secretPlace.Body: owner is no option":                  kindOf[secretPlace](schema.Prop),
		"crowded.F: with it the kind has 26 fields":             kindOf[crowded](schema.Prop),
		"fine: its 1260 ids make 1260 in all":                   kindOf[fine](schema.Prop, typed.PerSeat(20)),
		"fine: to be Solid it needs":                            kindOf[fine](schema.Prop, typed.Solid(physics.Def{})),
		"twoModes.Fire: it can be only one of":                  inputOf[twoModes](),
		"narrow.Gear: its range does not fit":                   inputOf[narrow](),
		"chatty.Text: a string cannot be sent":                  inputOf[chatty](),
		"wide has 17 controls":                                  inputOf[wide](),
		"chatty.Text: it needs a range":                         requestOf[chatty](),
		"pointing.Next: a *int cannot be sent":                  requestOf[pointing](),
		"long can take 2202 bytes":                              requestOf[long](),
		"fine is declared after Game was called": func() {
			def := typed.New[noInput]("test")
			typed.Kind[fine](def, "one", schema.Prop)
			def.Game(netcode.Game{})
			typed.Kind[fine](def, "two", schema.Prop)
		},
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, "typed_test."+want) {
					t.Errorf("got %q, want %q", got, want)
				}
			}()
			declare()
		}()
	}
}

func TestInputSurvivesPackingAndIsHeldToItsRanges(t *testing.T) {
	type input struct {
		Aim  physics.Vec `net:"max=50,step=0.01,sticky"`
		Gear int8        `net:"min=-1,max=5"`
		Slot uint16      `net:"max=9"`
		Fire bool        `net:"fire,trigger"`
	}
	def := typed.New[input]("test")
	for given, want := range map[input]input{
		{physics.Vec{X: -12.5, Y: 3.25}, -1, 9, true}:       {physics.Vec{X: -12.5, Y: 3.25}, -1, 9, true},
		{physics.Vec{X: 1e30, Y: math.NaN()}, 7, 99, false}: {physics.Vec{X: 50}, 5, 9, false},
	} {
		if got := def.Unpack(def.Pack(given)); got != want {
			t.Errorf("%v comes back as %v, want %v", given, got, want)
		}
	}
}

func TestDeclarationsReachTheSchemaAndTheOverlay(t *testing.T) {
	def := typed.New[noInput]("test")
	typed.Kind[struct{ typed.Body }](def, "crate", schema.Prop)
	typed.Kind[struct{ typed.Body }](def, "ball", schema.Prop, typed.Contested())
	typed.Request[noInput](def, "buy")
	typed.Request[noInput](def, "sell")
	s := def.Game(netcode.Game{}).Schema
	if got, want := fmt.Sprint(s.Kinds[0].Contested, s.Kinds[1].Contested, s.Requests), "false true [buy sell]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSettingOnePartOfABodyLeavesTheRest(t *testing.T) {
	b := typed.BodyAt(physics.Vec{X: 1, Y: 2}, 0)
	b.SetVelocity(physics.Vec{X: -3})
	b.SetSpin(2)
	b.SetAngle(1)
	if got, want := fmt.Sprintf("%.2f %.2f %.2f %.2f", b.At(), b.Velocity(), b.Spin(), b.Angle()), "{1.00 2.00} {-3.00 0.00} 2.00 1.00"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRealIsTheNearestThatFits(t *testing.T) {
	for given, want := range map[float64]float64{-2.5: -2.5, 0.0009: 1.0 / 1024, math.NaN(): 0, math.Inf(-1): -1 << 21} {
		if got := typed.RealOf(given).Float(); got != want {
			t.Errorf("%v becomes %v, want %v", given, got, want)
		}
	}
}

func TestAWideNumberInARequestIsHeldToItsRangeAtBothEnds(t *testing.T) {
	type bid struct {
		Gold uint64 `net:"max=1e12"`
	}
	bids := typed.Request[bid](typed.New[noInput]("test"), "bid")
	for gold, want := range map[uint64]bool{1e12: true, 1e12 + 1: false, math.MaxUint64: false} {
		_, err := bids.Make(bid{gold})
		got, ok := bids.Read(netcode.Request{Data: string(binary.AppendVarint(nil, int64(gold)))})
		if (err == nil) != want || ok != want || ok && got.Gold != gold {
			t.Errorf("%d is sent with the error %v, and read as %d, %v; want it accepted: %v", gold, err, got.Gold, ok, want)
		}
	}
}

type everything struct {
	Flag    bool
	Small   int8
	Seat    schema.Seat
	Wide    int64
	Seeds   [2]uint64
	At      physics.Vec
	Count   uint32 `net:"max=1000"`
	Text    string `net:"max=40"`
	Payload []byte `net:"max=40"`
}

// FuzzEvent reads any bytes as an event. What it accepts must be sent again as the same.
func FuzzEvent(f *testing.F) {
	def := typed.New[noInput]("test")
	events := typed.Event[everything](def)
	typed.Kind[struct{}](def, "nothing", schema.Abstract)
	send := func(value everything) netcode.Event {
		stepper := core.NewStepper(def.Game(netcode.Game{}), moveFunc(func(step *netcode.Step) { events.Emit(step, netcode.Event{}, value) }))
		stepper.Run(&schema.State{})
		sent, _ := stepper.Events()
		return sent[0]
	}
	want := everything{true, -7, 63, -1 << 60, [2]uint64{math.MaxUint64, 1<<53 + 1}, physics.Vec{X: 1.5, Y: -2000}, 1000, "héllo", []byte{0, 255}}
	sound := send(want)
	if got, ok := events.Read(&sound); !ok || !reflect.DeepEqual(got, want) {
		f.Fatalf("%+v comes back as %+v", want, got)
	}
	f.Add(sound.Data)
	f.Add("\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01")
	f.Fuzz(func(t *testing.T, data string) {
		if value, ok := events.Read(&netcode.Event{Data: data}); ok {
			if again, ok := events.Read(new(send(value))); !ok || !reflect.DeepEqual(again, value) {
				t.Errorf("%+v comes back as %+v", value, again)
			}
		}
	})
}

type moveFunc func(*netcode.Step)

func (f moveFunc) Move(step *netcode.Step) { f(step) }
