package server_test

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hindsight/hindsight/internal/walktest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/netcode/nettest"
	"github.com/hindsight/hindsight/netcode/schema"
)

func TestSnapshotSizeTellsWhichStatesAreSentWhole(t *testing.T) {
	const headerSlack = 100 // bytes between the fullest header and the emptiest
	for size, wantWhole := range map[int]bool{netcode.MaxSnapshotSize: true, netcode.MaxSnapshotSize + headerSlack: false} {
		synctest.Test(t, func(t *testing.T) {
			config := walktest.Server()
			config.NewRules = func(room *netcode.Room) netcode.Rules {
				state := room.State()
				for config.Game.SnapshotSize(state) <= size {
					state.Put(schema.Entity{ID: schema.ID(len(state.Entities) + 1)})
				}
				state.Remove(schema.ID(len(state.Entities)))
				return netcode.BaseRules{}
			}
			w := nettest.New(t, 1, config)
			p := walktest.Knock(w, netcode.ClientConfig{})
			w.Run(time.Second)
			if whole := p.View.Stats.Deferred == 0; !p.Live() || whole != wantWhole {
				t.Errorf("a state of %d bytes gave %+v with %d deferred", size, p.View.Status, p.View.Stats.Deferred)
			}
		})
	}
}

func TestShortestGracePeriodIsEnoughToResumeIn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := walktest.Server()
		config.Grace = 2999 * time.Millisecond
		if config.Validate() == nil {
			t.Errorf("a grace period of %v is accepted", config.Grace)
		}
		config.Grace = 3 * time.Second
		w := nettest.New(t, 1, config)
		p := w.Join(netcode.ClientConfig{}, link.Config{RTT: 300 * time.Millisecond})
		w.Run(2 * time.Second)
		p.ChangeAddress()
		w.Await("a resume", 4*time.Second, func() bool { return p.Live() && p.View.Stats.Resumes == 1 })
	})
}

func TestSeatCountsAgainstTheHostThatTookItWhereverItResumes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := walktest.Server()
		config.MaxPerHost = 2
		config.MaxRooms = 3
		config.Linger = time.Second
		w := nettest.New(t, 1, config)
		router := w.Plug(link.Config{})
		behind := func(room string) *nettest.Player {
			p := w.Join(netcode.ClientConfig{Room: room}, link.Config{})
			p.ShareAddress(router)
			w.Await("an answer", time.Second, func() bool { return p.Live() || p.View.Status.Phase == netcode.Closed })
			return p
		}
		first, second := behind("a"), behind("b")
		first.ChangeAddress()
		w.Await("a resume", 3*time.Second, func() bool { return first.Live() && first.View.Stats.Resumes == 1 })
		err := behind("c").View.Status.Err
		if !errors.Is(err, netcode.ErrHostFull) || !second.Live() || !walktest.Knock(w, netcode.ClientConfig{}).Live() {
			t.Errorf("a third from the same host got %v, and nobody else may be affected", err)
		}
		second.Quit()
		w.Run(2 * time.Second)
		if !behind("c").Live() {
			t.Error("a seat that was given up still counts")
		}
	})
}
