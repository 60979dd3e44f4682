package sim

import "time"

// Timing is where the last step's time went.
type Timing struct {
	Scripts, Motion, Collision time.Duration
	lap                        time.Time
}

// Total is the time of the whole step.
func (t *Timing) Total() time.Duration { return t.Scripts + t.Motion + t.Collision }

func (t *Timing) start() {
	if t != nil {
		*t = Timing{lap: time.Now()}
	}
}

func (t *Timing) scripts() {
	if t != nil {
		t.Scripts += t.sinceLap()
	}
}

func (t *Timing) motion() {
	if t != nil {
		t.Motion += t.sinceLap()
	}
}

func (t *Timing) collision() {
	if t != nil {
		t.Collision += t.sinceLap()
	}
}

func (t *Timing) sinceLap() time.Duration {
	elapsed := time.Since(t.lap)
	t.lap = t.lap.Add(elapsed)
	return elapsed
}
