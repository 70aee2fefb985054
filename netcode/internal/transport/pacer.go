package transport

import "time"

// Pacer spaces out updates, snapshots or inputs, of which each supersedes the last. The zero value is ready to use.
type Pacer struct{ next time.Time }

// Due reports whether the next may go.
func (p *Pacer) Due(now time.Time) bool { return !now.Before(p.next) }

// Spend notes that one has gone, which took so many bytes of a rate. A tenth of a second of that may be saved up.
func (p *Pacer) Spend(now time.Time, bytes int, rate float64) {
	const saved, longest = 100 * time.Millisecond, 250 * time.Millisecond
	if earliest := now.Add(-saved); p.next.Before(earliest) {
		p.next = earliest
	}
	p.next = p.next.Add(min(time.Duration(float64(bytes)/rate*float64(time.Second)), longest))
}
