package game

import (
	"math"
	"slices"

	"github.com/hindsight/hindsight/netcode/schema"
)

// This file is the arena as it wrote checkpoints of format 1 and recordings of formats 1 and 2, which do not describe
// themselves in full. It is a stored format: it never changes with the game, and so uses none of the game's constants.

func legacyLayout() *schema.Legacy {
	return &schema.Legacy{
		Fingerprint: 0x4870d66ab80c5512,
		TickRate:    60,
		Schema: &schema.Schema{
			Kinds:    legacyKinds(),
			Controls: legacyControls(),
			Events:   legacyEvents(),
			Requests: []string{"claim", "buy", "give", "chat", "side", "ready", "vote"},
		},
	}
}

const legacyPlaceUnit = 1.0 / 512 // metres

func legacyKinds() []schema.Kind {
	type fields = []schema.Field
	place := func(blend schema.Blend) fields {
		return fields{
			{Name: "x", Min: -2048, Max: 63487, Scale: legacyPlaceUnit, Blend: blend},
			{Name: "y", Min: -2048, Max: 63487, Scale: legacyPlaceUnit, Blend: blend},
		}
	}
	speed := func(name string, most int32) schema.Field {
		return schema.Field{Name: name, Min: -most, Max: most, Scale: 1.0 / 256, Blend: schema.Linear}
	}
	angle := func(name string, steps int32) schema.Field {
		return schema.Field{Name: name, Max: steps - 1, Scale: 2 * math.Pi / float64(steps), Blend: schema.Angle}
	}
	count := func(name string, most int32) schema.Field { return schema.Field{Name: name, Max: most} }
	secret := func(name string, most int32) schema.Field {
		return schema.Field{Name: name, Max: most, OwnerOnly: true}
	}
	still := func(more ...schema.Field) fields { return append(place(schema.Step), more...) }
	moving := func(more ...schema.Field) fields {
		return slices.Concat(place(schema.Linear), fields{speed("vx", 5120), speed("vy", 5120)}, more)
	}
	rolling := moving(angle("angle", 65536), speed("spin", 6144))
	ids := func(first schema.ID, count int) schema.IDRange { return schema.IDRange{First: first, Count: count} }
	bySeat := func(first schema.ID) schema.IDRange { return schema.IDRange{First: first, Count: 63, PerSeat: 1} }

	return []schema.Kind{
		{Name: "round", IDs: ids(1, 1), Fields: fields{
			count("number", math.MaxInt32), count("over", 1), count("seconds", 7200), count("fog", 1), count("mode", 2),
			count("phase", 3), count("hold", 1023), count("paused", 1), count("orange", 9999), count("blue", 9999),
		}},
		{Name: "score", IDs: bySeat(143), Fields: fields{
			count("kills", 9999), count("deaths", 9999), count("colour", 15), secret("coins", 999), secret("respawn", 7),
			count("team", 2), count("ready", 1), count("goals", 255), count("assists", 255), count("vote", 3),
			count("wins", 1023), count("points", 1023), count("award", 6), count("award_for", 255),
		}},
		{Name: "player", Role: schema.Avatar, IDs: bySeat(79), Fields: moving(
			angle("aim", 1024), count("move", 16), count("health", 100), count("shield", 60),
			count("dashing", 14), count("guarded", 90), count("revealed", 45),
			secret("ammo", 12), secret("reload", 40), secret("dash_wait", 90), secret("throw_wait", 240),
		)},
		{Name: "crate", Role: schema.Prop, IDs: ids(58, 20), Fields: rolling},
		{Name: "ball", Role: schema.Prop, IDs: ids(58, 20), Fields: rolling},
		{Name: "gate", Role: schema.Scenery, IDs: ids(2, 8), Fields: still(count("open", 1))},
		{Name: "switch", Role: schema.Scenery, IDs: ids(10, 8), Fields: still(count("pressed", 1))},
		{Name: "pickup", Role: schema.Scenery, IDs: ids(18, 16), Fields: still(count("wait", 15))},
		{Name: "cache", Role: schema.Scenery, IDs: ids(34, 24), Fields: still(count("worth", 2), count("keeper", 63))},
		{Name: "football", Role: schema.Prop, Contested: true, IDs: ids(206, 1), Fields: rolling},
		{Name: "grenade", Role: schema.Prop, IDs: bySeat(208), Fields: moving(count("fuse", 66))},
	}
}

func legacyControls() []schema.Control {
	return []schema.Control{
		{Name: "move", Max: 16, Mode: schema.Held},
		{Name: "aim", Max: 1023, Mode: schema.Sticky},
		{Name: "dash", Max: 1, Mode: schema.Pulse},
		{Name: "fire", Max: 1, Mode: schema.Trigger},
		{Name: "target_x", Min: -8704, Max: 24063, Mode: schema.Pulse, Scale: 1.0 / 128},
		{Name: "target_y", Min: -8704, Max: 24063, Mode: schema.Pulse, Scale: 1.0 / 128},
		{Name: "throw", Max: 1, Mode: schema.Trigger},
	}
}

func legacyEvents() []schema.Event {
	// numbers are an event's six. Those that are left out, or have no name, were not used.
	type numbers = [6]schema.EventField
	number := func(name string) schema.EventField { return schema.EventField{Name: name} }
	metres := func(name string) schema.EventField { return schema.EventField{Name: name, Scale: legacyPlaceUnit} }
	event := func(name string, args numbers, text, data string) schema.Event {
		return schema.Event{Name: name, Fields: append(args[:],
			schema.EventField{Name: text, Type: schema.BytesValue},
			schema.EventField{Name: data, Type: schema.RestValue},
		)}
	}
	place := numbers{metres("at_x"), metres("at_y")}
	beam := numbers{metres("to_x"), metres("to_y"), metres("from_x"), metres("from_y"), number("victim"), number("damage")}
	kill := numbers{metres("at_x"), metres("at_y"), {}, {}, number("victim"), number("weapon")}
	goal := numbers{metres("at_x"), metres("at_y"), number("for"), number("assist"), number("own")}
	result := numbers{number("round"), number("winner_kills"), number("place"), number("of"), number("kills"), number("deaths")}

	return []schema.Event{
		event("fired", numbers{}, "", ""),
		event("beam", beam, "", ""),
		event("kill", kill, "", ""),
		event("spawn", place, "", ""),
		event("pickup", place, "", ""),
		event("gift", numbers{}, "", ""),
		event("result", result, "winner", "mode"),
		event("thrown", place, "", ""),
		event("blast", place, "", ""),
		event("scorched", beam, "", ""),
		event("goal", goal, "", ""),
		event("chat", numbers{}, "name", "text"),
		event("joined", numbers{}, "name", ""),
		event("left", numbers{}, "name", ""),
		event("ballot", numbers{}, "", "titles"),
	}
}
