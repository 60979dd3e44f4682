package timeline

import (
	"reflect"
	"slices"
)

// Same reports whether two parts differ at most in their Show, and in where they stand in the file.
func (p Part) Same(other Part) bool {
	p.Line, p.PatternLine = other.Line, other.PatternLine
	p.MusicLine = other.MusicLine
	p.Show = other.Show
	return reflect.DeepEqual(p, other)
}

// StartsTheSame reports whether two events differ at most in their times, their phases, and where they stand in the file.
func (e *Event) StartsTheSame(other *Event) bool {
	if !e.Same(other.Part) || e.WaitForEnemies != other.WaitForEnemies {
		return false
	}
	if e.Boss == nil || other.Boss == nil {
		return e.Boss == other.Boss
	}
	boss := *e.Boss
	boss.Line, boss.ShapeLine, boss.ColorLine, boss.Phases = other.Boss.Line, other.Boss.ShapeLine, other.Boss.ColorLine, other.Boss.Phases
	return reflect.DeepEqual(boss, *other.Boss)
}

// SamePhases reports whether two lists of phases differ at most in where they stand in the file.
func SamePhases(a, b []Phase) bool {
	return slices.EqualFunc(a, b, func(a, b Phase) bool {
		same := a.Same(b.Part)
		a.Part = b.Part
		return same && reflect.DeepEqual(a, b)
	})
}

// LineOf is the line of the event or phase with a name, or of the player's pattern.
func (s *Stage) LineOf(name string) int {
	for _, part := range s.parts {
		if part.Name == name {
			return part.Line
		}
	}
	return s.PlayerPattern.Line
}
