package art

import (
	"fmt"
	"math"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay/paint"
)

// This file is how a player learns what has become of the flags.

var flagEffects = map[string]Effect{
	"flag_taken": {
		Draw: drawFlagRipple, Hear: hearTake, Describe: describeTake,
		Banner: flagBanner("%v's flag is taken"), BannerIf: stillCarried, Minor: true,
	},
	"flag_dropped": {
		Draw: drawFlagRipple, Hear: hearDrop, Describe: describeDrop,
		Banner: flagBanner("%v's flag is down"), BannerIf: stillDropped, Minor: true,
	},
	"flag_returned": {
		Draw: drawReturn, Hear: hearReturn, Describe: describeReturn,
		Banner: flagBanner("%v's flag is back"), BannerIf: stillAtBase, Minor: true,
	},
	"flag_captured": {
		Draw: drawCapture, Shake: shakeGoal, Hear: hearCapture, Describe: describeCapture,
		Banner: captureBanner, Scores: true,
	},
}

var (
	takeSound    = newSound("take", 0.4, horn(0, 0.12, 392), horn(0.09, 0.12, 523), horn(0.18, 0.35, 784))
	alarmSound   = newSound("alarm", 0.4, horn(0, 0.16, 740), horn(0.16, 0.16, 523), horn(0.32, 0.16, 740), horn(0.48, 0.3, 523))
	dropSound    = newSound("drop", 0.35, Note{Hiss, 0, 0.25, 1800, 400, 0.6, 0.02}, Note{Bell, 0.05, 0.4, 330, 220, 1, 0})
	returnSound  = newSound("return", 0.35, chime(0, 0.2, 659), chime(0.1, 0.5, 988))
	setbackSound = newSound("setback", 0.35, chime(0, 0.2, 494), chime(0.1, 0.5, 330))
	captureSound = newSound("capture", 0.55, Note{Hiss, 0.3, 1.6, 900, 1300, 0.6, 0.3},
		horn(0, 0.16, 392), horn(0.14, 0.16, 523), horn(0.28, 0.16, 659), horn(0.42, 1.1, 784), horn(0.42, 1.1, 523))
	concedeSound = newSound("concede", 0.5, horn(0, 0.25, 392), horn(0.22, 0.25, 311), horn(0.44, 1, 262), horn(0.44, 1, 196))
)

// playBySide plays one sound to the team whose flag an event is about, and another to everyone else.
func playBySide(ear *Ear, e *netcode.Event, toOwners, toOthers *Sound) {
	if ear.scene.Score(ear.me).Team == game.FlagOf(e) {
		ear.play(toOwners)
	} else {
		ear.play(toOthers)
	}
}

func hearTake(ear *Ear, e *netcode.Event) { playBySide(ear, e, alarmSound, takeSound) }

func hearDrop(ear *Ear, _ *netcode.Event) { ear.play(dropSound) }

func hearReturn(ear *Ear, e *netcode.Event) { playBySide(ear, e, returnSound, setbackSound) }

func hearCapture(ear *Ear, e *netcode.Event) { playBySide(ear, e, concedeSound, captureSound) }

func drawFlagRipple(p *Pen, e Event, age float64) {
	p.Ripple(game.PlaceOf(e.Event), 0.6, 4, age/0.6, TeamColour(game.FlagOf(e.Event)))
}

func drawReturn(p *Pen, e Event, age float64) {
	colour := TeamColour(game.FlagOf(e.Event))
	p.sparks(e, game.PlaceOf(e.Event), 16, 2.5, age/0.6, colour)
	if flag := p.Scene.Flag(game.FlagOf(e.Event)); flag != nil {
		p.Ripple(flag.Base, 5, game.FlagReach, age/0.6, colour)
	}
}

func capturers(e *netcode.Event) game.Team { return game.Orange + game.Blue - game.FlagOf(e) }

func drawCapture(p *Pen, e Event, age float64) { drawTriumph(p, e, age, capturers(e.Event)) }

func captureBanner(e *netcode.Event) (title string, colour paint.Colour) {
	return capturers(e).String() + " captures!", TeamColour(capturers(e))
}

// flagBanner returns a Banner from a format that takes the flag's team.
func flagBanner(format string) func(*netcode.Event) (string, paint.Colour) {
	return func(e *netcode.Event) (string, paint.Colour) {
		return fmt.Sprintf(format, game.FlagOf(e)), TeamColour(game.FlagOf(e))
	}
}

func stillCarried(scene *game.Scene, e *netcode.Event) bool {
	flag := scene.Flag(game.FlagOf(e))
	return flag != nil && flag.Carrier == e.Seat
}

func stillDropped(scene *game.Scene, e *netcode.Event) bool {
	flag := scene.Flag(game.FlagOf(e))
	return flag != nil && flag.ReturnsIn > 0
}

func stillAtBase(scene *game.Scene, e *netcode.Event) bool {
	flag := scene.Flag(game.FlagOf(e))
	return flag != nil && flag.AtBase()
}

func describeTake(f *netcode.Frame, e *netcode.Event) string {
	return fmt.Sprintf("%s took %v's flag", NameIn(f, e.Seat), game.FlagOf(e))
}

func describeDrop(f *netcode.Frame, e *netcode.Event) string {
	return fmt.Sprintf("%s dropped %v's flag", NameIn(f, e.Seat), game.FlagOf(e))
}

func describeReturn(f *netcode.Frame, e *netcode.Event) string {
	if e.Seat == 0 {
		return fmt.Sprintf("%v's flag went back by itself", game.FlagOf(e))
	}
	return fmt.Sprintf("%s returned %v's flag", NameIn(f, e.Seat), game.FlagOf(e))
}

func describeCapture(f *netcode.Frame, e *netcode.Event) string {
	return fmt.Sprintf("%s captured %v's flag", NameIn(f, e.Seat), game.FlagOf(e))
}

// flagNotices says where each flag is that is not at its base. What a carrier needs to know comes first.
func flagNotices(scene *game.Scene, f *netcode.Frame) (notices []Notice) {
	own := scene.Flag(ownTeam(scene))
	switch {
	case own == nil || !carriesFlag(scene):
	case own.AtBase():
		notices = append(notices, Notice{"You have their flag. Take it home", paint.Bright})
	default:
		notices = append(notices, Notice{"You have their flag, but need yours back", paint.Bright})
	}
	for _, flag := range scene.Flags {
		whose := flag.Team.String() + "'s"
		if own != nil && own.Team == flag.Team && !f.Status.Spectator {
			whose = "your"
		}
		switch {
		case flag.ReturnsIn > 0:
			text := fmt.Sprintf("Dropped: %s flag, for %.0f s more", whose, math.Ceil(flag.ReturnsIn))
			notices = append(notices, Notice{text, TeamColour(flag.Team)})
		case flag.Carrier != 0 && flag.Carrier != scene.Seat:
			notices = append(notices, Notice{NameIn(f, flag.Carrier) + " has " + whose + " flag", TeamColour(flag.Team)})
		}
	}
	return notices
}
