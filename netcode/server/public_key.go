package server

import (
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/transport"
)

// Public returns what clients know a server with this key by, for their config's ServerKey.
func (k Key) Public() core.PublicKey { return core.PublicKey(transport.Key(k).Public()) }
