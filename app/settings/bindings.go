package settings

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/unicode/norm"

	"stagerun/app/keymap"
	"stagerun/app/window"
	"stagerun/internal/diag"
)

// device is the names of the keys of a keyboard or a gamepad, apart from characters.
type device struct {
	noun  string
	names map[string]window.Key
}

var (
	keyboard = newDevice("key", window.NamedKeys, nil, map[string]window.Key{
		"esc": window.Escape, "return": window.Enter, "ctrl": window.Control, "del": window.Delete, "ins": window.Insert, "option": window.Alt,
		"pgup": window.PageUp, "pgdn": window.PageDown, "spacebar": window.Space,
		"←": window.Left, "→": window.Right, "↑": window.Up, "↓": window.Down,
		"left-arrow": window.Left, "right-arrow": window.Right, "up-arrow": window.Up, "down-arrow": window.Down,
		"left-shift": window.Shift, "right-shift": window.Shift, "left-control": window.Control, "right-control": window.Control,
		"comma": ",", "period": ".", "minus": "-", "plus": "+", "slash": "/", "backslash": `\`, "semicolon": ";",
	})
	gamepad = newDevice("button", window.PadKeys, window.PadButtons, map[string]window.Key{
		"lb": window.PadLeftBumper, "rb": window.PadRightBumper, "lt": "pad-left-trigger", "rt": "pad-right-trigger",
		"ls": "pad-left-stick", "rs": "pad-right-stick", "select": window.PadBack,
	})
)

func newDevice(noun string, keys, numbered []window.Key, names map[string]window.Key) device {
	for _, key := range keys {
		names[strings.TrimPrefix(string(key), window.PadPrefix)] = key
	}
	for i, key := range numbered {
		names[strconv.Itoa(i+1)] = key
	}
	for name, key := range maps.Clone(names) {
		names[strings.Replace(name, "-", "", 1)] = key
	}
	return device{noun, names}
}

// key gives "" for an unknown name.
func (dev device) key(name string) window.Key {
	if key, known := dev.names[fold(name)]; known || dev.noun != keyboard.noun {
		return key
	}
	if name == " " {
		return window.Space
	}
	if chars := []rune(norm.NFC.String(strings.TrimSpace(name))); len(chars) == 1 && unicode.IsGraphic(chars[0]) {
		return window.Key(unicode.ToLower(chars[0]))
	}
	return ""
}

// binding is a key that the file gives to an action.
type binding struct {
	key    window.Key
	action keymap.Action
	line   int
}

func (d *document) action(name string) (keymap.Action, bool) {
	if i := slices.IndexFunc(d.Actions, func(a keymap.Action) bool { return a.Name == name }); i >= 0 {
		return d.Actions[i], true
	}
	return keymap.Action{}, false
}

func (d *document) bindings(table entry, dev device, into map[string][]window.Key) {
	var raw map[string]toml.Primitive
	if _, isTable := table.value.(map[string]any); !isTable || d.meta.PrimitiveDecode(table.raw, &raw) != nil {
		d.fail(table, "%s must be a table, below a line that says [%s]", table.spelt, table.name)
		return
	}
	var names []string
	for _, a := range d.Actions {
		names = append(names, a.Name)
	}
	for _, e := range d.entries(raw) {
		switch action, known := d.action(e.name); {
		case slices.Contains(topNames, e.name):
			d.fail(e, "%s belongs above the first line in brackets", e.spelt)
		case !known:
			d.fail(e, "unknown action %q%s", e.spelt, diag.Suggest(e.name, names))
		default:
			if keys, err := d.keys(e, action, dev); err != nil {
				d.fail(e, "%s: %v", e.spelt, err)
			} else {
				into[e.name] = keys
			}
		}
	}
}

func (d *document) keys(e entry, action keymap.Action, dev device) (keys []window.Key, err error) {
	values, isList := e.value.([]any)
	if !isList && e.value != "" {
		values = []any{e.value}
	}
	for _, value := range values {
		name, isText := value.(string)
		if number, isNumber := value.(int64); isNumber {
			name = fmt.Sprint(number)
		} else if !isText {
			return nil, fmt.Errorf(`give a %s in quotes, or a list such as ["a", "left"]`, dev.noun)
		}
		key := dev.key(name)
		switch rival := slices.IndexFunc(d.given, func(b binding) bool { return b.key == key && b.action.Modes&action.Modes != 0 }); {
		case key == "":
			return nil, fmt.Errorf("unknown %s %.40q%s", dev.noun, name, dev.hint(name))
		case action.ByPlace && len(key) == 1 && !key.InPlaces():
			return nil, fmt.Errorf("the ship's keys go by their place on a US keyboard, where %q needs Shift; name the key without it", name)
		case rival >= 0 && !slices.Contains(action.Keys, key):
			return nil, fmt.Errorf("%q is already given to %s, on line %d", name, d.given[rival].action.Name, d.given[rival].line)
		case !slices.Contains(keys, key):
			keys = append(keys, key)
		}
	}
	for _, key := range keys {
		// A default that is only repeated gives way, as it does when it is left out.
		if !slices.Contains(action.Keys, key) {
			d.given = append(d.given, binding{key, action, e.at.Line})
		}
	}
	return keys, nil
}

func (dev device) hint(name string) string {
	if dev.noun == gamepad.noun && keyboard.key(name) != "" {
		return " (this line is below [gamepad]; a key goes below [keys])"
	}
	var hint string
	if strings.Contains(name, "+") {
		hint = " (keys cannot be combined)"
	} else if strings.ContainsAny(name, ",; ") {
		hint = ` (several go in a list, such as ["a", "left"])`
	}
	var names []string
	for _, key := range dev.names {
		names = append(names, strings.TrimPrefix(string(key), window.PadPrefix))
	}
	return cmp.Or(diag.Suggest(fold(name), names), hint)
}
