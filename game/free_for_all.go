package game

import "time"

// FreeForAll is everyone against everyone.
const FreeForAll Mode = 0

var freeForAllMode = &modeTraits{
	mode:  FreeForAll,
	name:  "ffa",
	title: "Free-for-all",
	usual: 3 * time.Minute,
	harm:  true,
	start: func() modeRules { return &plainMode{} },
}
