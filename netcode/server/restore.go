package server

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hindsight/hindsight/netcode/internal/checkpoint"
	"github.com/hindsight/hindsight/netcode/internal/protocol"
	"github.com/hindsight/hindsight/netcode/internal/ring"
	"github.com/hindsight/hindsight/netcode/internal/transport"
	"github.com/hindsight/hindsight/netcode/schema"
)

// This file brings rooms back from their checkpoints. The server goes on as the run that wrote them, and its ticks keep to
// the wall clock. So to a client, a restart is an outage like any other.

// maxRestores ends a loop of crashes that a checkpoint may be causing.
const maxRestores = 8

// ErrNoCheckpointer is what [errors.Is] finds in the error of a server that has Config.Checkpoints, and rules that cannot be saved.
var ErrNoCheckpointer = errors.New("checkpoints are asked for, but the rules lack the methods of a Checkpointer")

// folderName returns that of the checkpoints of a server at an address, which is where its clients will look for it.
func folderName(addr netip.AddrPort) string {
	port := strconv.Itoa(int(addr.Port()))
	if !addr.IsValid() || addr.Addr().IsUnspecified() {
		return port
	}
	return strings.ReplaceAll(addr.Addr().Unmap().WithZone("").String(), ":", "-") + "_" + port
}

// restore claims the folder for checkpoints, and opens the rooms that are in it.
func (s *Server) restore(now time.Time, addr netip.AddrPort) {
	layout, err := checkpoint.Describe(s.config.Game)
	if err == nil {
		s.checkpoints, err = checkpoint.Claim(s.config.Checkpoints, folderName(addr))
	}
	if err != nil {
		s.config.Log.Error("there will be no checkpoints, so no match would survive a crash", "error", err.Error())
		return
	}
	s.checkpoints.Layout = layout
	s.checkpoints.Disk = s.config.Hooks.Disk
	s.restoreOrders()
	var rooms []*checkpoint.Room
	for _, path := range s.checkpoints.List() {
		saved, err := checkpoint.Read(path)
		if err == nil && path != s.checkpoints.Path(saved.Name) {
			err = errors.New("its file has been renamed or copied")
		}
		if err == nil {
			err = s.unfit(saved, now)
		}
		if err != nil {
			s.setAside(path, err)
		} else {
			rooms = append(rooms, saved)
		}
		if err == nil && saved.Torn {
			s.config.Log.Warn("the end of a checkpoint's file is cut short or damaged, so the last whole checkpoint in it counts", "file", path)
		}
	}
	slices.SortFunc(rooms, func(a, b *checkpoint.Room) int { return b.Time.Compare(a.Time) })
	for i, saved := range rooms {
		if i == 0 {
			s.instance = saved.Instance
			s.restored = true
			s.epoch.start = now.Add(-max(now.Sub(saved.Time), 0) - s.config.Game.Duration(float64(saved.Tick)))
		}
		if saved.Instance != s.instance || saved.Tick >= schema.Tick(s.epoch.tickAt(now)) {
			s.setAside(s.checkpoints.Path(saved.Name), errors.New("it is from another run than the newest"))
			continue
		}
		// The count is on the disk before any of the game's code can end the process.
		saved.Restores++
		_ = s.checkpoints.Write(saved) // the room's own first write tells of any fault
		r := s.directory.reopen(now, saved)
		r.guard(now, func() { r.open(saved) })
	}
	if len(rooms) > 0 {
		_ = s.saveOrders() // the rooms of an earlier version kept them; the next order tells of any fault
	}
}

// checkRules returns an error unless the game's rules can be saved. Only rules that have been made can say, so it makes
// some for a room that is never listed.
func (s *Server) checkRules(now time.Time) (err error) {
	r := newRoom(s.shared, s.directory, "", &mailbox{}, now)
	r.log = slog.New(slog.DiscardHandler)
	r.contain(func() {
		r.makeRules()
		if _, able := r.rules.(Checkpointer); !able {
			err = fmt.Errorf("%w; they are of type %T", ErrNoCheckpointer, r.rules)
		}
		if o, ok := r.rules.(Observer); ok {
			o.Closed()
		}
	})
	return err
}

// unfit returns why a sound checkpoint is not for this server now, or nil.
func (s *Server) unfit(saved *checkpoint.Room, now time.Time) error {
	age := now.Sub(saved.Time)
	switch {
	case age > s.config.Grace+checkpoint.RenewInterval:
		return fmt.Errorf("it is %v old, and seats are kept for %v", age.Round(time.Second), s.config.Grace)
	case age < -checkpointInterval:
		return errors.New("it is from the future: the clock has been set back")
	case saved.Restores >= maxRestores:
		return fmt.Errorf("the server has crashed soon after each of the %d times that it was restored", saved.Restores)
	}
	_, err := saved.Adapt(s.config.Game)
	return cmp.Or(err, checkSetup(saved.Setup))
}

