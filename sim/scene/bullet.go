package scene

// Bullet is one bullet or shot, or the head of a laser.
type Bullet struct {
	ID       ID
	Position Vec
	// Velocity is its last move, and Heading a unit vector.
	Velocity, Heading Vec
	Speed, Radius     float32
	// Length is above 0 for a long bullet, whose hitbox is a capsule of that length along its Facing, with its center at Position.
	Length float32
	Look   Look
	Style  Style
	// Hostile is false for a harmless bullet, an emitter, a shot and the head of a laser.
	Hostile bool
	// Harmful is true if it can hit the player as it is now: it is hostile, its delay is over, and it has not hit yet.
	Harmful bool
	// Age is the number of moves made. During the kind's delay it is negative.
	Age    int32
	Origin Origin
}

// Angle is the Heading in degrees, from 0 up to 360.
func (b *Bullet) Angle() float64 { return Vec{}.AngleTo(b.Heading) }

// Facing is the Heading, or the way that the bullet really goes if it drifts.
func (b *Bullet) Facing() Vec {
	if drift := b.Velocity.Sub(b.Heading.Scale(b.Speed)); drift.Dot(drift) > 1e-6 && b.Velocity.Dot(b.Velocity) > 1e-6 {
		return b.Velocity.Scale(1 / b.Velocity.Length())
	}
	return b.Heading
}

// Form is how a laser's body hangs on its head, which is a bullet like any other.
type Form uint8

// The forms.
const (
	// Straight reaches out from its head, along the heading.
	Straight Form = iota
	// Loose is a segment that trails behind its head.
	Loose
	// Curvy is the path that its head has taken.
	Curvy
	// Path is a curve that a formula gives anew at each tick.
	Path
)

// FormNames is the name of each Form.
var FormNames = []string{"straight", "loose", "curvy", "path"}

func (f Form) String() string { return FormNames[f] }

// Laser is one laser. It is Harmful once its warning is over, unless its kind is harmless.
type Laser struct {
	Bullet
	Form Form
	// Points is its middle line, from tail to head, or for a straight or path laser from its source outward.
	Points []Vec
	// Width is its half width now, which grows to the Radius.
	Width float32
}

// Detail is all that is known of one bullet, shot or laser.
type Detail struct {
	Bullet
	// Angle is the heading in degrees as scripts read it, from 0 up to 360.
	Angle                      float64
	IsLaser, IsEmitter, Grazed bool
	// Fields is those of its kind that are not at their defaults, by their names in Lua.
	Fields []Field
	// Values is its kind's values as they are now. Start is how it was fired, as formulas and steps read that, or nil if it keeps none of it.
	Values, Start []Field
}

// Motion is the speed and direction of its Velocity. They differ from Speed and Angle if it drifts, follows a place formula,
// is attached, or flies backward. One that is still has its own Angle.
func (d *Detail) Motion() (speed float32, angle float64) {
	if d.Velocity == (Vec{}) {
		return 0, d.Angle
	}
	return d.Velocity.Length(), Vec{}.AngleTo(d.Velocity)
}

// Field is a name and a value, as text.
type Field struct{ Name, Value string }

// Columns is some hostile bullets that are alike, in no order. The slices are the run's own memory:
// they must not be changed, and last only until its next step.
type Columns struct {
	X, Y                      []float32
	HeadingX, HeadingY, Speed []float32
	// DriftX and DriftY are nil for bullets that have no drift.
	DriftX, DriftY []float32
	// Radius holds the hitbox of each. For long bullets, and those that have been changed, it is that of the largest.
	Radius float32
	// Delayed is true of bullets that were still and harmless in the last step.
	Delayed bool
}

// Velocity is the last move of one of the bullets.
func (c *Columns) Velocity(i int) Vec {
	velocity := Vec{X: c.HeadingX[i], Y: c.HeadingY[i]}.Scale(c.Speed[i])
	if c.DriftX != nil {
		velocity = velocity.Add(Vec{X: c.DriftX[i], Y: c.DriftY[i]})
	}
	return velocity
}
