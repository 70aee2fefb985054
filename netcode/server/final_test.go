package server_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
)

func TestPlaceThatWasGivenSurvivesACrashAtOnce(t *testing.T) {
	for _, spectate := range []bool{false, true} {
		t.Run(fmt.Sprint("spectator ", spectate), func(t *testing.T) {
			openLounge(t, netcode.ServerConfig{Checkpoints: t.TempDir(), MaxSpectators: 1}, func(l *lounge) {
				l.knock("10.0.0.1", netcode.ClientConfig{})
				l.SetDisk(80*time.Millisecond, nil)
				p := l.Join(netcode.ClientConfig{Spectate: spectate}, link.Config{})
				l.Await("a welcome", time.Second, func() bool { return p.Client.Status().Phase != netcode.Connecting })
				l.Restart(l.Config())
				l.Run(3 * time.Second)
				if !p.Live() || p.Client.Stats().Resumes != 1 {
					l.t.Errorf("after a crash the status is %+v, want the same place again", p.View.Status)
				}
			})
		})
	}
}
