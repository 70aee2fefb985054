package shell

import (
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/paint"
)

// Draw paints what the last frame put on the canvas, unless DrawFinalScreen is going to.
func (w *Window) Draw(picture *ebiten.Image) {
	if w.bypasses() {
		picture.Set(0, 0, paint.Night) // Ebitengine skips the final screen while the picture is untouched
	} else {
		w.env.UI.PresentOver(picture, paint.Night)
	}
}

// DrawFinalScreen puts the frame in the window.
func (w *Window) DrawFinalScreen(screen ebiten.FinalScreen, picture *ebiten.Image, placed ebiten.GeoM) {
	fits := placed == ebiten.GeoM{} && screen.Bounds() == picture.Bounds()
	switch {
	case w.bypasses() && fits:
		w.env.UI.PresentOver(screen, paint.Night)
	case w.bypasses(): // it fitted until this frame
		w.env.UI.PresentOver(picture, paint.Night)
		ebiten.DefaultDrawFinalScreen(screen, picture, placed)
	case fits:
		screen.DrawImage(picture, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
	default:
		ebiten.DefaultDrawFinalScreen(screen, picture, placed)
	}
	w.mayBypass = fits && onDesktopOpenGL()
}

// bypasses reports whether this frame is painted straight on the final screen. That saves the copy from Ebitengine's
// picture, which on software OpenGL costs more than any pass of the game's own.
func (w *Window) bypasses() bool { return w.mayBypass && !w.env.UI.NeedsImage() }

// onDesktopOpenGL reports whether the final screen is known to keep what is on it through a frame. Under Metal it does not:
// Ebitengine clears it again after each write to another image, such as that of a new glyph.
func onDesktopOpenGL() bool {
	var info ebiten.DebugInfo
	ebiten.ReadDebugInfo(&info)
	return info.GraphicsLibrary == ebiten.GraphicsLibraryOpenGL && runtime.GOOS != "js"
}
