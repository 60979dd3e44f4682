// Package base is what the bullets and the rules of play have in common: the clock, the limits, the hash, and small values.
package base

import (
	"reflect"
	"slices"

	"stagerun/collision"
	"stagerun/sim/scene"
)

// Vec is a point or a displacement.
type Vec = collision.Vec

// Context is the state that every part of a world reads, or adds to.
type Context struct {
	Settings scene.Settings
	// Tick is the number of steps made. EnemyMoves is Tick, plus one once things have moved in this step.
	// Moves is the same, less the steps in which time was stopped. The ages and timers of bullets count in it.
	Tick, EnemyMoves, Moves int
	// TimeStopped is how many more steps the bullets, the shots and the player are held.
	TimeStopped int
	// KeepsMoves has bullets keep their last moves, for scripts that ask. Otherwise a change of course hides them.
	KeepsMoves bool
	Shared     []Shared
	// PlayerPath is the player's move in this step. It ends where the player is.
	PlayerPath collision.Leg
	Digest     Digest
	Sparks     []scene.Spark
	Cues       scene.Cues
	// Gone is the enemies and the watched bullets that have ended, until the director takes them.
	Gone []Ref

	// Fault is the error that stopped the world, or nil.
	Fault *Fault
	// Budget is the work that this step may still do, and StepsRun counts the steps of bullets in it.
	Budget   collision.Budget
	StepsRun int
	// Numbers is the memory that bullets, and shots, take besides their fixed part, in 64-bit numbers.
	Numbers [2]int
}

// BeginStep renews the limits of a step, and drops the sparks that have faded.
func (c *Context) BeginStep() {
	c.Budget, c.StepsRun = maxWork, 0
	if len(c.Sparks) > 0 {
		c.dropFadedSparks()
	}
}

func (c *Context) dropFadedSparks() {
	faded := 0
	for faded < len(c.Sparks) && c.Tick-int(c.Sparks[faded].Tick) >= scene.SparkTicks {
		faded++
	}
	if faded > 0 {
		c.Sparks = slices.Delete(c.Sparks, 0, faded)
	}
}

// Spark notes something to draw.
func (c *Context) Spark(kind scene.SparkKind, at Vec, look scene.Look) {
	// The rare kinds have room of their own, so that a bomb's puffs cannot crowd them out.
	const maxSparks = 8192
	if len(c.Sparks) < maxSparks || kind != scene.CancelSpark && len(c.Sparks) < maxSparks+256 {
		c.Sparks = append(c.Sparks, scene.Spark{Position: at, Tick: int32(c.Tick), Kind: kind, Look: look})
	}
}

// TakeGone appends what has ended since it was last called, in spawn order.
func (c *Context) TakeGone(out []Ref) []Ref {
	if len(c.Gone) > 0 {
		slices.SortFunc(c.Gone, Ref.Compare)
		out, c.Gone = append(out, c.Gone...), c.Gone[:0]
	}
	return out
}

// Clone shares no memory with c.
func (c *Context) Clone() Context {
	clone := *c
	clone.Sparks, clone.Gone, clone.Shared = slices.Clone(c.Sparks), slices.Clone(c.Gone), slices.Clone(c.Shared)
	return clone
}

// DeleteWhere is slices.DeleteFunc without a copy of each large element for the test.
func DeleteWhere[T any](items []T, dead func(*T) bool) []T {
	kept := 0
	for i := range items {
		if !dead(&items[i]) {
			if kept != i {
				items[kept] = items[i]
			}
			kept++
		}
	}
	return slices.Delete(items, kept, len(items))
}

// BytesOf is the memory of a list's elements.
func BytesOf[T any](list []T) int { return len(list) * int(reflect.TypeFor[T]().Size()) }
