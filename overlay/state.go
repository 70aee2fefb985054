package overlay

import (
	"fmt"
	"math"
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
	nearest := max(reach*camera.Zoom, 2*markRadius)
	for i := range f.Items {
		it := &f.Items[i]
		if o.config.Game.Schema.Kinds[it.Kind].Role == schema.Abstract || o.config.hidden(f, it.ID) {
			continue
		}
		at := camera.ToCanvas(it.At().X, it.At().Y)
		_, distance := at.Toward(ui.Input.Mouse)
		if clicked && distance < nearest {
			nearest = distance
			o.ShowFields(it.ID)
		}
		if it.ID == o.state.selected && o.tab == stateTab && camera.Area.Holds(at) {
			ui.Box(at, 2*camera.Zoom, 2*camera.Zoom, 0, 4, 1, paint.Bright.Fade(0.7))
		}
	}
}

// statePanel sets an entity's predicted and authoritative fields side by side.
type statePanel struct {
	config   *Config
	selected schema.ID // zero is the player's avatar
	scroll   *float64  // how far the panel is scrolled
}

func (p *statePanel) show(ui *widget.UI, r *paint.Rect, f *core.Frame) {
	var visible []schema.Entity
	if f.Truth != nil {
		visible = slices.DeleteFunc(slices.Clone(f.Truth.Entities), func(e schema.Entity) bool { return p.config.hidden(f, e.ID) })
	}
	if len(visible) == 0 {
		heading(ui, r, "No snapshot yet")
		return
	}
	r.CutTop(4)
	entity := p.entityChooser(ui, r.CutTop(controlHeight), f, visible)
	r.CutTop(6)
	p.fieldTable(ui, r, f, entity)
	r.CutTop(8)
	const note = "The first two columns are the same tick: as first predicted, and as the server had it. " +
		"Rows that differ are shaded. The third is the newest prediction. " +
		"Point at a row for its meaning. In a freeze, click a body to read its fields."
	ui.Paragraph(note, r, tinyText)
	p.inputRows(ui, r, f)
	p.entityList(ui, r, f, visible, entity.ID)
}

// inputRows lists each seat's input, if the inputs are known.
func (p *statePanel) inputRows(ui *widget.UI, r *paint.Rect, f *core.Frame) {
	if p.config.Seats == nil {
		return
	}
	for i, seat := range p.config.Seats(f) {
		if i == 0 {
			heading(ui, r, "Inputs on this tick")
		}
		ui.TextIn(seatName(f, seat.Seat), r.CutTop(17), smallText)
		indented(ui, r, 10, valueWords(p.config.Game.Schema.InputValues(seat.Input)), tinyText)
	}
}

// entityList has a row for each entity, with or without a place. A click selects it.
func (p *statePanel) entityList(ui *widget.UI, r *paint.Rect, f *core.Frame, visible []schema.Entity, selected schema.ID) {
	heading(ui, r, "Every entity")
	for i := range visible {
		e := &visible[i]
		row := r.CutTop(18)
		if row.Intersect(ui.Clipped()).H < row.H-0.5 {
			continue
		}
		if e.ID == selected || ui.Hovered(row) {
			ui.Fill(row.Inset(-4, 0), 3, paint.Raised)
		}
		if ui.Clicked(row) {
			p.selected = e.ID
			*p.scroll = 0
		}
		ui.TextIn(p.entityName(f, e), row, smallText)
	}
}

func (p *statePanel) entityName(f *core.Frame, e *schema.Entity) string {
	name := fmt.Sprintf("%s %d", p.config.Game.Schema.Kinds[e.Kind].Name, e.ID)
	if e.Owner != 0 {
		name += ", " + seatName(f, e.Owner)
	}
	return name
}

// ShowFields opens the overlay on the fields of an entity.
func (o *Overlay) ShowFields(id schema.ID) {
	o.Open = true
	o.state.selected = id
	o.tab = stateTab
	o.sideFolded = false
}

// entityChooser is a row that steps through the visible entities. It returns the selected one or, if that is not
// among them, the player's avatar or the first.
func (p *statePanel) entityChooser(ui *widget.UI, row paint.Rect, f *core.Frame, visible []schema.Entity) *schema.Entity {
	s := p.config.Game.Schema
	indexOf := func(id schema.ID) int {
		return slices.IndexFunc(visible, func(e schema.Entity) bool { return e.ID == id })
	}
	i := indexOf(p.selected)
	if avatar := s.Avatar(f.Truth, f.Status.Seat); i < 0 && avatar != nil {
		i = indexOf(avatar.ID)
	}
	i = max(i, 0)
	if chevron(ui, row.CutLeft(28), -1, 0, "The entity before") {
		p.selected = visible[(i+len(visible)-1)%len(visible)].ID
	}
	if chevron(ui, row.CutRight(28), 1, 0, "The next entity") {
		p.selected = visible[(i+1)%len(visible)].ID
	}
	entity := &visible[i]
	ui.TextIn(p.entityName(f, entity), row.Inset(4, 0), paint.Strong(13, paint.Bright).Aligned(paint.Middle))
	return entity
}

