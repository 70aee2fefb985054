package play

import (
	"fmt"
	"math"

	"github.com/skip2/go-qrcode"

	"github.com/hindsight/hindsight/cmd/client/internal/form"
	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/cmd/client/internal/screen"
	"github.com/hindsight/hindsight/cmd/client/internal/words"
	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/overlay/paint"
)

// invitation is the state of the sheet that shows guests their link.
type invitation struct {
	purpose, address int
	link             string
	code             [][]bool // of that link
}

// page returns the address at which browsers can join this match, or nothing.
func (p *Screen) page(env *screen.Env) string {
	if p.session.Site != nil {
		return p.session.Site.Links()[0]
	} else if p.session.Socket != nil {
		return env.Page.Address()
	}
	return ""
}

func (p *Screen) showInvitation(env *screen.Env) {
	const side = 300
	ui, f, in := &env.UI, &p.menu.Form, &p.menu.invitation
	pages, note, colour := []string{p.page(env)}, "Guests on this network open the link in a browser, with nothing to install. A phone is for watching.", paint.Muted
	if p.session.Venue.Password != "" || env.Page != nil && env.Page.Server.Password {
		note += " Tell them the password, which is not in the link."
	}
	if site := p.session.Site; site != nil {
		pages = site.Links()[:max(len(site.Links())-1, 1)] // the last is loopback
		if ready, err := site.Ready(); err != nil {
			note, colour = "There is no page: "+err.Error(), paint.Amber
		} else if !ready {
			note, colour = "The page is being built, which happens once and takes a minute or two. Guests can open the link and wait there.", paint.Amber
		}
	}
	area := render.Card(&ui.Canvas, ui.Bounds(), 780, side, "Invite guests", paint.Bright)
	link := weblink.Link{Watch: in.purpose == 1, Rounds: in.purpose == 2}
	if !link.Rounds && p.session.Site == nil { // the server may have several
		link.Room = p.history.Last().Status.Room
	}
	in.set(link.On(pages[in.address]))
	in.draw(&ui.Canvas, area.CutLeft(side))
	area.CutLeft(24)
	rows := area.CutBottom(words.Either(len(pages) > 1, 4.0, 3) * form.Pitch)
	style := paint.Strong(22, paint.Cyan)
	ui.TextIn(in.link, area.CutTop(36), paint.Strong(max(22*min(area.W/style.Width(in.link), 1)-0.5, 11), paint.Cyan))
	ui.Paragraph(fmt.Sprintf("%.260s", note), &area, paint.Plain(14, colour))
	f.Run(ui, rows, env.ByPad, func() {
		if f.Button("Back to the game") {
			p.sheet = noSheet
		}
		f.Pick("The link is to", &in.purpose, "play", "watch", "finished rounds")
		if len(pages) > 1 {
			f.Pick("Network", &in.address, pages...)
		}
		if f.Button("Copy the link") {
			env.CopyLink(in.link)
		}
	})
}

func (in *invitation) set(link string) {
	if link == in.link {
		return
	}
	in.link, in.code = link, nil
	if code, err := qrcode.New(link, qrcode.Medium); err == nil { // else it is too long for one
		in.code = code.Bitmap()
	}
}

// draw draws the code in squares of whole pixels, with the margin that a camera needs.
func (in *invitation) draw(c *paint.Canvas, area paint.Rect) {
	if in.code == nil {
		return
	}
	const white, black paint.Colour = 0xffffffff, 0x000000ff
	unit := math.Floor(area.W*c.Scale()/float64(len(in.code))) / c.Scale()
	area.X, area.Y = math.Round(area.X*c.Scale())/c.Scale(), math.Round(area.Y*c.Scale())/c.Scale()
	c.Fill(paint.Rect{X: area.X, Y: area.Y, W: unit * float64(len(in.code)), H: unit * float64(len(in.code))}, 0, white)
	for y, row := range in.code {
		for x, dark := range row {
			if dark {
				c.Fill(paint.Rect{X: area.X + float64(x)*unit, Y: area.Y + float64(y)*unit, W: unit, H: unit}, 0, black)
			}
		}
	}
}
