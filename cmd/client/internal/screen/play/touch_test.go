package play_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/cmd/client/internal/prefs"
	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/cmd/client/internal/screen/play"
	"github.com/hindsight/hindsight/cmd/client/internal/windowtest"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/overlay"
	"github.com/hindsight/hindsight/overlay/paint"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/shell"
	"github.com/hindsight/hindsight/overlay/widget"
	"github.com/hindsight/hindsight/physics"
)

// eitherWayUp runs a test on a phone that is upright, and on one that is held sideways.
func eitherWayUp(t *testing.T, test func(t *testing.T, w *windowtest.Window)) {
	t.Parallel()
	for name, size := range map[string]paint.Point{"upright": {X: 375, Y: 667}, "sideways": {X: 750, Y: 340}} {
		t.Run(name, func(t *testing.T) {
			w := windowtest.Open(t, func(o *shell.Options) { o.Settings.Name = "Ada" })
			w.AsPhone(size.X, size.Y)
			test(t, w)
		})
	}
}

func joinByTouch(t *testing.T, w *windowtest.Window) *play.Screen {
	w.Show(w.Env().Go.Join(screen.Venue{Address: windowtest.Serve(t, netcode.ServerConfig{}).Addr().String()}))
	p := w.Playing()
	w.See("Move")
	return p
}

func TestThreeFingersMoveAimAndDashAtOnceAndLiftingFires(t *testing.T) {
	eitherWayUp(t, func(t *testing.T, w *windowtest.Window) {
		p := joinByTouch(t, w)
		bounds, dash := w.Env().UI.Bounds(), w.Find("Dash")
		w.Land(bounds.At(0.3, 0.5)).Slide(0, 40)
		right := w.Land(bounds.At(0.7, 0.3)).Slide(-40, 0)
		w.Land(dash).Lift()
		w.Until("thrust, aim and a dash", func() bool {
			me := p.Live().Me()
			return me.Thrust.Dist(physics.Vec{Y: 1}) < 0.01 && math.Cos(me.Aim) < -0.99 && me.DashWait > 0
		})
		if shots := p.Last().Shots; len(shots) != 0 {
			t.Errorf("got %d shots while the thumb only aims, want none", len(shots))
		}
		right.Lift()
		w.Until("a verdict", func() bool { return len(p.Last().Shots) == 1 && p.Last().Shots[0].Verdict != nil })
		if ray := p.Last().Shots[0].Seen; ray.To.X >= ray.From.X {
			t.Errorf("the shot goes from %v to %v, want it to the left", ray.From, ray.To)
		}
	})
}

func TestThumbThatComesBackOrIsTakenAwayFiresNothingAndLetsGo(t *testing.T) {
	eitherWayUp(t, func(t *testing.T, w *windowtest.Window) {
		p := joinByTouch(t, w)
		move, fire := w.Find("Move"), w.Find("Fire")
		w.Land(fire).Slide(-40, 0).Slide(38, 0).Lift()
		left := w.Land(move).Slide(40, 0)
		right := w.Land(fire).Slide(0, -40)
		w.Until("thrust", func() bool { return p.Live().Me().Thrust.X > 0.99 })
		left.Cancel()
		right.Cancel()
		w.Until("the thrust to end", func() bool { return p.Live().Me().Thrust == physics.Vec{} })
		if shots := p.Last().Shots; len(shots) != 0 {
			t.Errorf("got %d shots, want none", len(shots))
		}
	})
}

func TestGrenadeGoesTheWayThatItsButtonIsDragged(t *testing.T) {
	eitherWayUp(t, func(t *testing.T, w *windowtest.Window) {
		p := joinByTouch(t, w)
		way := p.Live().World.Level.Size.Scale(0.5).Sub(p.Live().Eye).Unit()
		w.Land(w.Find("Grenade")).Slide(30*way.X, 30*way.Y).Lift()
		w.Until("a grenade", func() bool { return len(p.Live().Projectiles) == 1 })
		if got := p.Live().Projectiles[0].Velocity.Unit(); got.Dist(way) > 0.1 {
			t.Errorf("it flies along %v, want %v", got, way)
		}
	})
}

func TestPhoneCameraIsCloseAndKeepsThePlayerClearOfTheThumbs(t *testing.T) {
	eitherWayUp(t, func(t *testing.T, w *windowtest.Window) {
		p := joinByTouch(t, w)
		camera, size := p.Camera(), p.Live().World.Level.Size
		if camera.Zoom < 21.9 {
			t.Errorf("a metre is %.1f units long, want 22", camera.Zoom)
		}
		for _, corner := range []physics.Vec{{Y: size.Y}, size} {
			focus := p.Focus(w.Env(), camera.Area, render.Bounds(p.Live().World.Level), corner)
			at := overlay.AimCamera(camera.Area, paint.Rect{W: size.X, H: size.Y}, corner, focus).ToCanvas(corner.X, corner.Y)
			for _, control := range []string{"Move", "Fire", "Dash", "Grenade"} {
				if _, distance := at.Toward(w.Find(control)); distance < 30 {
					t.Errorf("a player at %v is drawn %.0f units from %s, want them clear of it", corner, distance, control)
				}
			}
		}
	})
}

