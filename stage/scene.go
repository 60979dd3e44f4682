package stage

import (
	"iter"

	"stagerun/collision"
	"stagerun/sim/scene"
)

// These are the types of package scene, which documents their fields and has the constants for shapes, sparks and items.
type (
	// Scene is all that there is to draw at a tick.
	Scene = scene.Scene
	// Vec is a point or a displacement. The origin is the field's center, and y is up.
	Vec = scene.Vec
	// Rect is a box that includes its edges.
	Rect = collision.Rect
	// Settings is the field, and how the player starts and moves.
	Settings = scene.Settings
	// Look is how something is drawn.
	Look = scene.Look
	// Boss is the fight under way. Its zero value is none.
	Boss = scene.Boss
	// Item is something for the player to collect.
	Item = scene.Item
	// Census is how much a run holds.
	Census = scene.Census
	// Detail is all that is known of one bullet or laser.
	Detail = scene.Detail
	// Columns is some bullets, as one slice for each coordinate.
	Columns = scene.Columns
	// Origin is a run's own number for the line that made something.
	Origin = scene.Origin
	// Hazards is what could hit or block a player during one step.
	Hazards = scene.Hazards
)

// TicksPerSecond is how often a run steps when it is played.
const TicksPerSecond = scene.TicksPerSecond

// EndingTicks is how long an Epilogue lasts.
const EndingTicks = scene.EndingTicks

// Scene gives all that there is to draw. It reuses the memory of an earlier scene, unless that is nil.
// Like every other way to read a run, it changes nothing.
func (r *Run) Scene(reuse *Scene) *Scene {
	if reuse == nil {
		reuse = &Scene{}
	}
	r.world.Fill(reuse)
	reuse.Show = r.show()
	return reuse
}

// Settings is the field, and how the player starts and moves.
func (r *Run) Settings() Settings { return r.world.Settings }

// Boss is the fight under way.
func (r *Run) Boss() Boss { return r.world.Boss }

// Items visits the items in spawn order.
func (r *Run) Items() iter.Seq[Item] { return r.world.Items }

// Census counts what is alive.
func (r *Run) Census() Census { return r.world.Census() }

// BulletColumns visits the hostile bullets in bulk, with no copy made.
func (r *Run) BulletColumns() iter.Seq[Columns] { return r.world.Bullets.Columns }

// Inspect finds a bullet or a laser by its ID. It is false for a dead one.
func (r *Run) Inspect(id uint32) (Detail, bool) { return r.world.Bullets.Inspect(scene.ID(id)) }
