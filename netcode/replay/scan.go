package replay

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"strings"
)

// This file finds a recording's blocks when it is opened: all of them, or only those at its two ends.

// scan walks through the blocks, and lists the sound chunks. Past a damaged head it searches for the next.
func (r *Recording) scan() error {
	var buf []byte
	var written *summary
	for offset := int64(preambleSize); offset+headSize <= r.size && written == nil; {
		head, err := r.readAt(buf, offset, headSize)
		if err != nil {
			return err
		}
		b, ok := parseHead(head, offset)
		if !ok {
			from := offset
			offset, err = r.nextHead(offset + 1)
			if err != nil {
				return err
			}
			r.noteDamage(fmt.Sprintf("The %d bytes from byte %d are damaged, and are skipped.", offset-from, from))
			continue
		}
		offset = b.offset + int64(b.size)
		if b.size > maxPayload {
			offset = b.offset
		} else if offset > r.size {
			break
		}
		buf, err = r.payload(buf, b)
		if err == nil {
			written, err = r.take(b, buf)
		}
		if err != nil {
			r.noteDamagedBlock(b, err)
		}
	}
	cause := strings.Join(r.findings, " ")
	switch {
	case r.Game == nil:
		return fmt.Errorf("%w: its header cannot be read. %s", ErrDamaged, cmp.Or(cause, "It is cut short."))
	case len(r.chunks) == 0:
		return fmt.Errorf("%w: no part of it can be played. %s", ErrDamaged, cmp.Or(cause, "It is cut short."))
	}
	r.sumUp(written)
	return nil
}

func (r *Recording) nextHead(offset int64) (int64, error) {
	const stride = 4 << 10
	var buf []byte
	for ; offset < r.size; offset += stride {
		var err error
		buf, err = r.readAt(buf, offset, stride+headSize)
		if err != nil {
			return 0, err
		}
		for i := 0; ; i++ {
			next := bytes.Index(buf[i:], []byte(blockMarker))
			i += next
			if next < 0 {
				break
			}
			if _, ok := parseHead(buf[i:], 0); ok {
				return offset + int64(i), nil
			}
		}
	}
	return r.size, nil
}

// take notes a block whose checksums hold. It returns the summary, if that is what it is.
func (r *Recording) take(b block, payload []byte) (*summary, error) {
	const lastHeader = 4 * maxSetup // no header starts later, so a file of them cannot make work without end
	maxLabels := 2 + len(r.chunks)  // likewise: each but the last is followed by a chunk
	n := len(r.chunks)
	switch {
	case b.kind == blockChunk:
		inOrder := n == 0 || b.start > r.chunks[n-1].end
		if !inOrder || b.rows == 0 || b.rows > maxRows || b.start < 0 || b.end < b.start || b.end > maxLength {
			return nil, errMalformed
		}
		r.chunks = append(r.chunks, b)
	case b.kind == blockHeader && r.Game == nil && b.offset < lastHeader && len(r.findings) < maxFindings:
		var h header
		if err := r.decode(payload, func(c *coder) { c.header(&h) }); err != nil {
			return nil, err
		}
		r.header = h
	case b.kind == blockBareHeader && r.Game == nil && r.known != nil && r.version == Version:
		h := header{brief: true}
		if err := r.decode(payload, func(c *coder) { c.bareHeader(&h) }); err != nil {
			return nil, err
		}
		h.Game = r.known
		r.header = h
	case b.kind == blockLabel && r.labels < maxLabels:
		r.labels++
		var l Label
		if err := r.decode(payload, func(c *coder) { c.label(&l) }); err != nil {
			return nil, err
		}
		r.label = &l
	case b.kind == blockSummary && b.offset+int64(b.size) == r.size:
		var s summary
		if err := r.decode(payload, func(c *coder) { c.summary(&s) }); err != nil {
			return nil, err
		}
		return &s, nil
	}
	return nil, nil
}

func (r *Recording) decode(payload []byte, code func(*coder)) error {
	c, _, err := unpack(payload, r.zstd, r.version)
	if err != nil {
		return err
	}
	code(c)
	return c.finish()
}

// sumUp describes what can be played, given the summary that was written, if any.
func (r *Recording) sumUp(written *summary) {
	s := &r.summary
	s.length = r.chunks[len(r.chunks)-1].end
	r.cut = written == nil
	for _, b := range r.chunks {
		s.rows += int64(b.rows)
	}
	if written != nil {
		s.players = written.players
		s.dropped = written.dropped
		if written.chunks != len(r.chunks) && len(r.findings) == 0 {
			r.noteDamage(fmt.Sprintf("It has %d parts, and was written with %d.", len(r.chunks), written.chunks))
		}
		return
	}
	const samples = 32 // rosters, spread over the recording
	for i := range min(samples, len(r.chunks)) {
		ch := r.load(i*(len(r.chunks)-1)/max(min(samples, len(r.chunks))-1, 1), notesOnly)
		for _, f := range ch.frames {
			s.meet(f.Players)
		}
		for _, rec := range ch.records {
			s.meet(rec.Players)
		}
	}
}

// readEnds reads the first header, the summary and any label before that. It reports whether the first two are sound.
func (r *Recording) readEnds() bool {
	first, ok := r.headAt(int64(preambleSize))
	if !ok || first.kind != blockHeader {
		return false
	}
	last, ok := r.headEndingAt(r.size)
	if !ok || last.kind != blockSummary {
		return false
	}
	r.takeWhole(first)
	written := r.takeWhole(last)
	if r.Game == nil || written == nil {
		return false
	}
	r.summary = *written
	b, ok := r.headEndingAt(last.offset - headSize)
	if ok && b.kind == blockLabel {
		r.takeWhole(b)
	}
	return true
}

// headAt returns the block that starts at an offset, and reports whether one does.
func (r *Recording) headAt(offset int64) (block, bool) {
	head, _ := r.readAt(nil, offset, headSize) // whatever fails here, a scan will name
	return parseHead(head, offset)
}

// headEndingAt is headAt for a block that ends in its own size.
func (r *Recording) headEndingAt(end int64) (block, bool) {
	tail, _ := r.readAt(nil, max(end-4, 0), 4)
	if len(tail) < 4 {
		return block{}, false
	}
	return r.headAt(max(end-int64(binary.LittleEndian.Uint32(tail)), 0))
}

// takeWhole reads a block and takes it, if it is sound.
func (r *Recording) takeWhole(b block) *summary {
	payload, err := r.payload(nil, b)
	if err != nil {
		return nil
	}
	written, _ := r.take(b, payload)
	return written
}
