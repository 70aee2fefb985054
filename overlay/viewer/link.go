package viewer

import (
	"fmt"
	"slices"

	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/overlay/screen"
)

// linkable reports whether the round has a link: it names the page that shares it, or was fetched from one.
func (v *Inspector) linkable() bool { return v.info.Page != "" || v.recording.Start.Round != "" }

// copyLink copies the link to the chosen shot, or else to the moment on show.
func (v *Inspector) copyLink(env *screen.Env) {
	link := weblink.Link{Round: v.info.RoundID, At: v.transport.at}
	shot := v.list.shot()
	if shot != nil && shot.Verdict != nil && shot.Verdict.ID != 0 && v.transport.at == v.list.at {
		link = weblink.Link{Round: v.info.RoundID, Shot: shot.Verdict.ID}
	}
	page := v.info.Page
	if env.Page != nil && v.recording.Start.Round != "" { // the round came from this page's server, whatever its name here
		page = env.Page.Address()
		env.Page.Show(link)
	}
	env.CopyLink(link.On(page))
}

// seekShot goes to the shot that a link has named, once the shots are known.
func (v *Inspector) seekShot(toasts *screen.Toasts) {
	id := v.recording.Start.Shot
	if id == 0 || toasts == nil {
		return
	}
	v.recording.Start.Shot = 0
	i := slices.IndexFunc(v.list.shots, func(s replay.Shot) bool { return s.Verdict != nil && s.Verdict.ID == id })
	if i >= 0 {
		v.choose(i)
	} else {
		toasts.Tell("", fmt.Errorf("this round has no shot %d", id))
	}
}
