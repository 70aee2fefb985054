package play

import (
	"fmt"
	"math"
	"strings"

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

// chosenLink returns the link that the sheet's rows ask for, and how many purposes that page has.
func (in *inviteSheet) chosenLink(m *Match, pages []string) (link weblink.Link, page string, purposes int) {
	in.address = min(in.address, len(pages)-1)
	page, link.Invite, _ = strings.Cut(pages[in.address], "#")
	purposes = len(purposeNames)
	if link.Invite != "" { // a relay passes on no rounds
		purposes = toRounds
	}
	in.purpose = min(in.purpose, purposes-1)
	link.Watch = in.purpose == toWatch
	link.Rounds = in.purpose == toRounds
	if !link.Rounds && m.Session.Server == nil { // another's server may have several rooms
		link.Room = m.History.Last().Status.Room
	}
	return link, page, purposes
}

// networkNames returns a short name for each link.
func networkNames(pages []string) (names []string) {
	for _, page := range pages {
		if strings.Contains(page, "#") {
			page = "the internet"
		}
		names = append(names, page)
	}
	return names
}

func (in *inviteSheet) show(env *screen.Env, m *Match, _ paint.Rect) {
	ui, f := &env.UI, &in.Form
	pages := m.invitation.pages(env)
	if len(pages) == 0 { // the relay has come back without a page
		m.Resume(env)
		return
	}
	link, page, purposes := in.chosenLink(m, pages)
	in.set(link.On(page))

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
	note, colour := invitationNote(env, m.Session, link.Invite != "")
	ui.Paragraph(fmt.Sprintf("%.260s", note), &area, paint.Plain(14, colour))
	f.Run(ui, rows, env.ByPad, func() {
		if f.Button("Back to the game") {
			m.Resume(env)
		}
		f.Pick("The link is to", &in.purpose, purposeNames[:purposes]...)
		if len(pages) > 1 {
			f.Pick("Network", &in.address, networkNames(pages)...)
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
func invitationNote(env *screen.Env, s *screen.Session, throughRelay bool) (string, paint.Colour) {
	if s.Paged() && !throughRelay {
		ready, err := s.Server.PageReady()
		if err != nil {
			return "There is no page: " + err.Error(), paint.Amber
		}
		if !ready {
			return "The page is being built, which happens once and takes a minute or two. " +
				"Guests can open the link and wait there.", paint.Amber
		}
	}
	note := "Guests on this network open the link in a browser, with nothing to install."
	if throughRelay {
		note = "Friends anywhere open the link in a browser, with nothing to install. " +
			"They run what that site gives them, so they must trust its owner."
	}
	if s.Venue.Password != "" || env.Page != nil && env.Page.Server.Password {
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
