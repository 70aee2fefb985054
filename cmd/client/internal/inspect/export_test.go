package inspect

import (
	"time"

	"github.com/hindsight/hindsight/cmd/client/internal/recording"
	"github.com/hindsight/hindsight/cmd/client/internal/render"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/overlay"
)

// The tests stand outside this package because they drive the real window, and that imports it.

func (v *Inspector) Recording() *recording.Recording { return v.recording }

func (v *Inspector) Loaded() bool { return v.notes == nil }

func (v *Inspector) At() time.Duration { return v.transport.at }

func (v *Inspector) Playing() bool { return v.transport.playing }

func (v *Inspector) SeekTo(at time.Duration) { v.transport.seek(at) }

func (v *Inspector) Shots() []replay.Shot { return v.list.shots }

func (v *Inspector) Chosen() int { return v.list.chosen }

func (v *Inspector) Arena() *render.Arena { return &v.picture.main.arena }

func (v *Inspector) Side(i int) *render.Arena { return &v.picture.sides[i].arena }

func (v *Inspector) Focus() overlay.Focus { return v.view.Focus }
