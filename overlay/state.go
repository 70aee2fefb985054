package overlay

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/widget"
)

// pickBody lets a click on a body in a frozen picture show its fields, and marks the body whose fields are on show.
func (o *Overlay) pickBody(ui *widget.UI, camera paint.Camera, f *core.Frame) {
	const reach = 1.2 // of the world's units
	clicked := ui.Input.Pressed && ui.Hovered(camera.Area)
	if o.Frozen() { // only then is the click used up: otherwise the game may want it too
		ui.Clicked(camera.Area)
	}
	nearest := reach * camera.Zoom
	for i := range f.Items {
		it := &f.Items[i]
		if o.config.Game.Schema.Kinds[it.Kind].Role == schema.Abstract || o.hidden(f, it.ID) {
			continue
		}
		at := camera.ToCanvas(it.At().X, it.At().Y)
		_, distance := at.Toward(ui.Input.Mouse)
		if clicked && distance < nearest {
			nearest = distance
			o.selected = it.ID
			o.tab = stateTab
			o.sideFolded = false
		}
		if it.ID == o.selected && o.tab == stateTab && camera.Area.Holds(at) {
			ui.Box(at, 2*camera.Zoom, 2*camera.Zoom, 0, 4, 1, paint.Bright.Fade(0.7))
		}
	}
}

// statePanel sets an entity's predicted and authoritative fields side by side.
func (o *Overlay) statePanel(ui *widget.UI, r *paint.Rect, f *core.Frame) {
	var visible []schema.Entity
	if f.Truth != nil {
		visible = slices.DeleteFunc(slices.Clone(f.Truth.Entities), func(e schema.Entity) bool { return o.hidden(f, e.ID) })
	}
	if len(visible) == 0 {
		heading(ui, r, "No snapshot yet")
		return
	}
	r.CutTop(4)
	entity := o.entityChooser(ui, r.CutTop(controlHeight), f, visible)
	r.CutTop(6)
	o.fieldTable(ui, r, f, entity)
	r.CutTop(8)
	const note = "The first two columns are the same tick: as first predicted, and as the server had it. " +
		"Rows that differ are shaded. The third is the newest prediction. " +
		"Point at a row for its meaning. In a freeze, click a body to read its fields."
	ui.Paragraph(note, r, tinyText)
}

// entityChooser is a row that steps through the visible entities. It returns the selected one or, if that is not
// among them, the player's avatar or the first.
func (o *Overlay) entityChooser(ui *widget.UI, row paint.Rect, f *core.Frame, visible []schema.Entity) *schema.Entity {
	s := o.config.Game.Schema
	indexOf := func(id schema.ID) int {
		return slices.IndexFunc(visible, func(e schema.Entity) bool { return e.ID == id })
	}
	i := indexOf(o.selected)
	if avatar := s.Avatar(f.Truth, f.Status.Seat); i < 0 && avatar != nil {
		i = indexOf(avatar.ID)
	}
	i = max(i, 0)
	if chevron(ui, row.CutLeft(28), -1, 0, "The entity before") {
		o.selected = visible[(i+len(visible)-1)%len(visible)].ID
	}
	if chevron(ui, row.CutRight(28), 1, 0, "The next entity") {
		o.selected = visible[(i+1)%len(visible)].ID
	}
	entity := &visible[i]
	title := fmt.Sprintf("%s %d", s.Kinds[entity.Kind].Name, entity.ID)
	if entity.Owner != 0 {
		title += ", " + seatName(f, entity.Owner)
	}
	ui.TextIn(title, row.Inset(4, 0), paint.Strong(13, paint.Bright).Aligned(paint.Middle))
	return entity
}

// fieldTable has a row for each field of an entity: as first predicted, as the server had it, and as now predicted.
func (o *Overlay) fieldTable(ui *widget.UI, r *paint.Rect, f *core.Frame, authoritative *schema.Entity) {
	ticks := [3]string{"–", "–", "–"}
	var entities [3]*schema.Entity
	for column, state := range [3]*schema.State{f.Guess.Unpack(), f.Truth, f.Head.Unpack()} {
		if state == nil {
			continue
		}
		ticks[column] = fmt.Sprint(state.Tick)
		if e := state.Find(authoritative.ID); authoritative.Same(e) {
			entities[column] = e
		}
	}
	tableRow(ui, r.CutTop(19), "", paint.Strong(12, 0), [3]string{"predicted", "server", "now"})
	tableRow(ui, r.CutTop(19), "tick", smallText, ticks)

	predicted := entities[0]
	kind := &o.config.Game.Schema.Kinds[authoritative.Kind]
	for j := range kind.Fields {
		field := &kind.Fields[j]
		var cells [3]string
		for column, e := range entities {
			cells[column] = fieldText(field, e, j, f.Status.Seat)
		}
		row := r.CutTop(19)
		tableRow(ui, row, field.Name, smallText, cells)
		if note := o.config.FieldNotes[field.Name]; note != "" {
			ui.Tip(row, note)
		}
		if predicted != nil && predicted.Fields[j] != authoritative.Fields[j] {
			ui.Fill(row.Inset(-4, 1), 3, paint.Red.Fade(0.2))
		}
	}
}

func tableRow(ui *widget.UI, row paint.Rect, name string, style paint.Style, cells [3]string) {
	ui.TextIn(name, row.CutLeft(72), noteText)
	for column, colour := range [3]paint.Colour{predictedColour, authoritativeColour, paint.Muted} {
		style.Colour = colour
		ui.TextIn(cells[column], row.Column(column, 3, 2), style.Aligned(paint.Right))
	}
}

func fieldText(f *schema.Field, e *schema.Entity, j int, reader schema.Seat) string {
	switch {
	case e == nil:
		return "–"
	case f.OwnerOnly && e.Owner != reader:
		return "hidden"
	case f.Unit() == 1:
		return strconv.Itoa(int(e.Fields[j]))
	}
	return strconv.FormatFloat(float64(e.Fields[j])*f.Unit(), 'f', 3, 64)
}
