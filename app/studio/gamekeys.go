package studio

import (
	"stagerun/app/window"
	"stagerun/stage"
)

var gameKeys = map[window.Key]stage.Keys{
	window.Left: stage.Left, window.Right: stage.Right, window.Up: stage.Up, window.Down: stage.Down,
	window.Shift: stage.Focus, "z": stage.Shoot, "x": stage.Bomb,

	window.PadLeft: stage.Left, window.PadRight: stage.Right, window.PadUp: stage.Up, window.PadDown: stage.Down,
	window.PadLeftBumper: stage.Focus, window.PadRightBumper: stage.Focus, window.PadX: stage.Focus,
	window.PadA: stage.Shoot, window.PadB: stage.Bomb,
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

func (s *keyBuffer) hold(held map[window.Key]bool) {
	s.held = 0
	for key := range held {
		s.held |= gameKeys[key]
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
