package base

import (
	"cmp"

	"stagerun/sim/scene"
)

// Class is a family of things that share one run of IDs.
type Class uint8

// The classes. Lasers and emitters are Bullets.
const (
	Bullets Class = iota
	Shots
	Enemies
)

// Ref names one thing, or the consecutive members of a volley. It stays valid as they die.
type Ref struct {
	First scene.ID
	Count uint32
	Class Class
}

// Member is the index-th thing of a volley.
func (r Ref) Member(index uint32) Ref {
	return Ref{First: r.First + scene.ID(index), Count: 1, Class: r.Class}
}

// End is the ID after the last member.
func (r Ref) End() scene.ID { return r.First + scene.ID(r.Count) }

// Scope is the director's own number for a run of an event: signals stay inside it. It is not hashed.
type Scope uint32

// Compare orders by class, and then in spawn order.
func (r Ref) Compare(other Ref) int {
	return cmp.Or(cmp.Compare(r.Class, other.Class), cmp.Compare(r.First, other.First))
}
