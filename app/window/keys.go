package window

import (
	"fmt"
	"slices"
	"strings"
)

// Key is a key or a button. A key that prints is named for its place, by its character in Places, whatever the user's layout.
type Key string

// Places is the characters of a US keyboard, unshifted.
const Places = "`1234567890-=qwertyuiop[]\\asdfghjkl;'zxcvbnm,./"

// Keyboard gives the character that each key prints with no modifier, in lower case, or 0 if that is not known.
// A key that is not listed prints what it does on a US keyboard.
type Keyboard map[Key]rune

// The keys that Places does not name, and the buttons. A gamepad's left stick presses the same keys as its cross.
const (
	Left      Key = "left"
	Right     Key = "right"
	Up        Key = "up"
	Down      Key = "down"
	Space     Key = "space"
	Enter     Key = "enter"
	Escape    Key = "escape"
	Tab       Key = "tab"
	Backspace Key = "backspace"
	Insert    Key = "insert"
	Delete    Key = "delete"
	Home      Key = "home"
	End       Key = "end"
	PageUp    Key = "page-up"
	PageDown  Key = "page-down"
	Shift     Key = "shift"
	Control   Key = "control"
	Alt       Key = "alt"
	// ISO is the key that many keyboards have to the right of the left Shift.
	ISO Key = "iso"

	MouseLeft   Key = "mouse-left"
	MouseRight  Key = "mouse-right"
	MouseMiddle Key = "mouse-middle"

	PadLeft        Key = "pad-left"
	PadRight       Key = "pad-right"
	PadUp          Key = "pad-up"
	PadDown        Key = "pad-down"
	PadA           Key = "pad-a"
	PadB           Key = "pad-b"
	PadX           Key = "pad-x"
	PadY           Key = "pad-y"
	PadLeftBumper  Key = "pad-left-bumper"
	PadRightBumper Key = "pad-right-bumper"
	PadBack        Key = "pad-back"
	PadStart       Key = "pad-start"
)

// NamedKeys is every key of the keyboard that is not in Places.
var NamedKeys = slices.Concat(
	[]Key{Left, Right, Up, Down, Space, Enter, Escape, Tab, Backspace, Insert, Delete, Home, End, PageUp, PageDown, Shift, Control, Alt, ISO},
	numbered("f%d", 1, 12), numbered("numpad-%d", 0, 9),
	[]Key{"numpad-plus", "numpad-minus", "numpad-times", "numpad-divide", "numpad-point"},
)

// PadPrefix starts the name of every key of a gamepad.
const PadPrefix = "pad-"

// InPlaces reports whether the key is one of Places.
func (k Key) InPlaces() bool { return len(k) == 1 && strings.ContainsRune(Places, rune(k[0])) }

// OnPad reports whether the key is a gamepad's.
func (k Key) OnPad() bool { return strings.HasPrefix(string(k), PadPrefix) }

func numbered(format string, first, last int) (keys []Key) {
	for n := first; n <= last; n++ {
		keys = append(keys, Key(fmt.Sprintf(format, n)))
	}
	return keys
}

// PadButtons is a gamepad's buttons by number, from 1. One of an unknown make gets these names in the order of its own buttons,
// which on most is near enough to play at once.
var PadButtons = append([]Key{
	PadA, PadB, PadX, PadY, PadLeftBumper, PadRightBumper, "pad-left-trigger", "pad-right-trigger",
	PadBack, PadStart, "pad-left-stick", "pad-right-stick",
}, numbered("pad-%d", 13, 32)...)

const padAxes = 8

var (
	padCross = [4]Key{PadUp, PadRight, PadDown, PadLeft}
	// These are the keys at the low and the high end of each axis.
	padLows  = append([]Key{PadLeft, PadUp}, numbered("pad-axis-%d-", 3, padAxes)...)
	padHighs = append([]Key{PadRight, PadDown}, numbered("pad-axis-%d+", 3, padAxes)...)
)

// PadKeys is every key of a gamepad.
var PadKeys = slices.Concat(padCross[:], PadButtons, padLows[2:], padHighs[2:])
