package menu

import (
	"errors"

	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/menu/internal/shelf"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// questionCard is a form under the row of the recording that it is about.
type questionCard struct {
	form.Form
	refusal string // why the last answer did not work; it takes the note's place
}

func (q *questionCard) show(env *screen.Env, f *shelf.File, title, note string, count int, rows func()) {
	const width, rowHeight, noteHeight = 680, 48, 44 // the note has room for two lines, so that no button moves
	ui, style := &env.UI, screen.NoteStyle
	if q.refusal != "" {
		note = q.refusal
		style.Colour = paint.Amber
	}
	area := form.Card(&ui.Canvas, ui.Bounds(), width, rowHeight+noteHeight+float64(count)*form.Pitch, title, paint.Bright)
	row := area.CutTop(rowHeight)
	ui.Frame(row, 5, 1, paint.Edge)
	drawRecording(&ui.Canvas, row.Inset(12, 4), f, false, env.Now)
	noteArea := area.CutTop(noteHeight)
	noteArea = noteArea.Inset(0, (noteHeight-float64(len(style.Wrap(note, width)))*style.LineHeight())/2)
	ui.Paragraph(note, &noteArea, style)
	q.Run(ui, area, env.ByPad, rows)
}

// conclude tells how an answer turned out, and reports whether that settles the question.
func (q *questionCard) conclude(env *screen.Env, success string, err error) (news, bool) {
	switch {
	case err == nil:
		return newsOf(env, success, paint.Green), true
	case errors.Is(err, shelf.ErrGone):
		return newsOf(env, env.Toasts.Report(err), paint.Amber), true
	}
	q.refusal = env.Toasts.Report(err)
	return news{}, false
}

// renaming asks for a recording's new name.
type renaming struct {
	questionCard
	file  *shelf.File
	typed string
}

func newRenaming(f *shelf.File) *renaming {
	r := &renaming{file: f, typed: f.Title()}
	r.Selected = true
	return r
}

func (r *renaming) ask(env *screen.Env, s *shelf.Shelf) (news, bool) {
	note := "The file keeps its folder and its extension."
	success := "Renamed."
	if r.file.Temporary() {
		note = "This round will be removed in time to make room for new ones. Under a name of your own it is kept."
		success = "Renamed. This round will now be kept."
	}
	var rename, cancel bool
	before := r.typed
	r.show(env, r.file, "Rename this recording", note, 3, func() {
		rename = r.Text("New name", &r.typed, "", shelf.MaxName)
		rename = r.Button("Rename") || rename
		cancel = r.Button("Cancel")
	})
	if r.typed != before {
		r.refusal = ""
	}
	switch {
	case cancel || env.Escaped():
		return news{}, true
	case rename:
		r.Focus = 0 // a name that is refused is there to be corrected
		return r.conclude(env, success, s.Rename(r.file, r.typed))
	}
	return news{}, false
}

// deleting asks whether a recording is really to go. The focus starts on the answer that loses nothing.
type deleting struct {
	questionCard
	file *shelf.File
}

func (d *deleting) ask(env *screen.Env, s *shelf.Shelf) (news, bool) {
	var keep, remove bool
	d.show(env, d.file, "Delete this recording?", "The file is removed for good, and does not go to the bin.", 2, func() {
		keep = d.Button("Keep it")
		remove = d.Button("Delete it")
	})
	switch {
	case keep || env.Escaped():
		return news{}, true
	case remove:
		return d.conclude(env, "Deleted the recording.", s.Delete(d.file))
	}
	return news{}, false
}
