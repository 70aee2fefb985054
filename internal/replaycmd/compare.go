package replaycmd

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/hindsight/hindsight/internal/cli"
	"github.com/hindsight/hindsight/netcode/replay"
)

// comparedShot is a trigger pull, with what each file that knows of it says.
type comparedShot struct {
	ID          uint64     `json:"id"` // zero if no file has its verdict
	Tick        int64      `json:"tick"`
	Shooter     int        `json:"shooter"`
	ShooterName string     `json:"shooter_name"`
	Views       []shotView `json:"views"`
}

type shotView struct {
	File       string `json:"file"`
	RecordedBy string `json:"recorded_by"`
	Seat       int    `json:"seat,omitempty"` // of the client
	Name       string `json:"name,omitempty"`
	// For a client that was shot at: where its screen had the shooter and the target, on the tick of the shot.
	DrawnShooter *place `json:"drawn_shooter,omitempty"`
	DrawnTarget  *place `json:"drawn_target,omitempty"`
	shotReport
}

func compare(f *cli.Flags, args []string, stdout, stderr io.Writer) error {
	asJSON := f.Bool("json", false, "print one JSON array")
	all := f.Bool("all", false, "list also the shots that only one of the files knows of")
	files, err := f.Read(args, stdout, "FILE", "a second FILE...")
	if err != nil {
		return err
	}
	recordings, err := replay.OpenTogether(files...)
	if err != nil {
		return err
	}
	shots := []comparedShot{}
	for _, c := range replay.Compare(recordings...) {
		shot := compareShot(c, files, recordings)
		if len(shot.Views) > 1 || *all {
			shots = append(shots, shot)
		}
	}
	for i, r := range recordings {
		printNotice(stderr, files[i], r)
		_ = r.Close() // it was only read
	}
	if *asJSON {
		return json.NewEncoder(stdout).Encode(shots)
	}
	return printComparison(stdout, shots)
}

func compareShot(c replay.Comparison, files []string, recordings []*replay.Recording) comparedShot {
	shot := comparedShot{Tick: int64(c.Tick), Shooter: int(c.Shooter)}
	for i, known := range c.Views {
		if known == nil {
			continue
		}
		r, info := recordings[i], recordings[i].Info()
		view := shotView{File: files[i], RecordedBy: "server", shotReport: reportShot(&info, known)}
		if info.Client {
			view.RecordedBy = "client"
			view.Seat = int(info.Seat)
			view.Name = known.Name(info.Seat)
		}
		at, within := r.TimeOf(float64(c.Tick - 1))
		if info.Client && !known.Own && within {
			for _, it := range r.Frames(at, 0, 0)[0].Items {
				if it.IsAvatarOf(info.Game.Schema, c.Shooter) {
					view.DrawnShooter = placeOf(it.At())
				} else if view.Target != nil && int(it.ID) == view.Target.ID {
					view.DrawnTarget = placeOf(it.At())
				}
			}
		}
		shot.ID = cmp.Or(shot.ID, view.ID)
		shot.ShooterName = view.ShooterName
		shot.Views = append(shot.Views, view)
	}
	return shot
}

func printComparison(out io.Writer, shots []comparedShot) error {
	var b strings.Builder
	for _, s := range shots {
		named := max(slices.IndexFunc(s.Views, func(v shotView) bool { return v.ID == s.ID }), 0)
		heading := s.Views[named].heading()
		fmt.Fprintln(&b, strings.ToUpper(heading[:1])+heading[1:])
		for i, v := range s.Views {
			who := "the server"
			if v.Seat != 0 {
				who = v.Name + "'s screen"
			}
			fmt.Fprintf(&b, "  %s, at %.2f s", who, v.Seconds)
			first := &s.Views[0]
			switch {
			case i == 0 || v.Why != first.Why:
				fmt.Fprintf(&b, ": %s.\n%s", v.Explanation, v.places())
			case v.places() != first.places() && v.SeenRay != nil:
				fmt.Fprintf(&b, ", has the same verdict, and its own view:\n%s", v.places())
			default:
				b.WriteString(", has the same verdict.\n")
			}
			if v.DrawnShooter != nil {
				fmt.Fprintf(&b, "%12son that tick it drew %s at %v\n", "", s.ShooterName, v.DrawnShooter)
			}
			if v.DrawnTarget != nil {
				fmt.Fprintf(&b, "%12son that tick it drew %s at %v\n", "", v.Target.Name, v.DrawnTarget)
			}
		}
	}
	_, err := io.WriteString(out, cmp.Or(b.String(), "No shot is in more than one of these recordings.\n"))
	return err
}
