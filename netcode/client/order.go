package client

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/driver"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
)

// Order gives the server at an address, or of an invite, an order, and returns its answer. Of the config it uses Game, ServerKey, Log and
// Password, which is the admin's. If the server's Obey has failed, the error wraps that text as a [core.Refusal].
func Order(ctx context.Context, address string, config Config, words ...string) (answer string, err error) {
	socket, addrs, err := open(ctx, address, &config)
	if err != nil {
		return "", err
	}
	d := driver.New(socket, nil)
	order, err := NewPendingOrder(config, addrs, d.Now(), d.Send, words...)
	if err != nil {
		return "", errors.Join(err, socket.Close())
	}
	order.client.drive(d)
	defer order.client.Close()
	for !order.Done() { // the connection has time limits of its own
		select {
		case <-ctx.Done():
			return "", fmt.Errorf("%w, so the order may or may not have been carried out", ctx.Err())
		case <-time.After(5 * time.Millisecond):
		}
	}
	return order.Result()
}

// PendingOrder is what [Order] waits for. Like a [Client] from [New], it takes the time as an argument and owns no socket.
type PendingOrder struct{ client *Client }

// NewPendingOrder starts to give an order. Feed it with Receive and Advance until it is done.
func NewPendingOrder(config Config, addrs []netip.AddrPort, now time.Time, send core.Send, words ...string) (*PendingOrder, error) {
	switch {
	case len(words) == 0:
		return nil, errors.New("there is no order")
	case len(words) > protocol.MaxOrderWords || len(strings.Join(words, "")) > protocol.MaxOrderBytes:
		return nil, fmt.Errorf("an order has at most %d words and %d bytes", protocol.MaxOrderWords, protocol.MaxOrderBytes)
	case config.Password == "":
		return nil, errors.New("an order needs the admin's password")
	}
	config = Config{Game: config.Game, ServerKey: config.ServerKey, Password: config.Password, Log: config.Log, invited: config.invited}
	c, err := New(config, addrs, now, send)
	if err != nil {
		return nil, err
	}
	c.session.order = words
	return &PendingOrder{c}, nil
}

// Receive takes a packet that arrived at now.
func (o *PendingOrder) Receive(now time.Time, packet []byte) { o.client.Receive(now, packet) }

// Advance does what is due at now, and returns when to call it next.
func (o *PendingOrder) Advance(now time.Time) time.Time { return o.client.Advance(now) }

// Done reports whether the order has been answered, or has failed.
func (o *PendingOrder) Done() bool { return o.client.Status().Phase == core.Closed }

// Result returns how an order that is done has come out.
func (o *PendingOrder) Result() (answer string, err error) {
	c := o.client
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.session.answer == nil {
		return "", c.session.status.Err
	}
	return *c.session.answer, nil
}
