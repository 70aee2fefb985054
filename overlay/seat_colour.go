package overlay

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
	"github.com/hindsight/hindsight/overlay/paint"
)

// seatColours stay apart from each other, and from white, for eyes that lack any one kind of cone. The earlier ones are
// further apart, since most matches use only those. Each can be read as text on a panel.
var seatColours = [...]paint.Colour{
	0x65d6f4ff, 0xfc9f8aff, 0xff3497ff, 0xb8ff9dff, 0x738a39ff, 0x98a0ffff, 0x0696b2ff, 0xb947ffff,
	0xeecda4ff, 0x71ff01ff, 0xff1b01ff, 0xf58a00ff, 0x9f76e1ff, 0xc8a0c4ff, 0x22c65fff, 0xa4d703ff,
}

// SeatColour returns a colour for a seat. Each of the first 16 has its own, even with colour blindness, and seat zero is grey.
func SeatColour(seat schema.Seat) paint.Colour {
	if seat == 0 {
		return paint.Muted
	}
	return seatColours[int(seat-1)%len(seatColours)]
}

// SeatColour is the function [SeatColour], but for the second player at this screen: if their colour is like the first player's,
// they get a spare one that is not.
func (p *Picture) SeatColour(seat schema.Seat) paint.Colour { return seatColourIn(p.Frame(), seat) }

func seatColourIn(f *core.Frame, seat schema.Seat) paint.Colour {
	first := SeatColour(f.Status.Seat)
	if seat == 0 || seat != f.Status.Partner || !areAlike(first, SeatColour(seat)) {
		return SeatColour(seat)
	}
	for spare := schema.Seat(len(seatColours)); spare > 0; spare-- { // the last seats are the last to be taken
		_, taken := f.Player(spare)
		if !taken && !areAlike(first, SeatColour(spare)) {
			return SeatColour(spare)
		}
	}
	return SeatColour(seat)
}

// areAlike reports whether two colours are hard to tell apart at a glance.
func areAlike(a, b paint.Colour) bool {
	const apart = 130 // in a space where each of red, green and blue runs to 255
	squared := 0
	for _, shift := range [...]int{8, 16, 24} {
		difference := int(uint8(a>>shift)) - int(uint8(b>>shift))
		squared += difference * difference
	}
	return squared < apart*apart
}
