package tab

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/passwords"
)

// The statuses of HTTP, whose package would add megabytes to the page.
const statusOK, statusUnauthorized = 200, 401

// Password returns the password that has last worked in this page. It is held in memory alone, so a reload forgets it.
func (p *Page) Password() string {
	password, _ := p.password.Load().(string)
	return password
}

// RememberPassword saves the player from typing one again.
func (p *Page) RememberPassword(password string) { p.password.Store(password) }

// Rounds returns the server's finished rounds, newest first. An error may be core.ErrWrongPassword.
func (p *Page) Rounds(ctx context.Context, password string) (rounds []weblink.Round, err error) {
	body, err := p.fetch(ctx, "rounds", password)
	if err == nil && json.Unmarshal(body, &rounds) != nil {
		err = errors.New("the server's list of rounds cannot be read")
	}
	return rounds, err
}

// Round returns the recording of a finished round.
func (p *Page) Round(ctx context.Context, id, password string) ([]byte, error) {
	return p.fetch(ctx, "rounds/"+id, password)
}

func (p *Page) fetch(ctx context.Context, path, password string) (_ []byte, err error) {
	var r Response
	switch {
	case p.Server == nil:
		return nil, errors.New("this site has no server, and so no rounds: drop a recording on the page to watch it")
	case p.Invited():
		return nil, errors.New("a relay passes on no rounds: download one from the menu of the match, and drop it on the page")
	case passwords.Normalize(password) == "": // only the server knows whether it has one by now
		r, err = p.Get(ctx, path, "")
	default:
		r, err = p.prove(ctx, path, password)
	}
	switch {
	case err != nil:
		return nil, err
	case r.Status == statusUnauthorized:
		return nil, core.ErrWrongPassword
	case r.Status != statusOK:
		return nil, fmt.Errorf("%.200s", strings.Join(strings.Fields(string(r.Body)), " "))
	}
	p.RememberPassword(password)
	return r.Body, nil
}

// prove asks for a path twice: for a challenge, and with the answer to that. A server without a password gives it at once.
func (p *Page) prove(ctx context.Context, path, password string) (Response, error) {
	prover, opening := passwords.NewProver(password, weblink.Binding(path))
	r, err := p.Get(ctx, path, weblink.Step{Message: opening}.String())
	if err != nil || r.Status != statusUnauthorized {
		return r, err
	}
	step, ok := weblink.ParseStep(r.Challenge)
	if ok {
		step.Message, ok = prover.Step(step.Message)
	}
	if ok {
		return p.Get(ctx, path, step.String())
	}
	return r, errors.New("the server does not let the password be proved: try again in a moment")
}
