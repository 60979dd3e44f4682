package bullets

import "stagerun/sim/scene"

// Limits on one store. Passing one is a fault, and they only ever rise.
const (
	maxFired        = 4_000_000_000
	maxBlocks       = 200_000
	maxRunners      = 1_000_000
	maxStepsPerTick = 30_000_000
	maxStepDepth    = 200
)

// holds is false, with a fault, if the bullets cannot carry some more numbers.
func (s *Store) holds(more int, origin scene.Origin) bool {
	s.countNumbers()
	return s.ctx.Holds(more, origin)
}

func (s *Store) countNumbers() { s.ctx.Numbers[s.class] = s.numbers() }

func (s *Store) numbers() int {
	const perEasing, perAttachment = 17, 5
	return s.rowNumbers + s.runners.numbers + perEasing*s.easings.count() + perAttachment*len(s.attachments)
}
