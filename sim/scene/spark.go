package scene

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

func (k SparkKind) String() string {
	return [...]string{"cancel", "graze", "hit", "shot", "blast", "capture"}[k]
}

// SparkTicks is how long a spark is kept.
const SparkTicks = 48

// Spark is a recent happening, for drawing. It is part of the world so that it is there after a seek, but is not hashed.
type Spark struct {
	Position Vec
	// Tick is the step in which it happened.
	Tick int32
	Kind SparkKind
	Look Look
}
