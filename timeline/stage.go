// Package timeline turns a stage file into a validated schedule of events.
// docs/stage-file.md describes the file. All times are in ticks.
package timeline

import "stagerun/internal/data"

// Stage is a stage file with its defaults filled in.
type Stage struct {
	// Path is the file's name in messages.
	Path  string
	Title string
	Seed  uint64
	// Duration is 0 if the stage lasts until its events have ended.
	Duration int
	Field    Field
	Player   Player
	// PlayerPattern runs through the whole stage. Its Pattern is "" if there is none.
	PlayerPattern Part
	// Sprites is sorted by name.
	Sprites   []Sprite
	Looks     Looks
	Sounds    []Sound
	Music     Music
	MusicLine int
	Expect    Expect
	// Shared is the first values that events share. It is nil if the file does not list them.
	Shared data.Table
	// Events is in file order.
	Events []Event

	// takesAnyArg is set for a single pattern, which has no file to declare its args in.
	takesAnyArg bool
}

// Part is what an event and a boss's phase have in common.
type Part struct {
	// Name is unique among the stage's events and phases, whatever the letter case.
	Name string
	// Pattern is a clean relative path with forward slashes.
	// It is "" for a boss with no entrance, and where Parse reported a problem with it.
	Pattern           string
	Line, PatternLine int
	Args              data.Table
	// Duration is 0 if there is no time limit.
	Duration int
	// IsPlayers is true only of Stage.PlayerPattern.
	IsPlayers bool
	// RandomKey, if set, seeds the random stream in place of the Name.
	RandomKey string
	Show      Show
	// Music, if Given, plays from its start.
	Music     Music
	MusicLine int

	// skipped has a bit for each difficulty that leaves the part out.
	skipped uint8
}

// On reports whether the part is played on a difficulty.
func (p *Part) On(difficulty Difficulty) bool {
	return p.skipped&(1<<difficulty) == 0
}

// Event is an entry of the timeline. A Schedule says when it starts.
type Event struct {
	Part
	// WaitForEnemies makes each run last until its enemies are gone.
	WaitForEnemies bool
	// Boss is nil unless the event has phases. The event's own pattern is then the entrance.
	Boss *Boss

	// after is the index of the event that this one follows, or fixedTime.
	after int
	// offset counts from the end of that event, or from tick 0.
	offset int
	runs   int
	// every is the time between starts, or 0 if each run waits for the last to end.
	every int
}

// fixedTime is Event.after for an event that follows no other.
const fixedTime = -1

// Boss is the enemy that an event's phases are fought against.
type Boss struct {
	Title string
	// Shape and Color are in lower case, and "" if not given. Whoever knows the looks checks them.
	Shape, Color               string
	Radius, X, Y               float64
	Line, ShapeLine, ColorLine int
	Phases                     []Phase
}

// Phase is one attack of a boss. Its Duration is the timeout.
type Phase struct {
	Part
	// Health is 0 if the boss cannot be hurt in this phase.
	Health [Lunatic + 1]float64
	Bonus  int64
	// DamageRate multiplies the damage that the boss takes. BombRate, unless negative, does so for bombs instead.
	DamageRate, BombRate float64
	// Drops counts the items that it leaves, in the order of ItemNames. ClearTo is the item that bullets become, or -1.
	Drops   [4]int
	ClearTo int
}

// Single is the stage that runs one pattern from tick 0.
func Single(pattern string) *Stage {
	stage := newStage(pattern)
	stage.Events = []Event{{Part: Part{Name: pattern, Pattern: pattern}, after: fixedTime, runs: 1}}
	stage.takesAnyArg = true
	return stage
}

// place locates an event, or one of its phases.
type place struct {
	event int
	// phase is wholeEvent for the event itself.
	phase int
}

const wholeEvent = -1

// parts yields each event followed by its phases.
func (s *Stage) parts(yield func(place, *Part) bool) {
	for i := range s.Events {
		event := &s.Events[i]
		if !yield(place{i, wholeEvent}, &event.Part) {
			return
		}
		if event.Boss == nil {
			continue
		}
		for j := range event.Boss.Phases {
			if !yield(place{i, j}, &event.Boss.Phases[j].Part) {
				return
			}
		}
	}
}
