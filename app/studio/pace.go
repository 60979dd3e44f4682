package studio

import (
	"math"
	"time"

	"stagerun/stage"
)

// longestFrame is the most time that is made up for. A longer gap is a machine that slept, not a slow frame.
const longestFrame = time.Second

// pace turns time into ticks, so that slow frames lose none.
type pace struct{ owed float64 }

func (p *pace) due(elapsed time.Duration, speed float64) int {
	earned := min(elapsed, longestFrame).Seconds() * stage.TicksPerSecond * speed
	p.owed += earned
	// A frame that comes a little early or late keeps its usual count, as 0 and then 2 would look like a stutter.
	ticks := math.Round(earned)
	if ticks == 0 || math.Abs(p.owed-ticks) > 0.75 {
		ticks = max(math.Round(p.owed), 0)
	}
	p.owed -= ticks
	return int(ticks)
}

// stepDeadline is when a frame must stop stepping. Where drawing is slow, stepping gets a like share.
func stepDeadline(elapsed time.Duration) (deadline time.Time) {
	return time.Now().Add(min(max(elapsed*3/4, 12*time.Millisecond), 100*time.Millisecond))
}
