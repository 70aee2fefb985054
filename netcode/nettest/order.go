package nettest

import (
	"net/netip"
	"time"

	"github.com/hindsight/hindsight/netcode/client"
)

// Order gives the server an order from this machine, with the admin's password, and lets time pass until that is answered.
// The machine must be one from [World.Plug].
func (p *Port) Order(password string, words ...string) (answer string, err error) {
	w := p.world
	w.t.Helper()
	config := client.Config{Game: w.config.Game, Password: password}
	order, err := client.NewPendingOrder(config, []netip.AddrPort{serverAddr}, time.Now(), p.send, words...)
	if err != nil {
		return "", err
	}
	p.receive = order.Receive
	p.step = func(now time.Time) { order.Advance(now) }
	w.Await("an order to be answered", time.Minute, order.Done)
	return order.Result()
}
