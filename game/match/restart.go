package match

import "github.com/hindsight/hindsight/netcode"

// Restart starts a new round at once in every room of a server whose config came from [Host].
func Restart(l *netcode.Listener) {
	l.Visit(func(rules netcode.Rules) { RulesOf(rules).Restart() })
}
