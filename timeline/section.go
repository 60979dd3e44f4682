package timeline

import (
	"slices"
	"strings"
)

// section is a kind of table in the stage file. A test holds the schema and the manual to these.
type section struct {
	header string
	// where places it in a message.
	where string
	keys  []string
}

func newSection(header string, keys ...string) section {
	return section{header: header, where: "in " + header, keys: keys}
}

var (
	topSection = section{
		where: "at the top of the file",
		keys:  []string{"title", "seed", "duration", "field", "player", "shared", "sprites", "items", "background", "sounds", "music", "expect", "event"},
	}
	fieldSection  = settingsSection("field")
	playerSection = settingsSection("player", "pattern", "args", "sprite", "size")
	expectSection = newSection("[expect]", "outcome", "hits", "max_hits", "min_score", "max_bullets")
	eventSection  = newSection("[[event]]", "name", "pattern", "args", "duration", "difficulties", "random_key", "music",
		"at", "after", "delay", "repeat", "every", "wait_for_enemies", "boss", "phase",
		"background", "shake", "say")
	bossSection  = newSection("[event.boss]", "title", "shape", "color", "radius", "x", "y")
	phaseSection = newSection("[[event.phase]]", "name", "pattern", "args", "duration", "difficulties", "random_key", "music",
		"health", "bonus", "damage_rate", "bomb_rate", "drops", "clear_to",
		"background", "shake", "say", "announce", "portrait")
	dropsSection = newSection("drops", ItemNames...)

	allSections = []section{topSection, eventSection, fieldSection, playerSection, expectSection, phaseSection, bossSection}
)

// hint helps with a key that the section lacks. In TOML a key typed too low joins whichever table is above it.
func (s section) hint(key string) string {
	for _, other := range allSections {
		if strings.Trim(other.header, "[]") == "event."+key {
			return " (write " + other.header + ", below its [[event]])"
		}
	}
	for _, other := range allSections {
		if slices.Contains(other.keys, key) {
			return " (it belongs " + other.where + ")"
		}
	}
	return nearestOrAll(key, s.keys)
}
