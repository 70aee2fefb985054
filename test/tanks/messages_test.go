package tanks_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/internal/recordtest"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/netcode/schema"
)

func TestTeamChatReachesOnlyTheTeamLiveInRecordingsAndInKillcams(t *testing.T) {
	var records []*core.Record
	play(t, field{Half: 20}, nil, func(t *testing.T, m *match) {
		ada, bo, mate := m.enter("mobile", 0, 0), m.enter("mobile", 5, 0), m.enter("mobile", 0, 5)
		fan := m.start(netcode.ClientConfig{Spectate: true}, "lan")
		equal(t, "watching", fan.Client.Watch(ada.seat()), nil)
		m.Run(time.Second)
		recorder := m.rules.Observer
		m.rules.Observer = keeper{recorder, m.rules.room, &records}
		long := strings.Repeat("é", 100)
		for _, line := range []chat{{Text: "good luck"}, {Text: long, ToTeam: true}} {
			_, err := say.Send(ada.Client, line)
			equal(t, "sending", err, nil)
		}
		m.Run(2 * time.Second)

		recorded := m.stop()[0]
		heardIn := func(r *replay.Recording, as schema.Seat) (texts []string) {
			for _, f := range r.Frames(time.Hour, time.Minute, as) {
				texts = append(texts, lines(f.Events)...)
			}
			return texts
		}
		var cut bytes.Buffer
		equal(t, "cutting a killcam", replay.Excerpt(&cut, recorded.Meta, recordtest.Pack(records...), bo.seat(), ada.seat()), nil)
		killcam, err := replay.Read(bytes.NewReader(cut.Bytes()), int64(cut.Len()))
		equal(t, "reading the killcam", err, nil)
		both, public := "good luck"+long, "good luck"
		for who, c := range map[string]struct {
			heard []string
			want  string
		}{
			"the speaker": {lines(ada.events), both}, "a team-mate": {lines(mate.events), both},
			"an enemy": {lines(bo.events), public}, "a spectator with the speaker's view": {lines(fan.events), public},
			"a team-mate's view of the recording": {heardIn(recorded, mate.seat()), both},
			"an enemy's view of the recording":    {heardIn(recorded, bo.seat()), public},
			"an enemy's killcam of the speaker":   {heardIn(killcam, 0), public},
		} {
			equal(t, who, strings.Join(c.heard, ""), c.want)
		}
	})
}

// keeper holds on to the record of each tick, as a game with killcams does.
type keeper struct {
	netcode.Observer
	room    *netcode.Room
	records *[]*core.Record
}

func (k keeper) Ticked() {
	k.Observer.Ticked()
	*k.records = append(*k.records, k.room.Record().Unpack())
}

func TestTextThatIsTooLongIsAnError(t *testing.T) {
	play(t, field{Half: 20}, nil, func(t *testing.T, m *match) {
		ada, room := m.enter("lan", 0, 0), m.rules.room
		_, sendErr := say.Send(ada.Client, chat{Text: strings.Repeat("x", 201)})
		_, submitErr := ada.Client.Request(netcode.Request{Data: strings.Repeat("x", 2177)})
		for want, err := range map[string]error{
			"chat.Text is 201 bytes long, and the limit is 200": sendErr,
			"2177 bytes long, and the limit is 2176":            submitErr,
			"chat.Text is 300 bytes long":                       said.Tell(room, netcode.Event{}, chat{Text: strings.Repeat("x", 300)}),
			"2200 bytes long, and the limit is 2176":            room.Tell(netcode.Event{Data: strings.Repeat("x", 2200)}),
			"257 bytes long, and the limit is 256":              room.Kick(ada.seat(), strings.Repeat("x", 257)),
		} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
		m.Run(time.Second)
		equal(t, "events", len(ada.events), 0)
	})
}

func TestEachLineArrivesOnceAcrossAnOutageAndChatterStarvesNoOtherRequest(t *testing.T) {
	play(t, field{Half: 20}, nil, func(t *testing.T, m *match) {
		ada, bo := m.enter("mobile", 0, 0), m.enter("lan", 5, 0)
		var sent []string
		ada.watch = func(*netcode.View) {
			line := chat{Text: fmt.Sprint(len(sent), strings.Repeat(".", 150))}
			if _, err := say.Send(ada.Client, line); err == nil {
				sent = append(sent, line.Text)
			}
		}
		for range 5 {
			m.Run(time.Second)
			id, err := repair.Send(ada.Client, struct{}{})
			equal(t, "asking for a repair among the chatter", err, nil)
			m.Await("its outcome", time.Second, func() bool {
				return slices.ContainsFunc(ada.View.Tickets, func(k netcode.Ticket) bool { return k.ID == id && k.Settled })
			})
		}
		ada.Link.SetUnplugged(true)
		m.Run(7 * time.Second)
		ada.Link.SetUnplugged(false)
		m.Run(3 * time.Second)
		ada.watch = nil
		m.Run(2 * time.Second)
		within(t, "lines sent", float64(len(sent)), 60, 200)
		if heard := lines(bo.events); !slices.Equal(heard, sent) || ada.View.Stats.Resumes == 0 {
			t.Errorf("%d lines were heard of %d, after %d resumes", len(heard), len(sent), ada.View.Stats.Resumes)
		}
	})
}
