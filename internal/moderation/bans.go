package moderation

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"log/slog"
	"net/netip"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/hindsight/hindsight/netcode/hosts"
	"github.com/hindsight/hindsight/netcode/textfile"
)

const (
	maxBanFile      = 16 << 20 // bytes, which is about half a million bans
	maxLoggedFaults = 20       // for one reading of the file
)

// banList is who is kept out of a server, and the file that says so. Its owner may edit that while the server runs. The
// methods are safe for concurrent use.
type banList struct {
	file    string // empty if there is none
	log     *slog.Logger
	current atomic.Pointer[banTable]
	polls   rate.Sometimes

	mu      sync.Mutex // held while the file is read or written
	text    string     // of the file, when it could last be read
	unsaved []Ban      // that are not in the file
}

// banTable is the bans at one moment. It never changes.
type banTable struct {
	bans   []Ban
	faults []string    // of the file
	stat   fs.FileInfo // of the file before it was read; nil if there was none
	unread bool        // the file could not be read

	ranges  map[netip.Prefix]bool
	lengths []int // that the ranges have
}

// open reads the file for the first time. A bad line is only logged, but a file that cannot be read is an error.
func (l *banList) open(file string, log *slog.Logger) error {
	l.file = file
	l.log = cmp.Or(log, slog.New(slog.DiscardHandler))
	l.polls.Interval = time.Second
	l.current.Store(&banTable{})
	return l.load()
}

// load reads the file, under the lock. If that fails, the bans that it last had still hold.
func (l *banList) load() error {
	var data []byte
	var err error
	stat, _ := os.Stat(l.file)
	if l.file != "" {
		data, err = textfile.Read(l.file, maxBanFile)
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	if err == nil {
		l.text = string(data)
	} else {
		err = fmt.Errorf("the bans cannot be read: %w", err)
	}

	table := &banTable{stat: stat, unread: err != nil, ranges: map[netip.Prefix]bool{}}
	table.bans, table.faults = parseBans(l.text)
	if err != nil {
		table.faults = []string{err.Error()}
	}
	table.bans = append(table.bans, l.unsaved...)
	for _, ban := range table.bans {
		table.ranges[ban.From] = true
		if !slices.Contains(table.lengths, ban.From.Bits()) {
			table.lengths = append(table.lengths, ban.From.Bits())
		}
	}
	old := l.current.Swap(table)
	if !slices.Equal(old.faults, table.faults) {
		l.logFaults(table.faults)
	}
	return err
}

func (l *banList) logFaults(faults []string) {
	for i, fault := range faults {
		if i == maxLoggedFaults {
			l.log.Warn("the file of bans has more faults, which the order bans lists", "file", l.file, "more", len(faults)-i)
			return
		}
		l.log.Warn("the file of bans has a fault", "file", l.file, "fault", fault)
	}
}

// refresh takes up any change to the file. It never waits for someone else who is reading or writing that.
func (l *banList) refresh() {
	if l.file == "" {
		return
	}
	stat, _ := os.Stat(l.file)
	if unchanged(l.current.Load().stat, stat) || !l.mu.TryLock() {
		return
	}
	defer l.mu.Unlock()
	_ = l.load() // which logs its fault
}

func unchanged(old, now fs.FileInfo) bool {
	if old == nil || now == nil {
		return old == nil && now == nil
	}
	return old.ModTime().Equal(now.ModTime()) && old.Size() == now.Size() && old.Mode() == now.Mode()
}

// poll is refresh for a room, which must not wait for a disk. It also tries again a file that could not be read, as while
// an editor holds it on Windows.
func (l *banList) poll() {
	if l.file == "" {
		return
	}
	l.polls.Do(func() {
		if l.current.Load().unread {
			go l.read()
		} else {
			go l.refresh()
		}
	})
}

func (l *banList) keepsOut(addr netip.Addr) bool {
	table := l.current.Load()
	for _, length := range table.lengths {
		network, err := hosts.Plain(addr).Prefix(length)
		if err == nil && table.ranges[network] {
			return true
		}
	}
	return false
}

// read returns the bans as the file has them now.
func (l *banList) read() *banTable {
	l.mu.Lock()
	defer l.mu.Unlock()
	_ = l.load() // the table has its fault
	return l.current.Load()
}

// add returns once the ban is on the disk. If that fails, the ban holds all the same.
func (l *banList) add(ban Ban) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	err := l.load()
	if !slices.Contains(l.current.Load().bans, ban) {
		l.unsaved = append(l.unsaved, ban)
	}
	if err == nil {
		err = l.save(l.text, l.unsaved)
	}
	_ = l.load()
	if err != nil {
		return fmt.Errorf("the ban holds only until the server stops, since it could not be saved: %w", err)
	}
	return nil
}

// lift removes some bans, and returns them. If the file has any of them and cannot be changed, it removes none.
func (l *banList) lift(which func(Ban) bool) ([]Ban, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	err := l.load()
	text, lifted := withoutBans(l.text, which)
	inFile := len(lifted) > 0
	var unsaved []Ban
	for _, ban := range l.unsaved {
		if which(ban) {
			lifted = append(lifted, ban)
		} else {
			unsaved = append(unsaved, ban)
		}
	}
	if !inFile {
		l.unsaved = unsaved
	} else if err == nil {
		err = l.save(text, unsaved)
	}
	if inFile && err != nil {
		return nil, fmt.Errorf("the ban still holds, since its file could not be changed: %w", err)
	}
	_ = l.load()
	return lifted, nil
}

// save replaces the file with a text and some more bans, under the lock.
func (l *banList) save(text string, more []Ban) error {
	if l.file == "" {
		return nil
	}
	for _, ban := range more {
		text = withBan(text, ban)
	}
	if len(text) > maxBanFile {
		return fmt.Errorf("%s would be larger than the limit of %d bytes", l.file, maxBanFile)
	}
	if err := l.keepOriginal(); err != nil {
		return err
	}
	if err := textfile.Replace(l.file, []byte(text)); err != nil {
		return err
	}
	l.text = text
	l.unsaved = nil
	return nil
}

// keepOriginal copies the file, unless its text is its very bytes. The text of a file in UTF-16 has lost any lines that
// were appended in another encoding, and saving that text would destroy them.
func (l *banList) keepOriginal() error {
	if l.text == "" {
		return nil
	}
	original, err := os.ReadFile(l.file)
	if err != nil || bytes.Contains(original, []byte(l.text)) {
		return err
	}
	// The name follows from the contents, so that no other copy is replaced.
	name := fmt.Sprintf("%s.%08x.original", l.file, crc32.ChecksumIEEE(original))
	if err := textfile.Replace(name, original); err != nil {
		return err
	}
	l.log.Warn("the file of bans is now saved as UTF-8, and a copy has it as it was", "file", l.file, "copy", name)
	return nil
}
