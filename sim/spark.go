package sim

import "slices"

// SparkKind is what a spark shows.
type SparkKind uint8

// The kinds of spark.
const (
	CancelSpark SparkKind = iota
	GrazeSpark
	HitSpark
	ShotSpark
	BlastSpark
	CaptureSpark
)

// SparkTicks is how long a spark is kept.
const SparkTicks = 48

const maxSparks = 8192

// Spark is a recent happening, for drawing. It is part of the world so that it is there after a seek, but is not hashed.
type Spark struct {
	Position Vec
	// Tick is the step in which it happened.
	Tick int32
	Kind SparkKind
	Look Look
}

func (w *World) spark(kind SparkKind, at Vec, look Look) {
	// The rare kinds have room of their own, so that a bomb's puffs cannot crowd them out.
	if len(w.Sparks) < maxSparks || kind != CancelSpark && len(w.Sparks) < maxSparks+256 {
		w.Sparks = append(w.Sparks, Spark{Position: at, Tick: int32(w.Tick), Kind: kind, Look: look})
	}
}

func (w *World) fadeSparks() {
	faded := 0
	for faded < len(w.Sparks) && w.Tick-int(w.Sparks[faded].Tick) >= SparkTicks {
		faded++
	}
	if faded > 0 {
		w.Sparks = slices.Delete(w.Sparks, 0, faded)
	}
}
