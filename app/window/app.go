// Package window shows draw lists, plays sound and reports keys. It is the only package that needs cgo,
// and in a build without the window it only says how to get one.
package window

import (
	"errors"
	"image"
	"io"
	"time"

	"stagerun/app/render"
)

// The reasons that there can be no window. The errors that wrap them say what to do about it.
var (
	ErrNoDisplay = errors.New("cannot open a window")
	ErrNotBuilt  = errors.New("this build has no window")
)

// App is what a window shows.
type App interface {
	// Frame is called up to 60 times a second. The input is reused by the next call.
	Frame(in *Input) Output
}

// Input is the window as it is now, and what has happened since the last frame.
type Input struct {
	// Elapsed is the time since the last frame.
	Elapsed time.Duration
	// Size is in real pixels, as are all points. It is never empty.
	Size image.Point
	// Events are in order. A tap between two frames is here, though it never shows in Held.
	Events []Event
	Held   map[Key]bool
	Mouse  render.Point
	// NoSoundDevice is true once the Sound has turned out to have nowhere to go.
	NoSoundDevice bool
}

// Output is what an app wants of a frame.
type Output struct {
	// List must have been Reset to the input's Size. With none, the window stays as it is.
	List *render.List
	// Sound is an endless stream in the format of package audio, read on another goroutine. The first one given is kept.
	Sound io.Reader
	// Title, if set, replaces the window's.
	Title string
	// FullScreen is the state wanted, not a toggle.
	FullScreen bool
	Quit       bool
}

// EventKind is what an event is.
type EventKind uint8

// The kinds of event.
const (
	// Press, Repeat and Release have a Key and Modifiers. Only the keyboard repeats.
	Press EventKind = iota
	Repeat
	Release
	// Typed has the Char that the user's keyboard layout makes of a press or a repeat. It follows that event.
	Typed
	// Move is the mouse moving, and Scroll has the Notches that its wheel turned, away from the user.
	Move
	Scroll
	// Blur is the window losing the keyboard. Releases of the keys held follow it.
	Blur
	// Drop has the Path of a file or folder that was dropped on the window. Several dropped together are several events of one frame.
	Drop
)

// Event is one thing that the user did.
type Event struct {
	Kind      EventKind
	Key       Key
	Modifiers Modifiers
	Char      rune
	Notches   float32
	Path      string
	// Mouse is where the mouse was at the time.
	Mouse render.Point
}

// Modifiers is the modifier keys held.
type Modifiers uint8

// The modifiers.
const (
	WithShift Modifiers = 1 << iota
	WithControl
	WithAlt
	WithSuper
)

// Key is a key or a button. A key that prints is its character on a US keyboard, unshifted, as in "z", "1" or "[",
// whatever the user's layout. The function keys are "f1" to "f12".
type Key string

// The keys that do not print, and the buttons. A gamepad's left stick presses the same keys as its cross.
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
	Home      Key = "home"
	End       Key = "end"
	PageUp    Key = "page-up"
	PageDown  Key = "page-down"
	Shift     Key = "shift"
	Control   Key = "control"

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
