package host

import "github.com/hindsight/hindsight/internal/web/weblink"

// InviteLink returns the link with which guests join in a browser, through the relay: the relay's own page, with the
// [Server.Invite] in its fragment. It is empty while there is no invite, and unless the relay serves this very game's page. Such
// a guest runs whatever the relay gives them, and so must trust its owner.
func (s *Server) InviteLink() string {
	relay, invite := s.RelayStatus(), s.Invite()
	if invite == "" || relay.PageGame == "" || relay.PageGame != s.shared.game.Game.Name {
		return ""
	}
	return weblink.Link{Invite: invite}.On(weblink.RelayPage(relay.Address))
}
