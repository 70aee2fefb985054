package level

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hindsight/hindsight/game/level/internal/tiled"
)

// Report is what a map's maker would want to know of how it was read.
type Report struct {
	Warnings []string // what was mended, and what may be a slip
	Ignored  []string // what the game has no use for

	ruler ruler
}

// Parse reads and checks a map: a file of Tiled's, in XML or JSON, or what [Level.Compact] has made. It opens no other
// file, so it is safe for what a server sends. An error names each object at fault, on a line of its own.
func Parse(data []byte) (*Level, error) {
	l, _, err := read(data, "")
	return l, err
}

// Check is Parse with a report.
func Check(data []byte) (*Level, Report, error) { return surveyed(read(data, "")) }

// Load is Check for a file, with the tilesets and templates that it names. An error ends with the warnings, since one
// of them may explain it.
func Load(path string) (*Level, Report, error) {
	data, err := tiled.ReadFile(path)
	if err != nil {
		return nil, Report{}, err
	}
	l, report, err := surveyed(read(data, filepath.Dir(path)))
	if err != nil {
		var warnings strings.Builder
		for _, warning := range report.Warnings {
			warnings.WriteString("\nwarning: " + warning)
		}
		return nil, report, fmt.Errorf("%s: %w%s", path, err, &warnings)
	}
	if l.Name == "" {
		l.Name = title(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	}
	return l, report, nil
}

func surveyed(l *Level, report Report, err error) (*Level, Report, error) {
	if err == nil {
		report.Warnings = append(report.Warnings, l.narrowPassages(report.ruler)...)
		report.Warnings = append(report.Warnings, l.unreachable(report.ruler)...)
	}
	return l, report, err
}

func read(data []byte, dir string) (*Level, Report, error) {
	if isCompact(data) {
		l, err := expand(data)
		return l, Report{}, err
	}
	m, err := tiled.Read(data, dir)
	var report Report
	if err == nil {
		var l *Level
		l, report, err = build(m, strict)
		if err == nil {
			return l, report, nil
		}
	}
	// Earlier releases overlooked much that counts now, and a map that one of them opened must go on opening.
	earlier, earlierReport := readAsEarlier(data, m)
	if earlier == nil {
		return nil, report, err
	}
	if m != nil {
		l, report, err := build(m, forgiving)
		if err == nil {
			return l, report, nil
		}
	}
	earlierReport.Warnings = append(earlierReport.Warnings, strings.Split(err.Error(), "\n")...)
	return earlier, earlierReport, nil
}

// readAsEarlier returns what the latest earlier release to open a map made of it, or nil. m is nil
// if the file is not one of Tiled's.
func readAsEarlier(data []byte, m *tiled.Map) (*Level, Report) {
	const until = ", until the following are mended"
	if m != nil {
		l, report, err := build(m, literal)
		if err == nil {
			const literally = `objects of an unknown class are left out, and only "true" makes a property true`
			report.Warnings = append(report.Warnings, literally+until)
			return l, report
		}
	}
	l, err := ParseVersion1(data)
	if err != nil {
		return nil, Report{}
	}
	const asAtFirst = "it is read as the first release did, without painted walls, templates, goals or teams"
	return l, Report{Warnings: []string{asAtFirst + until}}
}
