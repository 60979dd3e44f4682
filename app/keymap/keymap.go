// Package keymap says which action a key stands for, given the user's bindings and keyboard, and what to call the key.
package keymap

import (
	"slices"
	"unicode"

	"stagerun/app/window"
)

// Modes is a set of situations, such as playing and watching. Actions that share none may share a key.
type Modes uint8

// Action is something that keys can be bound to.
type Action struct {
	Name, Help string
	// Keys is the defaults, of the keyboard and the gamepad. One that prints is a character, such as "q" or "?".
	Keys  []window.Key
	Modes Modes
	// ByPlace takes a character for its place on a US keyboard, and not for the key that has it printed.
	ByPlace bool
}

// Bindings is what the user has given, by the action's name. Each list replaces the action's defaults on its device.
type Bindings struct{ Keyboard, Gamepad map[string][]window.Key }

func (b Bindings) keys(a Action) []window.Key {
	keys, hasKeys := b.Keyboard[a.Name]
	buttons, hasButtons := b.Gamepad[a.Name]
	defaults := slices.DeleteFunc(slices.Clone(a.Keys), func(key window.Key) bool { return key.OnPad() && hasButtons || !key.OnPad() && hasKeys })
	return slices.Concat(keys, buttons, defaults)
}

// Map is some actions laid on a keyboard.
type Map struct {
	layout layout
	places map[window.Key]string
	// chars serves what Shift, AltGr or the number pad types.
	chars map[rune]string
	// labels has each action's keys that work, in the order given.
	labels map[string][]label
	// steering is the modifiers that are bound themselves, and so do not make a command into a shortcut of the system.
	steering window.Modifiers
}

type label struct {
	text  string
	onPad bool
}

// claim is an action's wish for a key.
type claim struct {
	action *Action
	key    window.Key
	label  string
}

// New gives each key to the first action that asks for it, and a default only if no action has it as a new key.
func New(actions []Action, user Bindings, keyboard window.Keyboard) *Map {
	m := &Map{layout: newLayout(keyboard), places: map[window.Key]string{}, chars: map[rune]string{}, labels: map[string][]label{}}
	var claims []claim
	for i, a := range actions {
		for _, key := range user.keys(a) {
			claims = append(claims, claim{action: &actions[i], key: key})
		}
	}
	for _, defaults := range []bool{false, true} {
		for i, c := range claims {
			if slices.Contains(c.action.Keys, c.key) == defaults {
				m.grant(&claims[i])
			}
		}
	}
	for i := range claims {
		m.fallBack(&claims[i])
	}
	for _, c := range claims {
		if c.label != "" {
			m.labels[c.action.Name] = append(m.labels[c.action.Name], label{c.label, c.key.OnPad()})
		}
	}
	for key, modifier := range map[window.Key]window.Modifiers{window.Control: window.WithControl, window.Alt: window.WithAlt} {
		if m.places[key] != "" {
			m.steering |= modifier
		}
	}
	return m
}

func (m *Map) take(c *claim, place window.Key) bool {
	if m.places[place] != "" {
		return false
	}
	m.places[place] = c.action.Name
	if c.label == "" {
		c.label = m.layout.label(place)
	}
	return true
}

func (m *Map) grant(c *claim) {
	char := charOf(c.key)
	if char == 0 || c.action.ByPlace && c.key.InPlaces() {
		m.take(c, c.key)
		return
	}
	place := m.layout.find(char)
	if m.chars[char] != "" || place != "" && !m.take(c, place) {
		return
	}
	m.chars[char] = c.action.Name
	if place == "" && !unicode.IsLetter(char) {
		c.label = string(char)
	}
}

// fallBack gives a character with no plain key of its own the place that it has on a US keyboard, if that is free.
func (m *Map) fallBack(c *claim) {
	if !c.action.ByPlace && c.key.InPlaces() && m.places[m.layout.find(charOf(c.key))] != c.action.Name {
		m.take(c, c.key)
	}
}

// At names the action of a key with no modifiers, or is "".
func (m *Map) At(key window.Key) string { return m.places[key] }

// Pressed names the action of a press or a repeat, or is "". What the key types counts first,
// so that ? is found behind Shift, but Shift alone changes nothing, as it is held for focus.
func (m *Map) Pressed(e window.Event) string {
	typed, plain := unicode.ToLower(e.Char), m.layout.printed(e.Key)
	modified := typed != 0 && typed != plain
	switch {
	case plain == 0 && m.places[e.Key] != "" && !m.isShortcut(e):
		return m.places[e.Key]
	case modified && m.chars[typed] != "":
		return m.chars[typed]
	case m.isShortcut(e), modified && e.Modifiers&window.WithShift == 0:
		return ""
	case m.places[e.Key] != "":
		return m.places[e.Key]
	}
	return m.chars[plain]
}

func (m *Map) isShortcut(e window.Event) bool {
	return e.Modifiers&^m.steering&(window.WithControl|window.WithAlt|window.WithSuper) != 0
}

// Label is what is written on an action's first key or button, or "" if it has none. A key with two legends has Beside between them.
func (m *Map) Label(action string, onPad bool) string {
	for _, l := range m.labels[action] {
		if l.onPad == onPad {
			return l.text
		}
	}
	return ""
}

// charOf is the character that a key's name is, or 0 for a longer name.
func charOf(key window.Key) rune {
	if chars := []rune(key); len(chars) == 1 {
		return chars[0]
	}
	return 0
}
