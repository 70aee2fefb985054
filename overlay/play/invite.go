package play

import (
	"fmt"
	"math"

	"github.com/skip2/go-qrcode"

	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
)

// inviteSheet shows guests their link.
type inviteSheet struct {
	form.Form
	purpose int // toPlay, toWatch or toRounds
	address int // index into the page's addresses
	link    string
	code    [][]bool // the link's QR code
}

// What a link is for, in the order in which the sheet offers it.
const (
	toPlay = iota
	toWatch
	toRounds
)

var purposeNames = []string{toPlay: "play", toWatch: "watch", toRounds: "finished rounds"}

// page returns the address at which browsers can join this match, or nothing.
func (m *Match) page(env *screen.Env) string {
	if m.Session.Paged() {
		return m.Session.Server.Links()[0]
	}
	if m.Session.Socket != nil {
		return env.Page.Address()
	}
	return ""
}

func (in *inviteSheet) show(env *screen.Env, m *Match, _ paint.Rect) {
	ui, f := &env.UI, &in.Form
	pages := []string{m.page(env)}
	if m.Session.Paged() {
		pages = withoutLoopback(m.Session.Server.Links())
	}
	link := weblink.Link{Watch: in.purpose == toWatch, Rounds: in.purpose == toRounds}
	if !link.Rounds && !m.Session.Paged() { // another's server may have several rooms
		link.Room = m.History.Last().Status.Room
	}
	in.set(link.On(pages[in.address]))

	code, area := inviteCard(&ui.Canvas)
	in.draw(&ui.Canvas, code)
	rowCount := 3.0
	if len(pages) > 1 {
		rowCount++
	}
	rows := area.CutBottom(rowCount * form.Pitch)
	style := paint.Strong(22, paint.Cyan)
	shrink := min(area.W/style.Width(in.link), 1)
	style.Size = max(style.Size*shrink-0.5, 11)
	ui.TextIn(in.link, area.CutTop(36), style)
	note, colour := m.invitationNote(env)
	ui.Paragraph(fmt.Sprintf("%.260s", note), &area, paint.Plain(14, colour))
	f.Run(ui, rows, env.ByPad, func() {
		if f.Button("Back to the game") {
			m.Resume(env)
		}
		f.Pick("The link is to", &in.purpose, purposeNames...)
		if len(pages) > 1 {
			f.Pick("Network", &in.address, pages...)
		}
		if f.Button("Copy the link") {
			env.CopyLink(in.link)
		}
	})
}

// inviteCard draws the sheet's card, and returns the room for the code and for the rest: beside it, or below it on an upright phone.
func inviteCard(c *paint.Canvas) (code, rest paint.Rect) {
	const width, mostSide, restHeight = 780, 300, 250
	room := form.CardRoom(c.Bounds())
	if room.X > room.Y || room.X >= width {
		side := min(mostSide, room.Y)
		rest = form.Card(c, c.Bounds(), width, side, "Invite guests", paint.Bright)
		code = rest.CutLeft(side)
		rest.CutLeft(24)
		return code, rest
	}
	side := min(mostSide, room.X, room.Y-restHeight)
	rest = form.Card(c, c.Bounds(), width, side+restHeight, "Invite guests", paint.Bright)
	return paint.Around(rest.CutTop(side).Centre(), side, side), rest
}

// invitationNote says how guests use the link, or why it does not work yet.
func (m *Match) invitationNote(env *screen.Env) (string, paint.Colour) {
	if m.Session.Paged() {
		ready, err := m.Session.Server.PageReady()
		if err != nil {
			return "There is no page: " + err.Error(), paint.Amber
		}
		if !ready {
			return "The page is being built, which happens once and takes a minute or two. " +
				"Guests can open the link and wait there.", paint.Amber
		}
	}
	note := "Guests on this network open the link in a browser, with nothing to install."
	if m.Session.Venue.Password != "" || env.Page != nil && env.Page.Server.Password {
		note += " Tell them the password, which is not in the link."
	}
	return note, paint.Muted
}

func (in *inviteSheet) set(link string) {
	if link == in.link {
		return
	}
	in.link = link
	in.code = nil
	if code, err := qrcode.New(link, qrcode.Medium); err == nil { // else it is too long for one
		in.code = code.Bitmap()
	}
}

// draw draws the code in squares of whole pixels, with the margin that a camera needs.
func (in *inviteSheet) draw(c *paint.Canvas, area paint.Rect) {
	if in.code == nil {
		return
	}
	const white, black paint.Colour = 0xffffffff, 0x000000ff
	unit := math.Floor(area.W*c.Scale()/float64(len(in.code))) / c.Scale()
	area.X = math.Round(area.X*c.Scale()) / c.Scale()
	area.Y = math.Round(area.Y*c.Scale()) / c.Scale()
	side := unit * float64(len(in.code))
	c.Fill(paint.Rect{X: area.X, Y: area.Y, W: side, H: side}, 0, white)
	for y, row := range in.code {
		for x, dark := range row {
			if dark {
				c.Fill(paint.Rect{X: area.X + float64(x)*unit, Y: area.Y + float64(y)*unit, W: unit, H: unit}, 0, black)
			}
		}
	}
}
