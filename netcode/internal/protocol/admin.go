package protocol

import "github.com/hindsight/hindsight/netcode/internal/wire"

// Proof is one of the four messages that prove a password.
type Proof struct {
	Text string // bytes from package proof

	// The first says whose password it is, and what a front needs to know.
	Name, Room      string
	Spectate, Admin bool
}

// Code reads or writes the message.
func (m *Proof) Code(c *wire.Coder) {
	wire.String(c, &m.Text, 512)
	wire.String(c, &m.Name, MaxName)
	wire.String(c, &m.Room, MaxName)
	wire.Bool(c, &m.Spectate)
	wire.Bool(c, &m.Admin)
}

// ReasonRedirect closes a connection to a front. Its words are the address to go to.
const ReasonRedirect = 33

// Limits of an Order.
const (
	MaxOrderWords = 64
	MaxOrderBytes = MaxData // in all its words
)

// Order is an admin's, as the words of a command line.
type Order []string

// Code reads or writes the message.
func (m *Order) Code(c *wire.Coder) {
	wire.Len(c, (*[]string)(m), MaxOrderWords)
	for i := range *m {
		wire.String(c, &(*m)[i], MaxOrderBytes)
	}
}

// Answer is how an order came out.
type Answer struct {
	Failed bool
	Text   string
}

// Code reads or writes the message.
func (m *Answer) Code(c *wire.Coder) {
	wire.Bool(c, &m.Failed)
	wire.String(c, &m.Text, MaxAnswer)
}
