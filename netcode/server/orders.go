package server

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/internal/wire"
)

// This file takes an admin's orders.

// Obey gives Config.Obey an order from this process, and logs it. With checkpoints, it returns once the disk has what the
// order did. Like [Server.Visit], it is not for the rules.
func (s *Server) Obey(order ...string) (answer string, err error) {
	return s.obey("this process", order)
}

func (s *Server) obey(from string, order []string) (answer string, err error) {
	defer func() {
		if p := recover(); p != nil {
			s.config.Log.Error("an order failed", "fault", fmt.Sprintf("%v\n%s", p, debug.Stack()))
			err = errors.New("the order failed on the server")
		}
		result := "done"
		if err != nil {
			result = err.Error()
		}
		s.config.Log.Info("order", "from", from, "order", strings.Join(order, " "), "result", result)
	}()
	if s.config.Obey == nil {
		return "", errors.New("the server takes no orders")
	}
	answer, err = s.config.Obey(order, s.Visit)
	if err != nil {
		return answer, err
	}
	unkept := s.keepOrder()
	if errors.Is(unkept, errStopping) {
		return "", unkept
	}
	if unkept != nil {
		answer += "\nCheckpoints are failing, so a crash would undo any change: " + unkept.Error()
	}
	return answer, nil
}

// takeOrder starts on the order of a connection that has proved the admin's password.
func (s *Server) takeOrder(now time.Time, conn *transport.Conn, c *wire.Coder) {
	var order protocol.Order
	order.Code(c)
	if c.Finish() != nil {
		s.refuse(now, conn, refusal{reason: core.ErrMalformed})
		return
	}
	w := &application{arrival: arrival{conn: conn}, since: now, cancel: func() {}, order: true}
	if !s.wait(now, w) {
		return
	}
	go func() {
		var m protocol.Answer
		text, err := s.obey(conn.Addr().String(), order)
		m.Failed = err != nil
		if m.Failed {
			text = err.Error()
		}
		m.Text = fitAnswer(text)
		s.lobby.reply(w, encoded(protocol.TypeAnswer, m.Code))
		if s.now != nil {
			s.serveLobby(s.now())
		}
	}()
}

// fitAnswer returns an answer that can be sent. One that is too long loses its last lines, and says so.
func fitAnswer(text string) string {
	const notice = "\nThe rest of this answer is too long to send."
	if len(text) > protocol.MaxAnswer {
		text = text[:protocol.MaxAnswer-len(notice)]
		if end := strings.LastIndexByte(text, '\n'); end > 0 {
			text = text[:end]
		}
		text += notice
	}
	return strings.ToValidUTF8(text, "")
}

// serveOrder sends the answer, once there is one, until the admin hangs up.
func (s *Server) serveOrder(now time.Time, w *application) {
	if w.reply != nil {
		w.conn.Write(now, w.reply)
	}
	w.conn.Flush(now, nil)
	if now.Sub(w.since) > admitTimeout {
		w.conn.Close(now, byte(core.ErrTimeout))
	}
}
