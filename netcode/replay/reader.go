package replay

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/internal/migrate"
)

// Errors from [Open] and [Read], for a file of which nothing can be played.
var (
	ErrEmpty     = errors.New("the file is empty")
	ErrNotReplay = errors.New("the file is not a recording")
	ErrNewer     = errors.New("the recording is in a newer format")
	ErrDamaged   = errors.New("the recording is damaged")
)

// Recording is an open recording. Its methods are safe for concurrent use, and what they return must not be changed.
type Recording struct {
	header
	in        io.ReaderAt
	size      int64
	version   int
	file      *os.File
	zstd      *zstd.Decoder
	chunks    []block // those whose checksums hold
	summary   summary
	label     *Label // the last
	labels    int    // how many have been read
	cut       bool
	known     *core.Game         // that a bare header stands for; nil if it may not have one
	stored    *header            // the file's own, once Adapt has replaced Game and Geometry
	migration *migrate.Migration // nil if it plays in its own schema

	*damage // shared with clones

	mu    sync.Mutex
	cache cache

	anchored sync.Once
	anchor   float64 // see firstTick

	scanned sync.Once
	marks   []Mark
	shots   []Shot
}

// damage is what has been found damaged.
type damage struct {
	damageMu sync.Mutex
	findings []string
}

// Open opens a recording's file. If the program declares a game of the same title with package typed, the recording plays
// in that game's schema: see [Recording.Adapt]. The title is the part of the name before a slash, and of several versions
// the one with the highest number counts.
func Open(path string) (*Recording, error) { return open(path, (*Recording).scanAndAdapt) }

// Read is Open for a recording of a size in bytes. It checks every checksum, but unpacks chunks only as they are played.
// A recording that is cut short or damaged plays as far as it can, and its Info has a Notice.
func Read(r io.ReaderAt, size int64) (*Recording, error) {
	return read(r, size, (*Recording).scanAndAdapt)
}

func (r *Recording) scanAndAdapt() error {
	if err := r.scan(); err != nil {
		return err
	}
	r.adaptToProgram()
	return nil
}

// Stat describes a recording's file, for a list of them. If the file was finished it reads only its two ends, and so
// does not notice damage between them.
func Stat(path string) (Info, error) {
	r, err := open(path, func(r *Recording) error {
		if !r.readEnds() {
			return r.scanAndAdapt()
		}
		r.adaptToProgram()
		return nil
	})
	if err != nil {
		return Info{}, err
	}
	defer r.Close()
	return r.Info(), nil
}

// statFinished is Stat for a file that was finished, and reports false for any other without reading through it.
func statFinished(path string) (Info, bool) {
	r, err := open(path, func(r *Recording) error {
		if !r.readEnds() {
			return ErrDamaged
		}
		return nil
	})
	if err != nil {
		return Info{}, false
	}
	defer r.Close()
	return r.Info(), true
}

