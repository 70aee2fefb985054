package dispute

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/hindsight/hindsight/netcode/client"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/job"
	"github.com/hindsight/hindsight/netcode/schema"
)

const (
	// noticeLife is how long a list holds without being repeated. A server that has restarted has none to send.
	noticeLife = 6 * noticeEvery
	// A screen that the server still asks for so long after it left was lost with its connection, and is sent again.
	resendAfter = noticeEvery + 2*time.Second
	maxSends    = 3
)

// Client is one connection's side of its room's disputes. It belongs to the frame loop.
type Client struct {
	config Config
	client *client.Client

	notice    notice
	noticedAt time.Duration
	// held has frames from around each mark. A player who could not see the other in it is asked only once nothing is secret.
	held map[uint64][]*core.Frame
	// beforePause has the frames that a mark during the present pause would be about.
	beforePause []*core.Frame
	answers     map[ask]*answer
	consent     bool     // as of the last update
	marks       []uint64 // the requests that have no outcome yet
}

// answer is what a client has done about an ask.
type answer struct {
	screen   *job.Job[[]byte]
	withheld bool // the server has been told that none is coming for now
	sends    int
	leftAt   time.Duration // when it was last still leaving
}

// NewClient returns the disputes of a connection.
func NewClient(config Config, player *client.Client) *Client {
	return &Client{config: config, client: player, held: map[uint64][]*core.Frame{}, answers: map[ask]*answer{}}
}

// Mark disputes what has just happened, given the newest frame. [Client.Update] returns the outcome.
func (c *Client) Mark(f *core.Frame) error {
	if f.Status.Spectator {
		return errors.New("only a player can dispute a moment")
	}
	id, err := c.client.Request(markOf(schema.Tick(f.Predicted)))
	if err == nil {
		c.marks = append(c.marks, id)
	}
	return err
}

// Entries returns the room's disputes, oldest first. The caller must not change them.
func (c *Client) Entries() []Entry { return c.notice.entries }

// InBreak reports whether a round is over and the next has not begun. It is known only while there are disputes.
func (c *Client) InBreak() bool { return c.notice.inBreak }

// Wanted reports whether the server asks for a screen of this client's.
func (c *Client) Wanted() bool { return len(c.notice.asks) > 0 }

// Update follows the match. Call it for each new frame, with the frames of the last 10 s or more, oldest first. No screen leaves
// unless consent is set. It returns the outcome of each mark that has got one: a refusal, or "".
func (c *Client) Update(history []*core.Frame, consent bool) (outcomes []string) {
	if len(history) == 0 {
		return nil
	}
	f := history[len(history)-1]
	c.consent = consent
	pausedAt := c.notice.pausedAt
	c.takeNotice(f.At)
	if c.notice.pausedAt != 0 && c.notice.pausedAt != pausedAt && !f.Status.Spectator {
		c.beforePause = c.framesAbout(history, c.notice.pausedAt)
	}
	for _, a := range c.notice.asks {
		c.answer(a, history)
	}
	c.hold(history)
	if c.notice.pausedAt == 0 {
		c.beforePause = nil
	}
	for _, t := range f.Tickets {
		if i := slices.Index(c.marks, t.ID); i >= 0 && t.Settled {
			c.marks = slices.Delete(c.marks, i, i+1)
			outcomes = append(outcomes, t.Refusal)
		}
	}
	return outcomes
}

func (c *Client) takeNotice(now time.Duration) {
	var n notice
	p, size := c.client.Collect(transferNotice)
	arrived := size > 0 && len(p.Data) == size && decode(p.Data, n.code) == nil
	if !arrived && now-c.noticedAt < noticeLife {
		return
	}
	if !arrived {
		n = notice{}
	}
	c.notice = n
	c.noticedAt = now
	maps.DeleteFunc(c.answers, func(a ask, _ *answer) bool { return !slices.Contains(n.asks, a) })
}

// hold keeps the frames that each dispute could be about, for as long as the server may yet ask for them.
func (c *Client) hold(history []*core.Frame) {
	f := history[len(history)-1]
	maps.DeleteFunc(c.held, func(id uint64, _ []*core.Frame) bool {
		return !slices.ContainsFunc(c.notice.entries, func(e Entry) bool { return e.ID == id && !e.Ready })
	})
	for _, e := range c.notice.entries {
		to := e.tick + c.config.ticks(aftermath)
		_, held := c.held[e.ID]
		if !held && !e.Ready && !f.Status.Spectator && f.Predicted >= float64(to) && len(c.held) < maxPerRoom {
			c.held[e.ID] = thin(longest(c.framesAbout(history, e.tick), c.framesAbout(c.beforePause, e.tick)), frameSpacings[1])
		}
	}
}

// framesAbout returns the frames that a mark on a tick could be about.
func (c *Client) framesAbout(frames []*core.Frame, marked schema.Tick) []*core.Frame {
	return between(frames, marked-c.config.ticks(lookBack+lead), marked+c.config.ticks(aftermath))
}

// answer takes an ask one step further.
func (c *Client) answer(a ask, history []*core.Frame) {
	now := history[len(history)-1].At
	state := c.answers[a]
	if state == nil {
		// The screen is made whatever the player has said, since they may yet agree, and the frames will soon be gone.
		frames := longest(between(history, a.from, a.to), between(c.held[a.id], a.from, a.to), between(c.beforePause, a.from, a.to))
		c.answers[a] = &answer{screen: job.Start(func() ([]byte, error) { return makeScreen(frames, a, &c.config) })}
		return
	}
	if c.client.Uploading(uploadScreen) {
		state.leftAt = now
		return
	}
	if !state.screen.Finished() {
		return
	}
	upload := core.Transfer{Kind: uploadScreen, Tag: a.id, Data: []byte{byte(a.seat)}}
	screen, err := state.screen.Wait()
	if !c.consent || err != nil {
		state.withheld = state.withheld || c.client.Upload(upload) == nil
		return
	}
	if state.sends == 0 || state.sends < maxSends && now-state.leftAt > resendAfter {
		upload.Data = append(upload.Data, screen...)
		if c.client.Upload(upload) == nil {
			state.sends++
			state.leftAt = now
		}
	}
}

// isSending reports whether a screen of this client's for a dispute has yet to reach the server.
func (c *Client) isSending(id uint64) bool {
	for a, state := range c.answers {
		failed := state.screen.Err() != nil
		if a.id == id && c.consent && !failed {
			return true
		}
	}
	return false
}

// longest returns the first of some runs of frames that spans the most time.
func longest(runs ...[]*core.Frame) []*core.Frame {
	return slices.MaxFunc(runs, func(a, b []*core.Frame) int { return cmp.Compare(span(a), span(b)) })
}

// span returns the time from the first of some frames to the last.
func span(frames []*core.Frame) time.Duration {
	if len(frames) == 0 {
		return 0
	}
	return frames[len(frames)-1].At - frames[0].At
}
