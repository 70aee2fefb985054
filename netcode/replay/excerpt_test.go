package replay

import (
	"bytes"
	"errors"
	"reflect"
	"testing"

	"github.com/hindsight/hindsight/internal/recordtest"
	"github.com/hindsight/hindsight/netcode/core"
)

// excerptsOfTheFixture returns its game, and the same excerpt with that and without.
func excerptsOfTheFixture(t testing.TB) (game *core.Game, whole, bare []byte) {
	t.Helper()
	source := fixture(t, serverFixture)
	ticks := recordtest.Pack(recordsOf(source)[:20]...)
	var with, without bytes.Buffer
	err := errors.Join(Excerpt(&with, source.Meta, ticks, 0, 1), BareExcerpt(&without, source.Meta, ticks, 0, 1))
	if err != nil {
		t.Fatal(err)
	}
	return source.Game, with.Bytes(), without.Bytes()
}

func TestBareExcerptIsSmallerAndItsCopyIsAnOrdinaryRecording(t *testing.T) {
	game, whole, bare := excerptsOfTheFixture(t)
	if len(bare) >= len(whole) {
		t.Errorf("it takes %d bytes, want fewer than the %d with the game", len(bare), len(whole))
	}
	if _, err := readBytes(bare); !errors.Is(err, ErrDamaged) {
		t.Errorf("without the game it gives the error %v, want %v", err, ErrDamaged)
	}
	r, err := ReadBareExcerpt(bare, game)
	if err != nil {
		t.Fatal(err)
	}
	var saved bytes.Buffer
	if err := r.Rewrite(&saved, "", func(*core.Record) {}); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(recordsOf(mustRead(t, saved.Bytes())), recordsOf(mustRead(t, whole))) {
		t.Error("its copy has other ticks than the excerpt with the game")
	}
}

func FuzzReadBareExcerpt(f *testing.F) {
	game, _, bare := excerptsOfTheFixture(f)
	f.Add(bare)
	f.Fuzz(func(t *testing.T, data []byte) {
		if r, err := ReadBareExcerpt(data, game); err == nil {
			exercise(t, r)
		}
	})
}
