package overlay

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/hindsight/hindsight/netcode/core"
	"github.com/hindsight/hindsight/netcode/schema"
)

// describe puts an event into the game's words, or else into those of its schema: its name, and apart from that its fields.
func (c *Config) describe(f *core.Frame, e *core.Event) (text, fields string) {
	if c.Describe != nil {
		return c.Describe(f, e), ""
	}
	text = fmt.Sprintf("event of kind %d", e.Kind)
	if declared := c.Game.Schema.Events; int(e.Kind) < len(declared) && declared[e.Kind].Name != "" {
		kind := &declared[e.Kind]
		text = kind.Name
		values, _ := kind.Values(e.Data) // data that does not fit has none
		fields = valueWords(values)
	}
	if e.Seat != 0 {
		text = seatName(f, e.Seat) + ": " + text
	}
	return text, fields
}

// valueWords lists values with their names. The list is cut short if it is very long.
func valueWords(values []schema.Value) string {
	const longest = 400 // bytes
	var words []string
	size := 0
	for _, v := range values {
		if size > longest {
			words = append(words, "…")
			break
		}
		if v.Name != "" {
			word := v.Name + " " + valueText(v)
			words = append(words, word)
			size += len(word)
		}
	}
	return strings.Join(words, ", ")
}

// valueText rounds a fraction to three places, and quotes the start of some bytes.
func valueText(v schema.Value) string {
	const mostBytes = 80
	if v.Bytes && len(v.Text) > mostBytes {
		return strconv.Quote(strings.ToValidUTF8(v.Text[:mostBytes], "")) + "…"
	}
	if v.Bytes {
		return strconv.Quote(v.Text)
	}
	number, err := strconv.ParseFloat(v.Text, 64)
	_, fraction, _ := strings.Cut(v.Text, ".")
	if err != nil || len(fraction) <= 3 || strings.Contains(fraction, "e") {
		return v.Text
	}
	return strconv.FormatFloat(number, 'f', 3, 64)
}
