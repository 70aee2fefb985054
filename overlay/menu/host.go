package menu

import (
	"cmp"
	"fmt"
	"math"

	"github.com/hindsight/hindsight/netcode/host"
	"github.com/hindsight/hindsight/netcode/passwords"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/settings"
)

// hostForm asks what kind of match to host.
type hostForm struct {
	page
	chooser  Chooser // nil unless the game has a choice of match
	venue    screen.Venue
	fault    string // with the password
	internet internetChoice
}

func (m *Menus) hostForm() screen.Screen {
	f := &hostForm{page: m.page(), venue: screen.Venue{Hosted: true}}
	f.internet.relay = host.Relay{Address: m.env.Settings.Relay, Password: m.relayPassword}
	if m.config.NewChooser != nil {
		f.chooser = m.config.NewChooser(m.env, &f.venue)
		return f
	}
	game, last := m.env.Game.Server, m.env.Settings.Hosting
	f.venue.Bots = min(cmp.Or(last.Bots, game.Bots, 1), game.MaxPlayers)
	f.venue.Web = last.Web
	return f
}

func (f *hostForm) Update(env *screen.Env) screen.Screen {
	const title = "Host a game"
	note := f.internet.note(f.venue.Password)
	var start, back bool
	count := 4 + faultRows(f.fault) + f.internet.rowCount()
	rows := func() { start, back = f.commonRows() }
	game := &env.Game.Server
	switch {
	case f.chooser != nil:
		f.begin(env)
		PreviewSheet(env, &f.Form, title, note, f.chooser.Preview, f.chooser.RowCount()+count, func() {
			f.chooser.Rows(&f.Form)
			rows()
		})
	case game.OwnBots:
		f.card(env, title, note, 520, count, rows)
	default:
		f.card(env, title, note, 520, 1+count, func() {
			BotsRow(&f.Form, &f.venue.Bots, game.MaxPlayers)
			rows()
		})
	}
	switch {
	case back || env.Escaped():
		return env.Go.Menu()
	case start:
		return f.start(env)
	}
	return f
}

// commonRows declares the rows that follow the choice of match.
func (f *hostForm) commonRows() (start, back bool) {
	guests := "need the game"
	if f.venue.Web {
		guests = "may join in a browser"
	}
	if f.Step("Guests", guests) != 0 {
		f.venue.Web = !f.venue.Web
	}
	hint := "none"
	if f.internet.audience != toThisNetwork {
		hint = "none, so strangers can join"
	}
	start = f.Secret("Password", &f.venue.Password, hint, passwords.MaxLength)
	f.Fault(f.fault)
	start = f.internet.rows(&f.Form) || start
	start = f.Button("Start") || start
	return start, f.Button("Back")
}

func (f *hostForm) start(env *screen.Env) screen.Screen {
	if err := passwords.Validate(f.venue.Password); err != nil {
		f.fault = env.Toasts.Report(err)
		return f
	}
	f.fault = ""
	if !f.internet.choose(env, &f.venue) {
		return f
	}
	f.menus.relayPassword = f.internet.relay.Password
	f.venue.Title = cmp.Or(env.Settings.Name, screen.DefaultName) + "'s game"
	if f.chooser == nil {
		env.Change(func(s *settings.Settings) { s.Hosting = settings.Hosting{Bots: f.venue.Bots, Web: f.venue.Web} })
	} else if !f.chooser.Choose(env, &f.venue) {
		return f
	}
	return env.Go.Join(f.venue)
}

// BotsRow declares a row for how many players bots fill a room up to. It goes round from 1, which means no bots, to most.
func BotsRow(f *form.Form, fill *int, most int) {
	text := "none"
	if *fill > 1 {
		text = fmt.Sprintf("fill up to %d players", *fill)
	}
	by := f.Step("Bots", text)
	if by == 0 {
		return
	}
	*fill = max(*fill, 1) + by
	if *fill < 1 {
		*fill = most
	} else if *fill > most {
		*fill = 1
	}
}

// PreviewSheet shows a form of count rows on a card, with a preview and a note beside them.
func PreviewSheet(env *screen.Env, f *form.Form, title, note string, preview func(*paint.Canvas, paint.Rect),
	count int, rows func(),
) {
	const width, rowsShare = 840, 0.56
	room := form.CardRoom(env.UI.Bounds())
	if room.X < room.Y && env.Phone { // an upright one has room for the rows alone
		screen.Sheet(env, f, title, note, width, count, rows)
		return
	}
	shown := min(float64(count), math.Floor(room.Y/form.Pitch))
	area := form.Card(&env.UI.Canvas, env.UI.Bounds(), min(width, room.X), shown*form.Pitch, title, paint.Bright)
	left := area.CutLeft(rowsShare * area.W)
	area.CutLeft(22)
	noteArea := area.CutBottom(float64(len(screen.NoteStyle.Wrap(note, area.W)))*screen.NoteStyle.LineHeight() + 6)
	env.UI.Paragraph(note, &noteArea, screen.NoteStyle)
	preview(&env.UI.Canvas, area)
	f.Run(&env.UI, left, env.ByPad, rows)
}
