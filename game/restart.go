package game

// Restart gives up the round without a result. The next one starts on the next tick, with everyone at a spawn.
func (r *Rules) Restart() {
	r.room.Log().Info("round restarted", "round", r.Round().Number)
	for _, p := range r.players {
		r.state.Remove(playerID(p.seat))
	}
	r.ends, r.round().Fields[fOver] = r.state.Tick, 1
}
