package render

import (
	"math"
	"time"

	"stagerun/collision"
	"stagerun/sim/scene"
)

// The figures of treeTimes. The query at the mouse follows the player's.
const (
	buildTime = iota
	scanTime
	queryTime
	timeCount = queryTime + 2
)

// framesBetweenTimings keeps a figure still for long enough to be read.
const framesBetweenTimings = 20

// treeTimes is how long the work of the overlay's tree takes. A figure is measured again only when what it is about has
// changed, and at most one in a frame.
type treeTimes struct {
	frame   int
	figures [timeCount]struct {
		nanoseconds float64
		about       timedWork
	}
}

type timedWork struct {
	settings    collision.Settings
	tick, count int
	center      scene.Vec
}

func (times *treeTimes) update(t *overlayTree, tick int) {
	times.frame++
	for i := range queryTime + len(t.queries) {
		q, figure := t.queries[max(i-queryTime, 0)], &times.figures[i]
		now := timedWork{t.settings, tick, len(t.x), q.center}
		due := (times.frame+i)%framesBetweenTimings == 0
		if now.settings == figure.about.settings && (!due || now == figure.about) {
			continue
		}
		work := func() { t.ask(t.tree, q) }
		switch i {
		case buildTime:
			work = t.build
		case scanTime:
			work = func() { t.ask(t.scan, q) }
		}
		figure.nanoseconds, figure.about = nanosecondsOf(work), now
	}
}

func (times *treeTimes) text(figure int) string {
	return microseconds(times.figures[figure].nanoseconds)
}

// nanosecondsOf is the time of one call, from the fastest of a few short rounds, as another may have been interrupted.
func nanosecondsOf(work func()) float64 {
	const rounds, roundTime, allTime = 3, 50 * time.Microsecond, 500 * time.Microsecond
	// A browser's clock, or that of Windows, moves in steps, so the first round starts on one.
	began := time.Now()
	for work(); time.Since(began) == 0; {
		work()
	}
	best := math.Inf(1)
	for range rounds {
		start, calls, spent := time.Now(), 0, time.Duration(0)
		for spent < roundTime {
			batch := calls/8 + 1
			for range batch {
				work()
			}
			calls, spent = calls+batch, time.Since(start)
		}
		if best = min(best, float64(spent)/float64(calls)); time.Since(began) > allTime {
			break
		}
	}
	return best
}
