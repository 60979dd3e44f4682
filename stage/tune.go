package stage

import (
	"maps"

	"stagerun/timeline"
)

type (
	// Number is a number in the args of an event, a phase or the player's pattern, as the stage file has it.
	Number = timeline.Number
	// NumberName is the name of the event or phase that has a Number, and the keys that lead to it.
	NumberName = timeline.NumberName
)

// Numbers lists the numbers in all the args of the stage file, in its order.
func (s *Stage) Numbers() []Number {
	if isPattern(s.entry) {
		return nil
	}
	numbers, _ := timeline.Numbers(s.entry, s.files[s.entry]) // The file has loaded.
	return numbers
}

// Tuned is the stage that would load if some of its Numbers were edited in the stage file. It reads no file.
// Its Sources, and so its recordings, hold the edited text.
func (s *Stage) Tuned(values map[NumberName]float64) (*Stage, error) {
	if len(values) == 0 {
		return s, nil
	}
	source, err := timeline.WithNumbers(s.entry, s.files[s.entry], values)
	if err != nil {
		return nil, s.located(err)
	}
	// No line moves and no other file is named, so all that was loaded through the stage file still holds.
	tuned := *s
	tuned.files, tuned.tuned = maps.Clone(s.files), maps.Clone(values)
	tuned.files[s.entry] = source
	for name, value := range s.tuned {
		if _, again := values[name]; !again {
			tuned.tuned[name] = value
		}
	}
	if tuned.timeline, err = timeline.Parse(s.entry, source); err != nil {
		return nil, s.located(err)
	}
	return &tuned, nil
}
