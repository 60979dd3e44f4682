package studio

import (
	"cmp"
	"math"
	"time"

	"stagerun/stage"
)

// A frame is made up for as far as twice the one before it, within these bounds. What passes that is a stall, such as a window
// being dragged or a machine asleep, and the ticks that it stands for would be played unseen.
const (
	shortestStall = 4 * time.Second / stage.TicksPerSecond
	longestFrame  = time.Second
)

// pace turns time into ticks, so that a slow machine loses none, and a stall is a pause.
type pace struct {
	owed float64
	// last is how much of the last frame was counted.
	last time.Duration
}

func (p *pace) due(elapsed time.Duration, speed float64) int {
	p.last = min(elapsed, max(2*cmp.Or(p.last, elapsed), shortestStall), longestFrame)
	earned := p.last.Seconds() * stage.TicksPerSecond * speed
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
