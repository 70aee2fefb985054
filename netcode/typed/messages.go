package typed

import (
	"fmt"
	"iter"
	"math"
	"reflect"
	"unsafe"

	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/netcode/server"
)

// message is a kind of request or of event.
type message struct {
	record
	kind uint8
	name string // of an event
}

func newMessage[T, I any](d *Def[I], declared int) message {
	of := reflect.TypeFor[T]()
	d.declare(of)
	m := message{record: newRecord(of, false), kind: uint8(declared)}
	size := m.longest()
	if size > core.MaxData {
		panic(fmt.Sprintf("typed: %v can take %d bytes, and the limit is %d", of, size, core.MaxData))
	}
	if declared > math.MaxUint8 {
		panic(fmt.Sprintf("typed: %v: a game has at most 256 kinds of request, and as many of event", of))
	}
	return m
}

// Requests is one kind of request, which carries the struct T from a client to the rules exactly once.
type Requests[T any] struct{ message message }

// Request declares a kind of request. The fields of T are bools, integers, float64s, strings, []byte, and arrays and
// structs of those, in at most 2,176 bytes. A string arrives as printable text on one line.
//
//	max=N   the most bytes of a string or []byte, which must be given
//	min=N, max=N, step=N   as for an input; without a range an int64 or a uint64 may be anything, and another number
//	        anything that fits an int32
func Request[T, I any](d *Def[I], name string) *Requests[T] {
	r := &Requests[T]{newMessage[T](d, len(d.requests))}
	d.requests = append(d.requests, name)
	return r
}

// Send makes a request, as [client.Client.Request] does. It is an error if a value is out of range or too long.
func (r *Requests[T]) Send(c *client.Client, value T) (id uint64, err error) {
	request, err := r.Make(value)
	if err != nil {
		return 0, err
	}
	return c.Request(request)
}

// Make returns the request that Send would make, as for a bot that the rules hand to their own Handle.
func (r *Requests[T]) Make(value T) (core.Request, error) {
	data, err := r.message.encode(unsafe.Pointer(&value))
	return core.Request{Kind: r.message.kind, Data: data}, err
}

// Read returns what a request carries. It reports false if that is of another kind, or is nothing that Send could have made.
func (r *Requests[T]) Read(request core.Request) (value T, ok bool) {
	ok = request.Kind == r.message.kind && r.message.decode(unsafe.Pointer(&value), request.Data)
	return value, ok
}

// Events is one kind of event, which carries the struct T to the clients.
type Events[T any] struct{ message message }

// Event declares a kind of event. T is as for a [Request].
// Recordings and checkpoints know the kind by the name of T, as in goal_scored, unless it is [Events.Named].
func Event[T, I any](d *Def[I]) *Events[T] {
	k := &Events[T]{newMessage[T](d, len(d.events))}
	k.message.name = snakeCase(reflect.TypeFor[T]().Name())
	d.events = append(d.events, &k.message)
	return k
}

// Named gives the kind the name by which recordings and checkpoints know it, and returns the kind. Call it in the
// declaration, if several kinds carry one struct or the struct has been renamed. Kinds that share a name are matched in
// order: stored ones are left out if their number has changed, and a swap of two cannot be detected.
func (k *Events[T]) Named(name string) *Events[T] {
	k.message.name = name
	return k
}

// Make returns the event that Tell would send. With an error for a number, the event has the nearest one in range.
func (k *Events[T]) Make(about core.Event, value T) (e core.Event, err error) {
	about.Kind = k.message.kind
	about.Data, err = k.message.encode(unsafe.Pointer(&value))
	return about, err
}

// Tell sends an event from the rules. about says whose doing it is, and who may know of it: see Seat, Subject and
// Among in [core.Event]. It is an error if a value is out of range or too long, and then nothing is sent.
func (k *Events[T]) Tell(room *server.Room, about core.Event, value T) error {
	e, err := k.Make(about, value)
	if err != nil {
		return err
	}
	return room.Tell(e)
}

// Announce is Tell for news that one seat must get exactly once, through an outage or a crash: see [server.Room.Announce].
func (k *Events[T]) Announce(room *server.Room, to schema.Seat, value T) error {
	e, err := k.Make(core.Event{}, value)
	if err != nil {
		return err
	}
	return room.Announce(to, e)
}

// Emit is Tell for an effect of Move, which a client plays as soon as it predicts it. A number is held to its range.
func (k *Events[T]) Emit(step *core.Step, about core.Event, value T) {
	e, err := k.Make(about, value)
	if err != nil && e.Data == "" { // a text is too long
		panic("typed: " + err.Error())
	}
	step.Emit(e)
}

// Read returns what an event carries, and reports whether it is of this kind.
func (k *Events[T]) Read(e *core.Event) (value T, ok bool) {
	ok = e.Kind == k.message.kind && k.message.decode(unsafe.Pointer(&value), e.Data)
	return value, ok
}

// All yields the events of this kind among some, such as a view's.
func (k *Events[T]) All(events []core.Event) iter.Seq2[*core.Event, T] {
	return func(yield func(*core.Event, T) bool) {
		for i := range events {
			if value, ok := k.Read(&events[i]); ok && !yield(&events[i], value) {
				return
			}
		}
	}
}
