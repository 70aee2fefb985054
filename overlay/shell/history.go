package shell

import (
	"time"

	"github.com/hindsight/hindsight/internal/tab"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/viewer"
)

// secondBack is how soon Back must come again, to leave a match. A thumb at a phone's edge, or on a mouse's side, gives one by accident.
const secondBack = 4 * time.Second

// followHistory shows the screen that a page's Back or Forward has gone to.
func (w *Window) followHistory() {
	env := &w.env
	if env.Page == nil || w.screen == nil || !env.Page.TakeMove() {
		return
	}
	_, playing := w.screen.(screen.Match)
	switch {
	case playing && env.Page.Entry().Screen == tab.MatchScreen:
	case playing && env.Now.Sub(w.wentBack) > secondBack:
		w.wentBack = env.Now
		env.Page.Forward()
		env.Toasts.Tell("Go back once more to leave the match.", nil)
	default:
		w.screen.Close() // first, or a match that is being left would be taken for one to come back to
		w.screen = w.navigator.Arrive()
		w.noteScreen()
	}
}

// noteScreen tells a page that another screen is on show. Those that have a link give it themselves.
func (w *Window) noteScreen() {
	p := w.env.Page
	if p == nil {
		return
	}
	if _, playing := w.screen.(screen.Match); playing {
		_, link := p.Here()
		p.Visit(tab.MatchScreen, link)
	}
	if _, watching := w.screen.(*viewer.Viewer); !watching {
		p.Watched = nil
	}
}