func (s *shared) setAside(path string, why error) {
	s.config.Log.Warn("a checkpoint was set aside", "why", why.Error(), "file", s.checkpoints.SetAside(path))
}

// reopen lists a room that is to be restored, and gives its people their places back.
func (d *directory) reopen(now time.Time, saved *checkpoint.Room) *Room {
	l := d.open(now, saved.Name)
	for _, p := range saved.People {
		if !p.Bot {
			*l.count(p.Seat == 0)++
			d.places[tokenHash(p.TokenHash)] = place{
				l, transport.Host(p.Addr), p.Seat == 0, p.Name, string(p.Account), credentialHash(p.Credential),
			}
		}
	}
	return l.room
}

// restore puts a checkpoint in the place of what the rules have just set up.
func (r *Room) restore(stored *checkpoint.Room) {
	// Ids that were given out after the checkpoint are in logs and recordings, so they are passed over.
	const spentIDs = 10_000
	rules, able := r.rules.(Checkpointer)
	if !able {
		panic(mistake{errors.New("the rules cannot restore a checkpoint")})
	}
	saved, err := stored.Adapt(r.sim.game)
	if err != nil {
		panic(err) // unfit has adapted this very checkpoint
	}
	if err := r.ChangeSetup(saved.Setup); err != nil {
		panic(mistake{fmt.Errorf("the checkpoint's map cannot be played: %w", err)})
	}
	r.events.clear()
	r.sim.state.Entities = saved.State.Entities
	r.events.last = saved.LastEvent + spentIDs
	r.shots.last = saved.LastShot + spentIDs
	r.writer.restores = saved.Restores
	r.writer.restored = r.now
	r.writer.migration = saved.Migration
	// The old server may have been a tick ahead of where this one starts.
	r.writer.lost = ring.Append(saved.Lost, maxRestores, checkpoint.Span{After: saved.Tick, Until: r.sim.state.Tick + 1})
	present := r.restorePeople(saved)
	missed := r.sim.state.Tick - saved.Tick
	r.rule(func() {
		if err := rules.Restore(saved.Rules, missed); err != nil {
			panic(mistake{fmt.Errorf("the checkpoint cannot be restored: %w", err)})
		}
	})
	for _, p := range present {
		r.setAway(p, true)
	}
	if losses := saved.Migration.Losses(); losses != "" {
		r.Log().Warn("the game has changed, so a part of the checkpoint is lost", "written_by", saved.WrittenBy, "lost", losses)
	}
	downFor := r.sim.game.Duration(float64(missed))
	r.Log().Info("room restored", "people", len(present), "down_for", downFor.Round(time.Millisecond))
}

// restorePeople seats the players, bots and spectators of a checkpoint, and returns the players.
func (r *Room) restorePeople(saved *checkpoint.Adapted) (present []*player) {
	for _, p := range saved.People {
		at := presence{addr: p.Addr, contact: r.now, away: p.Away, kicked: p.Kicked}
		if p.Quit {
			at.quitted = r.now
		}
		if p.Seat == 0 {
			r.addSpectator(tokenHash(p.TokenHash), Member{Name: p.Name, Account: string(p.Account), Addr: p.Addr}).presence = at
			continue
		}
		r.seats.last = p.Seat - 1
		back := r.seats.add(seat{name: r.names().unique(p.Name, "Player"), bot: p.Bot, account: string(p.Account)}, &r.sim)
		back.presence = at
		back.requests = restoredLog(p.NextRequest, p.Refusals)
		back.announcements = saved.Announcements[p.Seat]
		if !p.Bot {
			back.token = tokenHash(p.TokenHash)
			present = append(present, back)
		}
		if p.PartnerOf != 0 {
			r.restorePartner(back, r.seats.find(p.PartnerOf))
		}
	}
	r.seats.last = saved.LastSeat
	return present
}

// RestoredID is for a [Checkpointer] that has saved the id of an entity. It returns the id that the entity has now, which
// differs if the game's kinds have changed since, and is zero if the entity's kind is gone.
func (r *Room) RestoredID(saved schema.ID) schema.ID {
	if r.writer.migration == nil {
		return saved
	}
	return r.writer.migration.ID(saved)
}

func restoredLog(next uint64, refusals []string) requestLog {
	refusals = refusals[max(len(refusals)-protocol.RequestWindow, 0):]
	l := requestLog{next: next - uint64(len(refusals)), kept: next}
	for _, refusal := range refusals {
		l.settle(refusal)
	}
	l.restored = true
	return l
}
