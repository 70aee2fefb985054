package sound

// Speaker is the program's one player, since a process can open the sound device only once. It is nil until [Open].
var Speaker *Player

// Open opens the sound device.
func Open() { Speaker = New() }
