package studio

import (
	"stagerun/app/window"
	"stagerun/stage"
)

var shipControls = []control{
	{when: whenPlaying, help: "Move", actions: []action{
		{"up", keys(window.Up, window.PadUp)}, {"left", keys(window.Left, window.PadLeft)},
		{"down", keys(window.Down, window.PadDown)}, {"right", keys(window.Right, window.PadRight)},
	}},
	{when: whenPlaying, help: "Focus", actions: one("focus", window.Shift, window.PadX, window.PadLeftBumper, window.PadRightBumper)},
	{when: whenPlaying, help: "Shoot", actions: one("shoot", "z", window.PadA)},
	{when: whenPlaying, help: "Bomb", actions: one("bomb", "x", window.PadB)},
}

var shipKeys = map[string]stage.Keys{
	"left": stage.Left, "right": stage.Right, "up": stage.Up, "down": stage.Down, "focus": stage.Focus, "shoot": stage.Shoot, "bomb": stage.Bomb,
}

// keyBuffer gives each tick its keys. Every press holds its key for at least one tick, however short it was.
type keyBuffer struct {
	held, last stage.Keys
	// taps counts the presses that no tick has had yet.
	taps map[stage.Keys]int
}

func (s *keyBuffer) press(key stage.Keys) {
	if s.taps == nil {
		s.taps = map[stage.Keys]int{}
	}
	s.taps[key]++
	s.held |= key
}

func (s *keyBuffer) hold(held map[window.Key]bool, k keyNames) {
	s.held = 0
	for key := range held {
		s.held |= shipKeys[k.At(key)]
	}
}

func (s *keyBuffer) release(key stage.Keys) { s.held &^= key }

// next is the keys of the coming tick.
func (s *keyBuffer) next() stage.Keys {
	keys := s.held
	for key, count := range s.taps {
		switch {
		case count == 0:
		case s.last&key != 0:
			// The key was let go in between, and a bomb needs that to be seen.
			keys &^= key
		default:
			keys |= key
		}
	}
	return keys
}

// use notes that a tick has had its keys.
func (s *keyBuffer) use(keys stage.Keys) {
	for key, count := range s.taps {
		if count > 0 && keys&key != 0 {
			s.taps[key]--
		}
	}
	s.last = keys
}

// reset forgets what was pressed while the game stood still.
func (s *keyBuffer) reset() {
	clear(s.taps)
	s.last = 0
}
