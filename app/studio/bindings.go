package studio

import (
	"maps"
	"slices"
	"strings"

	"stagerun/app/keymap"
	"stagerun/app/window"
)

// padMark starts the label of a gamepad's button, which is drawn unlike a key.
const padMark = "\x1e"

// Actions is everything that keys can be bound to. Where two have one default, the earlier gets it.
func Actions() (all []keymap.Action) {
	for i, c := range slices.Concat(shipControls, timeControls, viewControls, menuControls) {
		for _, a := range c.actions {
			when := c.when
			if menuActions[a.name] != 0 {
				when |= inMenus
			}
			all = append(all, keymap.Action{Name: a.name, Help: c.help, Keys: a.keys, Modes: when, ByPlace: i < len(shipControls)})
		}
	}
	return all
}

// bindings is the user's keys on the user's keyboard.
type bindings struct {
	user     keymap.Bindings
	keyboard window.Keyboard
	byMode   map[mode]*keymap.Map
	// button is the gamepad's button that was pressed last, or "" once the keyboard or the mouse has been used since.
	button  window.Key
	touches bool
}

// follow comes before a frame's events are handled.
func (b *bindings) follow(in *window.Input) {
	if !maps.Equal(b.keyboard, in.Keyboard) {
		b.keyboard, b.byMode = in.Keyboard, nil
	}
	b.touches = in.Touches
	for _, e := range in.Events {
		if e.Kind == window.Press {
			if b.button = ""; e.Key.OnPad() {
				b.button = e.Key
			}
		}
	}
}

func (b *bindings) in(m mode) keyNames {
	if b.byMode[m] == nil {
		actions := slices.DeleteFunc(Actions(), func(a keymap.Action) bool { return a.Modes&m == 0 })
		if m == inMenus {
			// A menu's own actions come before the ship's, which only stand in for them.
			slices.Reverse(actions)
		}
		if b.byMode == nil {
			b.byMode = map[mode]*keymap.Map{}
		}
		b.byMode[m] = keymap.New(actions, b.user, b.keyboard)
	}
	return keyNames{b.byMode[m], b.button != "", b.touches && b.button == ""}
}

// keyNames is the keys that work now, and what to call them.
type keyNames struct {
	*keymap.Map
	usesPad, touches bool
}

// cap is the label of an action's key, or of its button if it has only that or a gamepad is in use. It is "" if it has neither, or for a finger.
func (k keyNames) cap(action string) string {
	if k.touches {
		return ""
	}
	key, button := k.Label(action, false), k.Label(action, true)
	if button != "" && (k.usesPad || key == "") {
		return padMark + button
	}
	return key
}

// hints takes the names of some actions, with spaces between, and then a word for them, and so on.
// It leaves out a hint with no word or no key.
func (k keyNames) hints(pairs ...string) (hints []hint) {
	for pair := range slices.Chunk(pairs, 2) {
		var caps []string
		for action := range strings.FieldsSeq(pair[0]) {
			caps = append(caps, k.cap(action))
		}
		if h := (hint{strings.TrimSpace(strings.Join(caps, " ")), pair[1]}); h.caps != "" && h.word != "" {
			hints = append(hints, h)
		}
	}
	return hints
}

// spoken is the name of an action's key within a sentence.
func (k keyNames) spoken(action string) string {
	return strings.NewReplacer(padMark, "", keymap.Beside, "/").Replace(k.cap(action))
}

func (s *Studio) keys() keyNames { return s.bindings.in(s.mode()) }
