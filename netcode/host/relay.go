package host

// RelayStatus returns how the server stands with its relay. It is zero without one.
func (s *Server) RelayStatus() RelayStatus {
	if s.relayStatus == nil {
		return RelayStatus{}
	}
	return s.relayStatus()
}