func TestPhoneCameraKeepsAPlayerAtTheTopOfTheMapOutFromUnderTheMessages(t *testing.T) {
	eitherWayUp(t, func(t *testing.T, w *windowtest.Window) {
		p := joinByTouch(t, w)
		area, world := p.Camera().Area, render.Bounds(p.Live().World.Level)
		top := physics.Vec{X: world.W / 2}
		at := overlay.AimCamera(area, world, top, p.Focus(w.Env(), area, world, top)).ToCanvas(top.X, top.Y)
		if strip := w.Env().Strip; at.Y < strip.Y+strip.H {
			t.Errorf("the player is drawn at %v, want them below the messages in %v", at, strip)
		}
	})
}

func TestKeyPutsTheControlsAwayAndAFingerBringsThemBack(t *testing.T) {
	w := windowtest.Open(t, nil)
	w.Show(w.Env().Go.Join(screen.Venue{Address: windowtest.Serve(t, netcode.ServerConfig{}).Addr().String()}))
	p := w.Playing()
	for range 2 {
		if text := w.Text(); strings.Contains(text, "Move") || !strings.Contains(text, "F1") {
			t.Fatalf("under keys the screen says %q, want hints of keys and no sticks", text)
		}
		thumb := w.Land(w.Env().UI.Bounds().At(0.2, 0.7)).Slide(40, 0)
		w.Until("the first finger to steer", func() bool { return p.Live().Me().Thrust.X > 0.99 })
		if text := w.Text(); !strings.Contains(text, "Move") || strings.Contains(text, "F1") {
			t.Fatalf("under fingers the screen says %q, want sticks and no hints of keys", text)
		}
		thumb.Lift()
		w.Press(ebiten.KeyW)
	}
}

func TestFingersChatGetReadyAndFindTheirWayThroughTheMenu(t *testing.T) {
	eitherWayUp(t, func(t *testing.T, w *windowtest.Window) {
		w.Show(w.Env().Go.Join(screen.Venue{Hosted: true, Match: prefs.Match{Modes: "teams", Bots: 2, Skill: "easy"}}))
		p := w.Playing()
		w.See("Ready")
		thumb := w.Land(w.Find("Move")).Slide(20, 0) // it stays down throughout
		if openers := w.Env().UI.Keyboard.Openers; len(openers) != 1 || !openers[0].Holds(w.Find("Chat")) {
			t.Errorf("the keyboard is raised by a tap in %v, want the chat's button", openers)
		}
		w.Touch("Chat")
		w.Step(widget.Input{Typed: widget.Typed{Switched: true}})
		w.Submit("with me")
		w.See("with me Ada (team):")
		thumb.Lift()

		w.Touch("Scores")
		w.See("Ada (not ready)")
		w.Touch("Scores", "Ready")
		w.Until("the round", func() bool { return p.Live().Round.Phase != game.WarmUp })

		w.Touch("Menu")
		if text := w.Text(); strings.Contains(text, "Esc") || strings.Contains(text, "F3") {
			t.Errorf("the menu says %q, want no keys", text)
		}
		w.Land(w.Find("Settings")).Slide(0, -150).Cancel()
		w.Touch("How to play")
		w.See("Left thumb", "Let go")
		w.Land(w.Env().UI.Bounds().At(1, 0).Add(-24, 24)).Lift()
		if p.Covered() {
			t.Errorf("the corner's button leaves %q, want the match", w.Text())
		}
	})
}

func TestFingerScrubsAFreezeAndTurnsThePagesOfItsButtons(t *testing.T) {
	eitherWayUp(t, func(t *testing.T, w *windowtest.Window) {
		p := joinByTouch(t, w)
		w.Until("something to scrub", func() bool { return p.Last().At-p.History[0].At > 1100*time.Millisecond })
		w.Touch("Menu")
		w.Touch("Netcode and clips", "Freeze and inspect")
		w.See("0:01 / 0:01")
		track := w.Find("0:01 / 0:01").Add(100, 0)
		if bounds := w.Env().UI.Bounds(); bounds.H > bounds.W {
			track.Y -= widget.FingerSize
		}
		w.Land(track).Slide(-200, 0).Lift()
		w.See("0:00 / 0:01")
		for turns := 0; !strings.Contains(w.Text(), "Save clip"); turns++ {
			if turns > 6 {
				t.Fatalf("no page has Save clip: %s", w.Text())
			}
			w.Touch("More")
		}
		w.Touch("Back")
		w.See("Move")
	})
}
