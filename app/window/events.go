//go:build js || (cgo && (window || darwin || windows))

package window

import (
	"image"
	"slices"
)

// events gathers the input of the next frame.
type events struct {
	input Input
	// down counts what holds each key, as there are two shift keys.
	down map[Key]int
	pads gamepads
}

func newEvents(size image.Point) events {
	return events{input: Input{Size: size, Held: map[Key]bool{}}, down: map[Key]int{}}
}

func (w *events) add(event Event) {
	event.Mouse = w.input.Mouse
	w.input.Events = append(w.input.Events, event)
}

func (w *events) key(key Key, kind EventKind, held Modifiers) {
	if key == "" {
		return
	}
	switch kind {
	case Press:
		w.down[key]++
		w.input.Held[key] = true
	case Release:
		if w.down[key] = max(w.down[key]-1, 0); w.down[key] == 0 {
			delete(w.input.Held, key)
		}
	}
	w.add(Event{Kind: kind, Key: key, Modifiers: held})
}

// holdPads makes events of the changes in what the gamepads hold. Unplugging one releases its keys.
func (w *events) holdPads(held []Key) {
	for _, key := range PadKeys {
		if pressed := slices.Contains(held, key); pressed && !w.input.Held[key] {
			w.key(key, Press, 0)
		} else if !pressed && w.input.Held[key] {
			w.key(key, Release, 0)
		}
	}
}
