package viewer

import (
	"fmt"
	"slices"

	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/overlay/screen"
)

// linkable reports whether the round has a link: it names the page that shares it, or was fetched from one.
func (p *playback) linkable() bool { return p.info.Page != "" || p.recording.Start.Round != "" }

// copyLink copies the link to the chosen shot, or else to the moment on show.
func (p *playback) copyLink(env *screen.Env) {
	link := weblink.Link{Round: p.info.RoundID, At: p.transport.at}
	shot := p.list.shot()
	if shot != nil && shot.Verdict != nil && shot.Verdict.ID != 0 && p.transport.at == p.list.at {
		link = weblink.Link{Round: p.info.RoundID, Shot: shot.Verdict.ID}
	}
	page := p.info.Page
	if env.Page != nil && p.recording.Start.Round != "" { // the round came from this page's server, whatever its name here
		page = env.Page.Address()
		env.Page.Show(link)
	}
	env.CopyLink(link.On(page))
}

// seekShot goes to the shot that a link has named, once the shots are known.
func (p *playback) seekShot(toasts *screen.Toasts) {
	id := p.recording.Start.Shot
	if id == 0 {
		return
	}
	p.recording.Start.Shot = 0
	i := slices.IndexFunc(p.list.shots, func(s replay.Shot) bool { return s.Verdict != nil && s.Verdict.ID == id })
	if i >= 0 {
		p.choose(i)
	} else {
		toasts.Tell("", fmt.Errorf("this round has no shot %d", id))
	}
}
