package scene

import (
	"fmt"
	"strings"

	"github.com/hindsight/hindsight/cmd/client/internal/form"
	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode/discovery"
	"github.com/hindsight/hindsight/overlay/paint"
)

// playMenu is the state of the Esc menu, or of the question that leaving may raise.
type playMenu struct {
	form.Form
	quitting bool // the window was closed, rather than the match left
}

func either(on bool, ifOn, ifOff string) string {
	if on {
		return ifOn
	}
	return ifOff
}

// showSheet shows whatever lies over the match, and returns the next screen.
func (p *play) showSheet(a *app, area paint.Rect) screen {
	ui := &a.ui
	if p.sheet == noSheet {
		return p
	}
	ui.Claim(ui.Bounds())
	ui.Layer()
	ui.Fill(ui.Bounds(), 0, paint.Night.Fade(0.5))
	switch p.sheet {
	case helpSheet:
		render.Help(&ui.Canvas, area, &a.keys, a.byPad)
		if ui.Clicked(ui.Bounds()) {
			p.sheet = noSheet
		}
	case leaveSheet:
		return p.confirmLeaving(a)
	default:
		if leave := p.showMenu(a); leave && p.friends() > 0 {
			p.sheet, p.menu = leaveSheet, playMenu{}
		} else if leave {
			return &menu{}
		}
	}
	return p
}

// showMenu reports whether the player chose to leave.
func (p *play) showMenu(a *app) (leave bool) {
	f, title, note := &p.menu.Form, "Menu", "The match goes on behind this menu."
	if p.solo() {
		title, note = "Paused", ""
	} else if p.hosted != nil {
		var addresses []string
		for _, addr := range discovery.Addresses(p.server.Addr()) {
			addresses = append(addresses, addr.String())
		}
		note += " Friends can join at " + strings.Join(addresses[:max(len(addresses)-1, 1)], " or ") + "." // the last is loopback
	}
	entry := func(label string, action input.Action) {
		if f.Command(label, a.keys.Labels(action)) {
			p.do(a, action)
		}
	}
	sheet(a, f, title, note, 440, 11, func() {
		if f.Command("Back to the game", "Esc") {
			p.sheet = noSheet
		}
		if p.server == nil && f.Command("Download the last finished round", "") {
			p.sheet = noSheet
			p.tape.fetch()
		} else if p.server != nil && f.Command("Restart the round", "") {
			p.sheet = noSheet
			match.Restart(p.server)
		}
		entry("How to play", input.Help)
		entry(either(p.overlay.Open, "Hide the netcode overlay", "Show the netcode overlay"), input.Overlay)
		entry(either(p.link.Unplugged(), "Replug the network", "Unplug the network"), input.Unplug)
		entry(either(p.overlay.Frozen(), "Unfreeze", "Freeze and scrub"), input.Freeze)
		entry("Save the last 30 s as a clip", input.Clip)
		entry(either(p.tape.recorder != nil, "Stop recording", "Start recording"), input.Record)
		entry(either(a.Settings.FullScreen, "Leave full screen", "Full screen"), input.FullScreen)
		volumeRow(a, f)
		leave = f.Command("Leave the match", "")
	})
	return leave
}

func (p *play) confirmLeaving(a *app) (next screen) {
	next, f := p, &p.menu.Form
	note := fmt.Sprintf("You are the host, so leaving ends the match for %s.", either(p.friends() == 1, "the other player", fmt.Sprintf("the %d other players", p.friends())))
	sheet(a, f, "End the match for everyone?", note, 440, 2, func() {
		if f.Button("Keep playing") {
			p.sheet = noSheet
		}
		if f.Button("End the match") {
			next = (&menu{})
			if p.menu.quitting {
				next = nil
			}
		}
	})
	return next
}
