// Package input is what the player holds in a tick: the only thing that enters a run from outside.
package input

import "strings"

// Keys is the set of keys held in one tick.
type Keys uint8

// The keys. Their bits are part of the replay format.
const (
	Left Keys = 1 << iota
	Right
	Up
	Down
	Focus
	Shoot
	Bomb

	// All is every key. A higher value is not a set of keys.
	All = Bomb<<1 - 1
)

var names = []string{"left", "right", "up", "down", "focus", "shoot", "bomb"}

// String names the keys, with spaces between.
func (k Keys) String() string {
	var held []string
	for bit, name := range names {
		if k&(1<<bit) != 0 {
			held = append(held, name)
		}
	}
	return strings.Join(held, " ")
}

// At is the keys held in the step that leaves a tick. After the end of the inputs, none is.
func At(inputs []Keys, tick int) Keys {
	if tick >= len(inputs) {
		return 0
	}
	return inputs[tick]
}
