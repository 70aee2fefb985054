package sound

// Speaker is the program's one player, since a process can open the sound device only once. It is nil until [Open].
var Speaker *Player

// Open opens the sound device, and returns what closes it.
func Open() (closeDevice func()) {
	Speaker = New()
	return Speaker.Close
}
