package diag

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Longer names are no typing slip, and comparing them would take quadratic time.
const longestSuggestion = 100

// Suggest gives ` (did you mean "x"?)` for the known name nearest to a misspelt one, or "" if none is near.
// The order of known does not matter.
func Suggest(name string, known []string) string {
	if len(name) > longestSuggestion {
		return ""
	}
	name = strings.ToLower(name)
	// Two swapped letters count as two edits, so even a short name gets two.
	reach := max(min(2, len(name)-1), len(name)/3)
	best, bestDistance := "", 2*reach+2
	for _, candidate := range known {
		if len(candidate) > len(name)+reach || len(candidate) < len(name)-reach || 2*len(candidate) <= len(name) {
			continue
		}
		// Of two that are as near, one with the same first letter is the likelier.
		lower := strings.ToLower(candidate)
		distance := 2 * levenshtein.ComputeDistance(name, lower)
		if name == "" || lower[0] != name[0] {
			distance++
		}
		if distance < bestDistance || distance == bestDistance && candidate < best {
			best, bestDistance = candidate, distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf(" (did you mean %q?)", best)
}