// fieldTable has a row for each field of an entity: as first predicted, as the server had it, and as now predicted.
func (p *statePanel) fieldTable(ui *widget.UI, r *paint.Rect, f *core.Frame, authoritative *schema.Entity) {
	ticks := [3]string{absent, absent, absent}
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
	tableRow(ui, r.CutTop(19), "", paint.Strong(12, 0), columnNames)
	tableRow(ui, r.CutTop(19), "tick", smallText, ticks)

	kind := &p.config.Game.Schema.Kinds[authoritative.Kind]
	var values [3][]schema.Value
	for column, e := range entities {
		if e != nil {
			values[column] = kind.Values(e)
		}
	}
	knowsAll := f.Status.Seat == 0 && !f.Status.Spectator // as only a server's recording does
	for j, value := range kind.Values(authoritative) {
		field := fieldOf(kind, value.Name)
		secret := field.OwnerOnly && !f.Status.IsLocal(authoritative.Owner) && !knowsAll
		cells := [3]string{absent, absent, absent}
		for column := range cells {
			switch {
			case values[column] == nil:
			case secret:
				cells[column] = "hidden"
			default:
				cells[column] = fieldText(field, values[column][j].Text)
			}
		}
		row := fieldRow(ui, r, value.Name, cells)
		if note := p.config.FieldNotes[value.Name]; note != "" {
			ui.Tip(row, note)
		} else if !secret {
			ui.Tip(row, value.Name+" is exactly "+value.Text+" on the server.")
		}
		if values[0] != nil && values[0][j] != value {
			ui.Fill(row.Inset(-4, 1), 3, paint.Red.Fade(0.2))
		}
	}
}

const (
	absent         = "–" // a cell that has no value
	fieldNameWidth = 72
)

var (
	columnNames   = [3]string{"predicted", "server", "now"}
	columnColours = [3]paint.Colour{predictedColour, authoritativeColour, paint.Muted}
)

// fieldRow cuts a field's row off an area, and returns it. If the cells are too long for their columns, as 64-bit
// numbers are, each gets a line of its own.
func fieldRow(ui *widget.UI, r *paint.Rect, name string, cells [3]string) paint.Rect {
	const height = 19
	row := r.CutTop(height)
	tooLong := func(cell string) bool { return smallText.Width(cell) > (row.W-fieldNameWidth-4)/3 }
	switch {
	case slices.ContainsFunc(cells[:], tooLong):
		ui.TextIn(name, row, noteText)
		for column, cell := range cells {
			if cell != absent {
				line := r.CutTop(height)
				line.CutLeft(10)
				ui.TextIn(columnNames[column], line.CutLeft(fieldNameWidth-10), tinyText)
				ui.TextIn(cell, line, paint.Plain(12, columnColours[column]).Aligned(paint.Right))
			}
		}
	case noteText.Width(name) > fieldNameWidth:
		ui.TextIn(name, row, noteText)
		tableRow(ui, r.CutTop(height), "", smallText, cells)
	default:
		tableRow(ui, row, name, smallText, cells)
	}
	row.H = r.Y - row.Y
	return row
}

func tableRow(ui *widget.UI, row paint.Rect, name string, style paint.Style, cells [3]string) {
	ui.TextIn(name, row.CutLeft(fieldNameWidth), noteText)
	for column, colour := range columnColours {
		style.Colour = colour
		ui.TextIn(cells[column], row.Column(column, 3, 2), style.Aligned(paint.Right))
	}
}

// fieldOf returns the field that one of a kind's values is named after. For a 64-bit number that is its low half.
func fieldOf(kind *schema.Kind, name string) schema.Field {
	for _, f := range kind.Fields {
		if f.Name == name || f.Name == name+"_low" {
			return f
		}
	}
	return schema.Field{}
}

// fieldText gives a value with a scale to three places, and any other whole.
func fieldText(f schema.Field, exact string) string {
	number, err := strconv.ParseFloat(exact, 64)
	if f.Unit() == 1 || err != nil || math.Abs(number) > 1e15 {
		return exact
	}
	return strconv.FormatFloat(number, 'f', 3, 64)
}
