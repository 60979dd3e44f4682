// Package window shows draw lists, plays sound and reports keys. It has two shells: a desktop window, which is the only
// code that needs cgo, and a web page's canvas. In a build with neither it only says how to get the window.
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

// The smallest size of a window.
const (
	LeastWidth  = 240
	LeastHeight = 180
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
	// Touches is true while the mouse is really a finger: on a phone, or from a touch until a key or a real mouse is pressed.
	Touches bool
	// Keyboard is the user's layout. It is replaced when that changes, and never written to.
	Keyboard Keyboard
	// ChosenSize is the size that the user has dragged the window to, as Run takes it, or zero.
	ChosenSize image.Point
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
	// A press or a repeat also has the Char that it types, if any.
	Press EventKind = iota
	Repeat
	Release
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
