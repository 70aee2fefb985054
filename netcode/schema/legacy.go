package schema

// Legacy is the layout that a game had when it wrote checkpoints of format 1, which hold no schema, and recordings of
// formats 1 and 2, which name neither ids nor events. A game that keeps one can read those files however it changes.
type Legacy struct {
	Fingerprint uint64 // that the game had then
	TickRate    int
	// Schema needs no forecasts. An event then had six numbers, a text and data, so each of its Events starts with six
	// numbers and a BytesValue, and goes on with what the data held. A field that the event did not use has no name.
	Schema *Schema
}
