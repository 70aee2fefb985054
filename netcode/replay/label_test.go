package replay

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
)

// labelledFixture is a round during which its server was killed three times.
const labelledFixture = "testdata/labelled-v2.replay"

func TestLabelledRecordingOfVersion2Plays(t *testing.T) {
	r := fixture(t, labelledFixture)
	info := r.Info()
	wantText(t, "info", fmt.Sprintf("%d ticks, %d shots, notice %q", info.Ticks, len(r.Shots()), info.Notice), `1097 ticks, 15 shots, notice ""`)
	stat, err := Stat(labelledFixture)
	if err != nil {
		t.Fatal(err)
	}
	const want = "{auto-20261231-073656-df57f469.replay 6d0b8e6ef4594f45d6aae934adab4880 " +
		"f9b98f9bc268ea94d3b5cbe0ade4a122 [fdb67e910980038cd9e1082cf599bd6b]}"
	wantText(t, "the label of the whole file", fmt.Sprint(*info.Label), want)
	wantText(t, "the label at its end", fmt.Sprint(*stat.Label), want)
	first := firstLabel(labelledFixture)
	wantText(t, "the label at its start", fmt.Sprint(*first), want)
	if first.Expendable(labelledFixture) {
		t.Error("a copy under another name is expendable, want it kept")
	}
}

// Whatever a label holds, the recording plays.
func FuzzLabel(f *testing.F) {
	file := contents(f, "testdata/server-v2.replay")
	seed := &coder{}
	seed.label(fixture(f, labelledFixture).label)
	f.Add(seed.buf)
	r := mustRead(f, file)
	chunks := int(r.chunks[0].offset) - headSize
	f.Fuzz(func(t *testing.T, label []byte) {
		var block bytes.Buffer
		newWriter(&block, r.Meta).writeSized(blockLabel, &coder{buf: label})
		info := mustRead(t, slices.Concat(file[:chunks], block.Bytes(), file[chunks:])).Info()
		if info.Truncated || info.Label != nil && len(info.Label.PasswordTags) > maxPasswordTags {
			t.Errorf("got %+v, want a whole recording with at most %d tags", info, maxPasswordTags)
		}
	})
}
