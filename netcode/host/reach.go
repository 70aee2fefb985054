package host

// Standing is how much is known of a way from the internet to a server. A later one is better.
type Standing uint8

// The standings.
const (
	Unreachable Standing = iota // the way does not work
	Asking                      // the router or the relay has yet to answer
	Untried                     // it may work, but no guest has come that way, and a firewall may stop them
	Reachable                   // the relay has registered the server, or a guest has come that way
)

// Reach is what a server knows about being reached from the internet.
type Reach struct {
	Standing Standing // of the best way
	Summary  string   // a few words on that, such as "Forwarded, but not yet tried"
	Ways     []Way    // never changed once returned
}

// Way is one by which guests might come.
type Way struct {
	Name     string // "Relay", "Router", "By hand", "IPv4" or "IPv6"
	Standing Standing
	Text     string // sentences for the host: what is known and, if the way does not work, what to do
}

// reacher is what a page is built without.
type reacher interface {
	latest() (reach Reach, invite string)
	close()
}

// Reach returns what the server knows, as of the last second. It has no ways unless the options have MapPort, Forwarded or a Relay.
// It is quick enough to call every frame, as is Invite.
func (s *Server) Reach() Reach {
	if s.reacher == nil {
		return Reach{}
	}
	reach, _ := s.reacher.latest()
	return reach
}

// Invite returns the line for guests to join with, which is valid for at least a day. It is empty until a way may work, and
// always unless the options have MapPort, Forwarded, a Relay or an InviteFile.
// A way that has worked stays in it through an outage.
func (s *Server) Invite() string {
	if s.reacher == nil {
		return ""
	}
	_, invite := s.reacher.latest()
	return invite
}

func (s *Server) closeReacher() {
	if s.reacher != nil {
		s.reacher.close()
	}
}
