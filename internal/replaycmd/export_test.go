package replaycmd

// What the verbs print as JSON. The tests are outside the package, since the arena's matches come from a program that imports it.
type (
	ComparedShot = comparedShot
	ShotReport   = shotReport
	ExportedTick = exportedTick
	ExportedBody = exportedBody
)
