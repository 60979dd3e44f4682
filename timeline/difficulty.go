package timeline

import (
	"fmt"
	"slices"
	"strings"

	"stagerun/internal/diag"
)

// Difficulty selects the events and phases that are played.
type Difficulty int

// The difficulties, easiest first.
const (
	Easy Difficulty = iota
	Normal
	Hard
	Lunatic
)

var difficultyNames = []string{"easy", "normal", "hard", "lunatic"}

// ParseDifficulty reads a difficulty's name in any letter case.
func ParseDifficulty(text string) (Difficulty, error) {
	index, err := choose("difficulty", text, difficultyNames)
	return Difficulty(index), err
}

func (d Difficulty) String() string {
	if d < Easy || d > Lunatic {
		return fmt.Sprintf("difficulty %d", int(d))
	}
	return difficultyNames[d]
}

// choose finds a named value among names.
func choose(what, text string, names []string) (int, error) {
	if index := slices.Index(names, fold(text)); index >= 0 {
		return index, nil
	}
	return 0, fmt.Errorf("unknown %s %.100q%s", what, text, nearestOrAll(text, names))
}

// fold gives the form in which names are compared.
func fold(name string) string {
	return strings.ToLower(strings.TrimSpace(name))
}

// nearestOrAll is the hint for a name that is not among a few known ones.
func nearestOrAll(name string, known []string) string {
	if hint := diag.Suggest(name, known); hint != "" {
		return hint
	}
	return " (known: " + strings.Join(known, ", ") + ")"
}
