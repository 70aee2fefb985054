package menu

import (
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/menu/internal/shelf"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// replayList lists the recordings in the data folder, newest first.
type replayList struct {
	page
	shelf    shelf.Shelf
	list     form.List
	question question // nil unless one has taken the list's place
	news     news
}

// news says what has just happened, in the place of the folder's path. A toast would lie across the card's text.
type news struct {
	text   string
	colour paint.Colour
	until  time.Time
}

func newsOf(env *screen.Env, text string, colour paint.Colour) news {
	return news{text, colour, env.Now.Add(5 * time.Second)}
}

// question is a card that asks about one recording.
type question interface {
	// ask shows the card for a frame, and reports whether the question is settled, and with what news.
	ask(env *screen.Env, s *shelf.Shelf) (news, bool)
}

// The columns of a recording's row.
const (
	watchColumn = iota
	renameColumn
	keepColumn
	deleteColumn
)

// The columns of the footer.
const (
	folderColumn = iota
	backColumn
)

// Replays returns the list of recordings, which it reads in the background.
func (m *Menus) Replays() screen.Screen {
	if m.env.Page != nil {
		return m.roundsPage(weblink.Link{})
	}
	return &replayList{page: m.page(), shelf: shelf.Shelf{Dir: m.env.Store().Dir, Game: m.env.Game.Server.Game, Judge: m.env.Game.Server.Outcome}}
}

func (l *replayList) Close() { l.shelf.Stop() }

func (l *replayList) Update(env *screen.Env) screen.Screen {
	l.begin(env)
	if l.question != nil {
		l.shelf.Poll(l.list.Shown())
		if news, settled := l.question.ask(env, &l.shelf); settled {
			l.question = nil
			l.news = news
			l.list.Select(min(l.list.Row(), max(len(l.shelf.Files)-1, 0)))
		}
		return l
	}
	cell, chosen := l.show(env)
	if !chosen {
		cell, chosen = l.shortcut(env)
	}
	onFile := cell.Row < len(l.shelf.Files)
	switch {
	case env.Escaped() || chosen && !onFile && cell.Column == backColumn:
		return env.Go.Menu()
	case !chosen:
		listed := l.shelf.Listed
		l.shelf.Poll(l.list.Shown())
		if l.shelf.Listed != listed {
			l.list.Select(0)
		}
	case !onFile && cell.Column == folderColumn:
		l.openFolder(env)
	case cell.Column == watchColumn:
		return l.watch(env, l.shelf.Files[cell.Row])
	case cell.Column == renameColumn:
		l.question = newRenaming(l.shelf.Files[cell.Row])
	case cell.Column == keepColumn:
		l.keep(env, l.shelf.Files[cell.Row])
	case cell.Column == deleteColumn:
		l.question = &deleting{file: l.shelf.Files[cell.Row]}
	}
	return l
}

// show draws the card, and returns the cell that was chosen on it.
func (l *replayList) show(env *screen.Env) (form.Cell, bool) {
	const widest, narrow, gap, hintHeight = 1040, 620, 12, 30
	ui, files, style := &env.UI, l.shelf.Files, screen.NoteStyle
	room := form.CardRoom(ui.Bounds())
	note := l.note()
	width := min(room.X, widest)
	if len(files) == 0 {
		width = narrow
	}
	around := float64(len(style.Wrap(note, width))+1)*style.LineHeight() + gap + form.FooterHeight + hintHeight
	rows := min(float64(len(files)), math.Floor((room.Y-around)/form.ItemPitch))
	area := form.Card(&ui.Canvas, ui.Bounds(), width, around+rows*form.ItemPitch, "Replays", paint.Bright)
	ui.Paragraph(note, &area, style)
	line := area.CutTop(style.LineHeight())
	if env.Now.Before(l.news.until) {
		ui.TextIn(l.news.text, line, paint.Strong(style.Size, l.news.colour))
	} else {
		ui.TextIn(style.Tail(l.shelf.Dir, width), line, paint.Plain(style.Size, paint.Faint))
	}
	area.CutTop(gap)
	l.drawHints(env, area.CutBottom(hintHeight))
	return l.list.Run(ui, area, form.Items{
		Count:   len(files),
		Draw:    func(i int, area paint.Rect, lit bool) { drawRecording(&ui.Canvas, area, files[i], lit, env.Now) },
		Actions: []string{renameColumn - 1: "Rename", keepColumn - 1: "Keep", deleteColumn - 1: "Delete"},
		Footer:  []string{folderColumn: "Open the folder", backColumn: "Back"},
	})
}

func (l *replayList) note() string {
	const drop = " You can also drop a recording on this window."
	switch {
	case !l.shelf.Listed:
		return "Reading…"
	case l.shelf.Err != nil:
		return "The folder cannot be read: " + l.shelf.Err.Error() + "."
	case len(l.shelf.Files) == 0:
		return "Nothing here yet. Rounds that you play alone or host are recorded, and clips that you save come here too." + drop
	}
	return "A temporary round is removed in time to make room for new ones, unless you keep or rename it." + drop
}

// shortcut returns the cell that a key or a button of the gamepad stands for, if one was pressed.
func (l *replayList) shortcut(env *screen.Env) (form.Cell, bool) {
	ui := &env.UI
	row := l.list.Row()
	footer := len(l.shelf.Files)
	switch {
	case ui.Key(ebiten.KeyO) || env.Pad.Pressed(controls.PadBack):
		return form.Cell{Row: footer, Column: folderColumn}, true
	case ui.Key(ebiten.KeyF2, ebiten.KeyR) || env.Pad.Pressed(controls.PadX):
		return form.Cell{Row: row, Column: renameColumn}, row < footer
	case ui.Key(ebiten.KeyK) || env.Pad.Pressed(controls.PadRB):
		return form.Cell{Row: row, Column: keepColumn}, row < footer
	case ui.Key(ebiten.KeyDelete, ebiten.KeyBackspace) || env.Pad.Pressed(controls.PadY):
		return form.Cell{Row: row, Column: deleteColumn}, row < footer
	}
	return form.Cell{}, false
}

// drawHints names the shortcuts, for whichever device is in use, along the bottom of an area.
func (l *replayList) drawHints(env *screen.Env, area paint.Rect) {
	type hint struct{ key, button, does string }
	hints := []hint{{controls.Label(ebiten.KeyO), "Back", "open the folder"}, {"Esc", "B", "leave"}}
	if len(l.shelf.Files) > 0 {
		hints = append([]hint{
			{"Enter", "A", "watch"},
			{"F2 or " + controls.Label(ebiten.KeyR), "X", "rename"},
			{controls.Label(ebiten.KeyK), "RB", "keep"},
			{"Del", "Y", "delete"},
		}, hints...)
	}
	at := area.At(0, 1).Add(0, -9)
	for _, h := range hints {
		if env.ByPad {
			h.key = h.button
		}
		at.X += form.KeyCap(&env.UI.Canvas, h.key, at, paint.Left) + 6
		at.X += env.UI.Text(h.does, at, paint.Plain(13, paint.Muted)) + 20
	}
}

func (l *replayList) watch(env *screen.Env, f *shelf.File) screen.Screen {
	viewer, err := env.Go.Watch(screen.Recordings{Paths: []string{l.shelf.Path(f)}})
	if err != nil {
		return env.Go.Failed(screen.Failure{What: "That recording cannot be played", Err: err})
	}
	return viewer
}

func (l *replayList) keep(env *screen.Env, f *shelf.File) {
	renamed, err := l.shelf.Keep(f)
	switch {
	case err != nil:
		l.news = newsOf(env, env.Toasts.Report(err), paint.Amber)
	case renamed:
		l.news = newsOf(env, "This round will now be kept.", paint.Green)
	default:
		l.news = newsOf(env, "That recording is not temporary: it stays until you delete it.", paint.Bright)
	}
}

func (l *replayList) openFolder(env *screen.Env) {
	dir, toasts := l.shelf.Dir, env.Toasts
	l.news = newsOf(env, "The folder is "+dir, paint.Bright)
	// The window waits for its background jobs when it closes, and must not wait for a file manager.
	go func() { toasts.Tell("", shelf.Reveal(dir)) }()
}
