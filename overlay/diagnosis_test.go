package overlay_test

import (
	"slices"
	"testing"
	"time"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/internal/arenatest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
)

func TestEachKindOfLagIsDiagnosedAloneAndByName(t *testing.T) {
	hitch := []link.Outage{{Start: 7 * time.Second, Length: 500 * time.Millisecond}}
	for name, c := range map[string]struct {
		over      string
		hitches   []link.Outage
		frameRate float64
		want      []string
		words     string
	}{
		"none":              {"lan", nil, 60, nil, "All is well"},
		"slow":              {"rtt=200ms", nil, 60, []string{"a slow link"}, "The link is slow"},
		"jitter":            {"rtt=60ms,jitter=25ms", nil, 60, []string{"jitter"}, "The link is jittery"},
		"loss":              {"rtt=20ms,loss=8%", nil, 60, []string{"packet loss"}, "Packets are being lost"},
		"full":              {"rtt=10ms,rate=24kbit,queue=2s", nil, 60, []string{"a full link", "jitter"}, "The link is full"},
		"narrow, with room": {"narrow", nil, 60, nil, "budget "},
		"server":            {"lan", hitch, 60, []string{"a struggling server"}, "The server is struggling"},
		"client":            {"lan", nil, 12, []string{"a struggling computer"}, "This computer is struggling"},
		"all three of a mobile link": {
			"mobile", nil, 60, []string{"packet loss", "jitter", "a slow link"}, "Packets are being lost",
		},
	} {
		t.Run(name, func(t *testing.T) {
			atDesk(t, arenatest.Setup{Server: netcode.ServerConfig{Hitches: c.hitches}}, c.over, func(d *desk) {
				d.me.FrameRate = c.frameRate
				d.Run(5 * time.Second)
				if got := overlay.Problems(game.New(), d.history); !slices.Equal(got, c.want) {
					d.t.Errorf("got the problems %q, want %q", got, c.want)
				}
				d.shows(c.words)
			})
		})
	}
}

func TestDiagnosisOfAClientThatCannotJoin(t *testing.T) {
	arenatest.Play(t, arenatest.Field(), func(t *testing.T, a *arenatest.Arena) {
		p := a.Join(netcode.ClientConfig{Game: game.New()}, link.Config{Loss: 1})
		var history overlay.History
		p.OnFrame = func(*netcode.View) { history = history.Add(p.Client.Capture()) }
		for range 4 {
			a.Run(4 * time.Second)
			got := overlay.Problems(game.New(), history)
			if want := []string{"no connection"}; !slices.Equal(got, want) {
				t.Errorf("a client that is %v has the problems %q, want %q", p.View.Status.Phase, got, want)
			}
			if dot := overlay.Dot(game.New(), history); dot != paint.Red {
				t.Errorf("a client that is %v has a dot of the colour %x, want red", p.View.Status.Phase, dot)
			}
		}
	})
}

func TestALinkThatWasNotMeasuredIsNotGreen(t *testing.T) {
	serversRecording := &netcode.Frame{View: netcode.View{Status: netcode.Status{Phase: netcode.Live}}}
	for _, h := range []overlay.History{nil, {serversRecording}} {
		if dot := overlay.Dot(game.New(), h); dot != paint.Muted {
			t.Errorf("%d frames without figures have a dot of the colour %x, want grey", len(h), dot)
		}
	}
}
