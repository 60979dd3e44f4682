package sim

// ID numbers the members of a class in spawn order, from 1. It is never reused.
type ID uint32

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
	First ID
	Count uint32
	Class Class
}

// Member is the index-th thing of a volley.
func (r Ref) Member(index uint32) Ref {
	return Ref{First: r.First + ID(index), Count: 1, Class: r.Class}
}

func (r Ref) end() ID { return r.First + ID(r.Count) }

// Origin is the director's own number for the line that made something. It is not hashed.
type Origin uint32

// Scope is the director's own number for a run of an event: signals stay inside it. It is not hashed.
type Scope uint32
