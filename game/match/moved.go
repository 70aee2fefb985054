package match

import (
	"github.com/hindsight/hindsight/game/rotation"
	"github.com/hindsight/hindsight/internal/moderation"
	"github.com/hindsight/hindsight/internal/recorder"
)

// Types that other packages declare.
type (
	Stage    = rotation.Stage
	Person   = moderation.Person
	Register = moderation.Register
	Download = recorder.Download
)

// Functions that other packages declare.
var (
	Rotation      = rotation.Of
	ParseRotation = rotation.Parse
	OpenMap       = rotation.OpenMap
	AskForRound   = recorder.AskForRound
)
