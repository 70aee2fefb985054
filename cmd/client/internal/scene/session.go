package scene

import (
	"context"
	"math/rand/v2"
	"path/filepath"
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/input"
	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/link"
	"github.com/hindsight/hindsight/overlay/paint"
)

// soloPlayers is how many play in a private match: the player, and bots.
const soloPlayers = 6

// session is a connection to a server, which for a private match runs in this process.
type session struct {
	address string // empty for a private match
	server  *netcode.Listener
	client  *netcode.Dialed
	link    *link.Link
	tokens  *netcode.TokenDir
}

// dial may take a while, to look a name up.
func dial(ctx context.Context, o Options, address string) (s *session, err error) {
	s = &session{address: address, link: link.New(o.Link, rand.Uint64(), time.Now())}
	config := o.Client
	if config.Game = game.New(); address != "" {
		s.tokens = &netcode.TokenDir{Path: filepath.Join(o.Data, "tokens")}
		config.Tokens = s.tokens
	} else {
		options := match.Defaults()
		options.Bots, options.Seed = soloPlayers, rand.Uint64()
		host, err := match.Host(netcode.ServerConfig{Log: config.Log.With("side", "server")}, options)
		if err != nil {
			return nil, err
		}
		if s.server, err = netcode.Listen("127.0.0.1:0", host); err != nil {
			return nil, err
		}
		address = s.server.Addr().String()
	}
	if s.client, err = netcode.Dial(ctx, address, config, s.link); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

// close quits the match. Nothing that fails here could be mended, or would matter to the player.
func (s *session) close() {
	if s.client != nil {
		// If the goodbye may not arrive, the seat is still there for a relaunch to take.
		status := s.client.Status()
		if _ = s.client.Close(); s.tokens != nil && (status.Phase == netcode.Closed || !status.Stale) {
			_ = s.tokens.Forget()
		}
	}
	if s.tokens != nil {
		_ = s.tokens.Close()
	}
	if s.server != nil {
		_ = s.server.Close()
	}
}

// joining is the screen between asking for a match and its first picture.
type joining struct {
	backdrop
	address string
	cancel  context.CancelFunc
	dialed  chan dialed // nil once it has been read
	session *session
}

type dialed struct {
	session *session
	err     error
}

func newJoining(a *app, address string) *joining {
	ctx, cancel := context.WithCancel(a.ctx)
	result := make(chan dialed, 1)
	go func(o Options) {
		s, err := dial(ctx, o, address)
		result <- dialed{s, err}
	}(a.Options)
	return &joining{address: address, cancel: cancel, dialed: result}
}

func (j *joining) close() {
	if j.cancel(); j.dialed != nil {
		j.session = (<-j.dialed).session
	}
	if j.session != nil {
		j.session.close()
	}
}

func (j *joining) update(a *app) screen {
	ui := &a.ui
	j.draw(a)
	select {
	case d := <-j.dialed:
		if j.dialed, j.session = nil, d.session; d.err != nil {
			return newEnded(a, j.address, "Could not join", d.err)
		}
	default:
	}
	title, detail := "Connecting", j.address
	if s := j.session; s != nil {
		switch status := s.client.Status(); status.Phase {
		case netcode.Closed:
			return newEnded(a, j.address, "Could not join", status.Err)
		case netcode.Live:
			j.session = nil
			return newPlay(a, s)
		case netcode.Connecting:
		default:
			title = "Syncing"
		}
	}
	if j.address == "" {
		detail = "A private match with bots"
	}
	card := render.Card(&ui.Canvas, ui.Bounds(), 340, 126, title, paint.Bright)
	ui.TextIn(detail, card.CutTop(26), paint.Plain(15, paint.Muted).Aligned(paint.Middle))
	ui.Arc(card.CutTop(52).Centre(), 12, 3, float64(a.now.UnixMilli()%1257)/200, 4, paint.Cyan)
	if ui.Button(card.CutBottom(38), "Cancel", false) || input.Menu.Pressed(ui) {
		return newMenu()
	}
	return j
}
