package typed

import (
	"fmt"
	"iter"
	"math"
	"reflect"
	"unsafe"

	"github.com/hindsight/hindsight/netcode"
)

// message is a kind of request or of event.
type message struct {
	record
	kind uint8
	name string // of an event
}

func newMessage[T, I any](d *Def[I], declared, args int) message {
	of := reflect.TypeFor[T]()
	d.declare(of)
	m := message{record: newRecord(of, false), kind: uint8(declared)}
	if size := m.longest(args); size > netcode.MaxData {
		panic(fmt.Sprintf("typed: %v can take %d bytes, and the limit is %d", of, size, netcode.MaxData))
	}
	if declared > math.MaxUint8 {
		panic(fmt.Sprintf("typed: %v: a game has at most 256 kinds of request, and as many of event", of))
	}
	return m
}

// Requests is one kind of request, which carries the struct T from a client to the rules exactly once.
type Requests[T any] struct{ message message }

// Request declares a kind of request. The fields of T are bools, integers, float64s, strings, []byte and structs of those,
// in at most 2,176 bytes. A string arrives as printable text on one line.
//
//	max=N   the most bytes of a string or []byte, which must be given
//	min=N, max=N, step=N   as for an input; without a range a number may be anything that fits 32 bits
func Request[T, I any](d *Def[I], name string) *Requests[T] {
	r := &Requests[T]{newMessage[T](d, len(d.requests), 0)}
	d.requests = append(d.requests, name)
	return r
}

// Send makes a request, as [netcode.Client.Request] does. It is an error if a value is out of range or too long.
func (r *Requests[T]) Send(c *netcode.Client, value T) (id uint64, err error) {
	request, err := r.Make(value)
	if err != nil {
		return 0, err
	}
	return c.Request(request)
}

// Make returns the request that Send would make, as for a bot that the rules hand to their own Handle.
func (r *Requests[T]) Make(value T) (netcode.Request, error) {
	data, err := r.message.encode(unsafe.Pointer(&value), nil)
	return netcode.Request{Kind: r.message.kind, Data: data}, err
}

// Read returns what a request carries. It reports false if that is of another kind, or is nothing that Send could have made.
func (r *Requests[T]) Read(request netcode.Request) (value T, ok bool) {
	ok = request.Kind == r.message.kind && r.message.decode(unsafe.Pointer(&value), nil, request.Data)
	return value, ok
}

// Events is one kind of event, which carries the struct T to the clients.
type Events[T any] struct{ message message }

// Event declares a kind of event. T is as for a [Request]. One of at most six numbers is sent without allocating.
// Recordings and checkpoints know the kind by the name of T, as in goal_scored, unless it is [Events.Named].
func Event[T, I any](d *Def[I]) *Events[T] {
	k := &Events[T]{newMessage[T](d, len(d.events), len(netcode.Event{}.Args))}
	k.message.name = snakeCase(reflect.TypeFor[T]().Name())
	d.events = append(d.events, &k.message)
	return k
}

// Named gives the kind the name by which recordings and checkpoints know it, and returns the kind. Call it in the
// declaration, if several kinds carry one struct or the struct has been renamed.
func (k *Events[T]) Named(name string) *Events[T] {
	k.message.name = name
	return k
}

func (k *Events[T]) fill(e *netcode.Event, value *T) (err error) {
	e.Kind = k.message.kind
	e.Data, err = k.message.encode(unsafe.Pointer(value), e.Args[:])
	return err
}

// Tell sends an event from the rules. about says whose doing it is, and who may know of it: see Seat, Subject and
// Among in [netcode.Event]. It is an error if a value is out of range or too long, and then nothing is sent.
func (k *Events[T]) Tell(room *netcode.Room, about netcode.Event, value T) error {
	if err := k.fill(&about, &value); err != nil {
		return err
	}
	return room.Tell(about)
}

// Emit is Tell for an effect of Move, which a client plays as soon as it predicts it. A number is held to its range.
func (k *Events[T]) Emit(step *netcode.Step, about netcode.Event, value T) {
	if err := k.fill(&about, &value); err != nil && about.Data == "" && len(k.message.texts) > 0 {
		panic("typed: " + err.Error())
	}
	step.Emit(about)
}

// Read returns what an event carries, and reports whether it is of this kind.
func (k *Events[T]) Read(e *netcode.Event) (value T, ok bool) {
	ok = e.Kind == k.message.kind && k.message.decode(unsafe.Pointer(&value), e.Args[:], e.Data)
	return value, ok
}

// All yields the events of this kind among some, such as a view's.
func (k *Events[T]) All(events []netcode.Event) iter.Seq2[*netcode.Event, T] {
	return func(yield func(*netcode.Event, T) bool) {
		for i := range events {
			if value, ok := k.Read(&events[i]); ok && !yield(&events[i], value) {
				return
			}
		}
	}
}
