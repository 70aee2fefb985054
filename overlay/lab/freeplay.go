package lab

import "time"

// playFreely starts free play on a fresh stage, so that the two runs of a comparison begin alike.
func (b *bench) playFreely() error {
	with := b.free
	var t Technique
	if b.asked {
		t = b.picked
		t.bringOut(&with, b.game.Game)
	}
	var before *Record
	if b.stage != nil {
		before = b.stage.Record
	}
	s, err := b.newStage(with, t, before)
	if err != nil {
		return err
	}
	b.use(s)
	b.guide = nil
	b.comparing = b.asked
	b.freeze(false)
	return nil
}

// setRTT changes a player's round trip, for this free play and the next.
func (b *bench) setRTT(p Player, rtt time.Duration) {
	config := b.stage.Links[p]
	config.RTT = rtt
	b.free.links[p].RTT = rtt
	b.stage.SetLink(p, config)
}
