package scene

// Show is what a stage puts around the play: backgrounds, shakes and words. None of it is state.
// A Shape in it is one of the stage's sprites, or 0 for none.
type Show struct {
	// Background came on at the tick Changed, in place of Previous. With no layers it is the plain one.
	Background, Previous []Layer
	Changed              int
	Shake                Shake
	Line                 Line
	// Announced is true if the phase under way has an announcement, which shows the Portrait.
	Announced bool
	Portrait  Shape
	// Phase is the last phase to have ended, if it has a notice.
	Phase PhaseResult
	// Ship is the player's sprite, and Items those of the items.
	Ship     Shape
	ShipSize float32
	Items    [ItemKinds]Shape
	// Spared is true once something has hit the player while nobody played.
	Spared bool
	// Ending is set only in the scenes that follow a run's last tick.
	Ending *Ending
}

// Scenery is a built-in background.
type Scenery uint8

// The built-in backgrounds.
const (
	Plain Scenery = iota
	Stars
	Clouds
	Forest
	Grid
	Mandala
)

// SceneryNames is the name of each Scenery.
var SceneryNames = []string{"plain", "stars", "clouds", "forest", "grid", "mandala"}

// Layer is one picture of a background, repeated to fill the field.
type Layer struct {
	// Sprite is the picture. If there is none, the Scenery is.
	Sprite  Shape
	Scenery Scenery
	// Color counts only if the layer is Tinted.
	Color        Color
	Tinted, Glow bool
	Alpha        float32
	// Velocity is in units a tick. Width is that of one copy of the picture, or 0 for the field's.
	Velocity Vec
	Width    float32
}

// ShakeTicks is how long a shake lasts unless it is told.
const ShakeTicks = 30

// Shake moves the picture by up to Strength units, and dies away over its Ticks.
type Shake struct {
	Strength       float32
	Started, Ticks int
}

// At is the strength that is left at a tick.
func (s Shake) At(tick int) float32 {
	left := s.Started + s.Ticks - tick
	if tick < s.Started || left <= 0 {
		return 0
	}
	return s.Strength * float32(left) / float32(s.Ticks)
}

// The limits of a shake and of a line, and how long a line lasts unless it is told.
const (
	MaxShake     = 100
	MaxLineBytes = 1000
	LineTicks    = 180
)

// Line is something said. It shows for its Ticks, unless a newer one takes its place.
type Line struct {
	Speaker, Text  string
	Portrait       Shape
	Started, Ticks int
}

// PhaseResult is how a phase went.
type PhaseResult struct {
	Name           string
	Started, Ended int
	Captured       bool
	// Bonus is what the phase offered.
	Bonus int64
}

// EndingTicks is how long the end of a run plays out.
const EndingTicks = 240

// Ending is how a run ended.
type Ending struct {
	// Tick is the run's last.
	Tick    int
	Cleared bool
	// Phases is those that ended, in order.
	Phases []PhaseResult
}
