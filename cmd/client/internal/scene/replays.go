package scene

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hindsight/hindsight/game"
	"github.com/hindsight/hindsight/game/match"
	"github.com/hindsight/hindsight/netcode"
	"github.com/hindsight/hindsight/netcode/replay"
	"github.com/hindsight/hindsight/overlay/paint"
)

// Recording is a replay that the arena can show.
type Recording struct {
	*replay.Recording
	world *game.World
}

// OpenRecording opens a replay's file. An error names the file and the cause.
func OpenRecording(path string) (*Recording, error) {
	r, err := replay.Open(path)
	if err != nil {
		return nil, err
	}
	match.Adapt(r)
	world, err := match.WorldOf(r.Info())
	if err != nil {
		_ = r.Close() // it was only read
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &Recording{r, world}, nil
}

// replayList lists the recordings in the data folder, newest first.
type replayList struct {
	page
	dir     string
	loading chan []listed // nil once it has been read
	files   []listed
}

type listed struct {
	name string
	info replay.Info
	err  error
}

func newReplayList(a *app) *replayList {
	loading := make(chan []listed, 1)
	l := &replayList{dir: match.ReplayDir(a.Data), loading: loading}
	go func() { loading <- listReplays(l.dir) }()
	return l
}

func listReplays(dir string) (files []listed) {
	entries, _ := os.ReadDir(dir) // before the first match there is no folder
	for _, e := range entries {
		if strings.EqualFold(filepath.Ext(e.Name()), replay.Extension) {
			info, err := replay.Stat(filepath.Join(dir, e.Name()))
			info.Setup = nil
			files = append(files, listed{e.Name(), info, err})
		}
	}
	slices.SortStableFunc(files, func(a, b listed) int {
		return b.info.Date.Add(b.info.Duration).Compare(a.info.Date.Add(a.info.Duration))
	})
	return files
}

func (l *replayList) update(a *app) screen {
	select {
	case l.files = <-l.loading:
		l.loading, l.Focus = nil, 0
	default:
	}
	note := "In " + l.dir + ". You can also drop a recording on this window."
	if l.loading != nil {
		note = "Reading…"
	} else if len(l.files) == 0 {
		note = "Nothing has been recorded yet. Each round that you play against bots or host is, and so is any clip that you save. You can also drop a recording on this window."
	}
	var chosen string
	var back bool
	l.card(a, "Replays", note, 940, len(l.files)+1, func() {
		for i := range l.files {
			if file := &l.files[i]; l.Row(func(area paint.Rect, ink, faint paint.Colour) { file.draw(&a.ui.Canvas, area, ink, faint) }) {
				chosen = file.name
			}
		}
		back = l.Button("Back")
	})
	if back || a.escaped() {
		return &menu{}
	}
	if chosen == "" {
		return l
	}
	r, err := OpenRecording(filepath.Join(l.dir, chosen))
	if err != nil {
		return failed(a, "That recording cannot be played", err)
	}
	return newViewer(a, r)
}

func (f *listed) draw(c *paint.Canvas, area paint.Rect, ink, faint paint.Colour) {
	plain := paint.Plain(14, ink)
	if f.err != nil {
		c.TextIn(netcode.CleanName(f.name)+" cannot be played: choose it to see why", area, paint.Plain(14, faint))
		return
	}
	info, kind := &f.info, fmt.Sprintf("Round %d", f.info.Round)
	if info.Client {
		kind = "Your screen"
	}
	if info.Truncated {
		kind += ", cut short"
	}
	// People come before bots, for those are the names that tell matches apart.
	players := slices.Clone(info.Players)
	slices.SortStableFunc(players, func(a, b netcode.Player) int { return cmp.Compare(either(a.Bot, "b", "a"), either(b.Bot, "b", "a")) })
	var names []string
	for _, p := range players {
		names = append(names, p.Name)
	}
	c.TextIn(info.Date.Local().Format("2006-01-02  15:04:05"), area.CutLeft(160), paint.Strong(14, ink))
	c.TextIn(clockText(info.Duration), area.CutLeft(60).Inset(8, 0), plain.Aligned(paint.Right))
	c.TextIn(info.Title, area.CutLeft(130).Inset(12, 0), plain)
	c.TextIn(kind, area.CutLeft(160), plain)
	c.TextIn(fmt.Sprintf("%d: %s", len(names), strings.Join(names, ", ")), area, paint.Plain(14, faint))
}
