package lab

// technique returns the one that a comparison turns off. It is zero in a lesson whose subject cannot be turned off.
func (b *bench) technique() Technique {
	if b.guide != nil {
		return b.guide.lesson.Technique
	}
	return b.picked
}

// paired reports whether two runs are on show.
func (b *bench) paired() bool { return b.comparing && b.technique() != 0 }

// compare starts or ends a comparison. A lesson runs both ways all along, so its moment stays; free play starts afresh.
func (b *bench) compare(on bool) error {
	b.comparing = on
	b.asked = on
	if b.guide != nil {
		return nil
	}
	return b.playFreely()
}

// pick starts free play afresh, comparing a technique.
func (b *bench) pick(t Technique) error {
	b.picked = t
	b.asked = true
	return b.playFreely()
}
