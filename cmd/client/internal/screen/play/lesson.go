package play

import (
	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/cmd/client/internal/tutorial"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/play"
	"github.com/hindsight/hindsight/overlay/screen"
)

// This file ties the tutorial to the screen of a match.

// startLesson starts it, if that is what the venue is. Whoever has seen it begin is no longer a newcomer.
func (p *Screen) startLesson(env *screen.Env, s *screen.Session) {
	if _, wanted := s.Venue.Match.(tutorial.Match); !wanted {
		return
	}
	p.lesson = tutorial.New(s.Client, s.Link)
	p.arena.Practice = true
	if prefs.Of(env.Settings).Newcomer {
		prefs.Change(env, func(own *prefs.Prefs) { own.Newcomer = false })
	}
}

// followLesson gives a frame to the lesson, if there is one.
func (p *Screen) followLesson(f *netcode.Frame) {
	if p.lesson != nil {
		p.lesson.Follow(tutorial.Moment{Frame: f, Scene: &p.live, OverlayOpen: p.Overlay.Open})
	}
}

// showLessonCard takes the room for the lesson's card from an area, if there is a lesson.
func (p *Screen) showLessonCard(env *screen.Env, area *paint.Rect) {
	if p.lesson != nil && p.lesson.Card(env, area, p.Attending()) {
		p.leaveLesson(env)
	}
}

// leaveLesson goes on to the match against bots that the menu has.
func (p *Screen) leaveLesson(env *screen.Env) {
	p.LeaveFor(func() screen.Screen { return env.Go.Join(screen.Venue{Match: prefs.Of(env.Settings).Solo}) })
}

func (p *Screen) lessonEntries(env *screen.Env) []play.Entry {
	return []play.Entry{{Label: "Skip the lesson", Do: func() { p.leaveLesson(env) }}}
}
