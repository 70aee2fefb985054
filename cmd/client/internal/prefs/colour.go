package prefs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hindsight/hindsight/cmd/client/internal/art"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/screen"
)

// AnyColour leaves the player's colour to the server.
const AnyColour = "any"

var colourChoices = append([]string{AnyColour}, art.ColourNames[:]...)

// ChosenColour returns the number of the colour that the player wants, if they want one.
func (p Prefs) ChosenColour() (colour int, ok bool) {
	colour = slices.Index(art.ColourNames[:], p.Colour)
	return colour, colour >= 0
}

func validateColour(name string) error {
	if !slices.Contains(colourChoices, name) {
		return fmt.Errorf("there is no colour %q; choose from %s", name, strings.Join(colourChoices, ", "))
	}
	return nil
}

// swatches returns one for each of colourChoices.
func swatches() []form.Swatch {
	all := []form.Swatch{{Name: AnyColour}}
	for number, name := range art.ColourNames {
		all = append(all, form.Swatch{Name: name, Colour: art.PlayerColour(number)})
	}
	return all
}

func colourRow(env *screen.Env, f *form.Form) {
	before := slices.Index(colourChoices, Of(env.Settings).Colour)
	chosen := before
	f.PickColour("Colour", &chosen, swatches()...)
	if chosen != before {
		Change(env, func(p *Prefs) { p.Colour = colourChoices[chosen] })
	}
}