func open(path string, load func(*Recording) error) (*Recording, error) {
	stat, err := os.Stat(path)
	if err != nil {
		return nil, cannotOpen(path, err)
	}
	if !stat.Mode().IsRegular() { // opening a pipe would block
		return nil, fmt.Errorf("%s: %w", path, ErrNotReplay)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, cannotOpen(path, err)
	}
	r, err := read(f, stat.Size(), load)
	if err != nil {
		f.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	r.file = f
	return r, nil
}

// cannotOpen words an error of package os without the name of the system call.
func cannotOpen(path string, err error) error {
	if failed, ok := errors.AsType[*os.PathError](err); ok {
		err = failed.Err
	}
	return fmt.Errorf("cannot open the recording %s: %w", path, err)
}

func read(in io.ReaderAt, size int64, load func(*Recording) error) (*Recording, error) {
	r := &Recording{in: in, size: size, damage: &damage{}}
	preamble, err := r.readAt(nil, 0, preambleSize)
	switch {
	case err != nil:
		return nil, err
	case len(preamble) == 0:
		return nil, ErrEmpty
	case !strings.HasPrefix(magic, string(preamble[:min(len(preamble), len(magic))])):
		return nil, ErrNotReplay
	case len(preamble) < preambleSize:
		return nil, fmt.Errorf("%w: it is cut short within its header", ErrDamaged)
	}
	r.version = int(binary.LittleEndian.Uint16(preamble[len(magic):]))
	switch {
	case r.version == 0:
		return nil, ErrNotReplay
	case r.version > Version:
		return nil, fmt.Errorf("%w: it is version %d, and this program reads up to %d, so update the program", ErrNewer, r.version, Version)
	}
	r.zstd, err = newDecoder()
	if err == nil {
		err = load(r)
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

func newDecoder() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecoderConcurrency(2), zstd.WithDecoderMaxMemory(maxPayload), zstd.WithDecodeAllCapLimit(true))
}

// Close closes the file, if the recording came from Open.
func (r *Recording) Close() error {
	if r.file == nil {
		return nil
	}
	return r.file.Close()
}

// Clone returns another handle on the recording, for showing it from a second place or as a second seat: a handle is fast
// only while it is asked for much the same again. It works until the original is closed, and needs no closing itself.
func (r *Recording) Clone() *Recording {
	return &Recording{
		header: r.header, in: r.in, size: r.size, version: r.version, zstd: r.zstd, chunks: r.chunks, summary: r.summary,
		label: r.label, cut: r.cut, stored: r.stored, migration: r.migration, damage: r.damage,
	}
}

// readAt reads up to n bytes over buf: fewer only at the end of the file.
func (r *Recording) readAt(buf []byte, offset int64, n int) ([]byte, error) {
	n = int(max(min(int64(n), r.size-offset), 0))
	buf = slices.Grow(buf[:0], n)[:n]
	n, err := r.in.ReadAt(buf, offset)
	if n == len(buf) || errors.Is(err, io.EOF) {
		err = nil
	}
	return buf[:n], err
}

// payload reads that of a block over buf, and checks it.
func (r *Recording) payload(buf []byte, b block) ([]byte, error) {
	if b.size > maxPayload {
		return buf, fmt.Errorf("it claims %d bytes, and the limit is %d", b.size, maxPayload)
	}
	buf, err := r.readAt(buf, b.offset, int(b.size))
	if err == nil && checksum(buf) != b.sum {
		err = errors.New("its checksum is wrong")
	}
	return buf, err
}

// maxFindings is how many kinds of damage a notice lists.
const maxFindings = 4

func (r *Recording) noteDamage(text string) {
	r.damageMu.Lock()
	defer r.damageMu.Unlock()
	switch {
	case len(r.findings) >= maxFindings || slices.Contains(r.findings, text):
	case len(r.findings) == maxFindings-1:
		r.findings = append(r.findings, "There is more damage.")
	default:
		r.findings = append(r.findings, text)
	}
}

func (r *Recording) noteDamagedBlock(b block, err error) {
	if b.kind == blockChunk {
		r.noteDamage(fmt.Sprintf("The part from %s to %s is skipped: %v.", clock(b.start), clock(b.end), err))
	} else {
		r.noteDamage(fmt.Sprintf("The block at byte %d is skipped: %v.", b.offset-headSize, err))
	}
}

func clock(d time.Duration) string {
	d = max(d, 0).Round(100 * time.Millisecond)
	return fmt.Sprintf("%d:%04.1f", d/time.Minute, (d % time.Minute).Seconds())
}

// Info describes the recording. Its Notice may grow, as chunks turn out to be malformed, or not to fit the game, when they are played.
func (r *Recording) Info() Info {
	s := &r.summary
	info := Info{
		Meta: r.Meta, Version: r.version, Client: r.client, Seat: r.seat,
		Duration: s.length, Ticks: s.rows, Players: distinct(s.players), Seats: s.players, Label: r.label, Truncated: r.cut,
	}
	rows := "ticks"
	if r.client {
		info.Ticks = int64(r.Game.Ticks(s.length)) + 1
		rows = "frames"
	}
	r.damageMu.Lock()
	notices := slices.Clone(r.findings)
	r.damageMu.Unlock()
	if s.dropped > 0 {
		notices = append(notices, fmt.Sprintf("It lacks %d %s that came faster than the disk took them.", s.dropped, rows))
	}
	if r.cut {
		notices = append(notices, fmt.Sprintf("The recording is cut short, and plays up to %s.", clock(s.length)))
	}
	if lost := r.lossNotice(); lost != "" {
		notices = append(notices, lost)
	}
	info.Notice = strings.Join(notices, " ")
	return info
}
