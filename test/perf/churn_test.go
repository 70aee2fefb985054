package perf

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
)

var churn = flag.Duration("churn", 0, "have TestChurn report on memory over this much joining and leaving")

// TestChurn is a measurement, and a test only because a benchmark cannot run in virtual time. The heap that it reports
// holds the clients too, whose number never changes.
func TestChurn(t *testing.T) {
	if *churn == 0 {
		t.Skip("give -churn a duration")
	}
	synctest.Test(t, func(t *testing.T) {
		const players, loners, readings = 20, 2, 10
		o, closed := match.Defaults(), 0
		o.Record = t.TempDir()
		config := netcode.ServerConfig{MaxRooms: 8}
		nettest.OnClose(&config, func(_ *netcode.Room, fault error) {
			closed++
			if fault != nil {
				t.Error(fault)
			}
		})
		config, err := match.Host(config, o)
		if err != nil {
			t.Fatal(err)
		}
		world, dice := nettest.New(t, 1, config), rand.New(rand.NewPCG(1, 1))
		var visitors []*visitor
		for i := range players {
			c := netcode.ClientConfig{Thin: true, Room: fmt.Sprint("hall ", i%2)}
			if i < loners {
				c.Room = fmt.Sprint("alone ", i) // which closes whenever they stay away
			}
			v := &visitor{Player: world.Join(c, link.Config{}), dice: dice}
			v.arrive()
			visitors = append(visitors, v)
		}
		start := time.Now()
		for reading := range time.Duration(readings) {
			visits := 0
			for time.Since(start) < *churn*(reading+1)/readings {
				world.Run(time.Second)
				for _, v := range visitors {
					v.act()
				}
			}
			for _, v := range visitors {
				visits += v.visits
			}
			t.Logf("%v: %.1f MB live, %d goroutines, %d connections; so far %d visits, %d rooms closed",
				time.Since(start), liveMB(), runtime.NumGoroutine(), world.Server.Connections(), visits, closed)
		}
		world.Server.Close(time.Now())
		time.Sleep(time.Minute) // for the recordings to finish
	})
}

// visitor plays for a while, quits or crashes, and comes back as someone new.
type visitor struct {
	*nettest.Player
	dice   *rand.Rand
	due    time.Time
	gone   bool
	visits int
}

func (v *visitor) arrive() {
	v.Pilot, v.gone, v.due = match.Pilot(v.dice.Uint64()), false, v.after(40)
}

func (v *visitor) after(mostSeconds int) time.Time {
	return time.Now().Add(time.Duration(1+v.dice.IntN(mostSeconds)) * time.Second)
}

func (v *visitor) act() {
	switch {
	case time.Now().Before(v.due):
	case v.gone:
		v.Relaunch()
		v.arrive()
	default:
		if v.Live() {
			v.visits++
		}
		if v.dice.IntN(4) > 0 {
			v.Quit()
		}
		v.Crash()
		v.gone, v.due = true, v.after(8)
	}
}

func liveMB() float64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.GC() // empties the pools
	runtime.ReadMemStats(&m)
	return float64(m.HeapAlloc) / 1e6
}
