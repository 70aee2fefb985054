package server

import (
	"bytes"
	"cmp"
	"errors"
	"sync"
)

// This file keeps what an order has done through a crash.

var (
	errNoFolder = errors.New("the server could not open their folder")
	errStopping = errors.New("the server is stopping, so the order may not have been carried out")
)

// OrderMemory is what orders have changed outside any room, such as the settings that the next room opens with. With
// Config.Checkpoints it is saved before each order is answered, and restored after a crash or [Server.Suspend], however
// much later. [Server.Close] forgets it.
type OrderMemory interface {
	// SaveOrders returns the memory in a form that later versions can read, or nil if orders have changed nothing.
	SaveOrders() ([]byte, error)
	// RestoreOrders is called before any room opens. After an error the memory must be as it was.
	RestoreOrders(saved []byte) error
}

// savedOrders is what the disk has of a server's OrderMemory.
type savedOrders struct {
	mu   sync.Mutex // held for each write
	data []byte
}

// restoreOrders gives the game what the last server's orders had changed.
func (s *Server) restoreOrders() {
	if s.config.Orders == nil {
		return
	}
	saved, err := s.checkpoints.ReadOrders()
	if saved != nil {
		err = s.config.Orders.RestoreOrders(saved)
	}
	if err != nil {
		s.setAside(s.checkpoints.OrdersPath(), err)
	} else if saved != nil {
		s.orders.data = saved
		s.config.Log.Info("the last server's orders still hold, until this one is stopped for good", "file", s.checkpoints.OrdersPath())
	}
}

// saveOrders returns once the disk has the game's OrderMemory as it is now.
func (s *Server) saveOrders() error {
	if s.config.Orders == nil || s.checkpoints == nil {
		return nil
	}
	s.orders.mu.Lock()
	defer s.orders.mu.Unlock()
	if s.stopped.Load() { // the folder may be the next server's by now
		return errStopping
	}
	data, err := s.config.Orders.SaveOrders()
	if err != nil || bytes.Equal(data, s.orders.data) {
		return err
	}
	if err := s.checkpoints.WriteOrders(data); err != nil {
		return err
	}
	s.orders.data = data
	return nil
}

// keepOrder returns once the disk has all that an order may have changed.
func (s *Server) keepOrder() error {
	if s.config.Checkpoints == "" || s.config.Route != nil {
		return nil
	}
	if s.checkpoints == nil {
		return errNoFolder
	}
	// The rooms come second: one that is restored may take up the settings.
	saveErr := s.saveOrders()
	rooms := s.directory.list()
	errs := make([]error, len(rooms))
	var writes sync.WaitGroup
	for i, r := range rooms {
		writes.Go(func() { errs[i] = r.checkpointNow() })
	}
	writes.Wait()
	if s.directory.isClosed() { // its rooms may have gone before the order reached them
		return errStopping
	}
	return cmp.Or(saveErr, cmp.Or(errs...))
}
