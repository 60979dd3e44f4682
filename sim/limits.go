package sim

import (
	"fmt"

	"stagerun/internal/formula"
)

// Limits on a world. Passing one is an error, never a silent drop, and they only ever rise.
const (
	MaxBullets = 2_500_000
	MaxLasers  = 50_000
	MaxEnemies = 50_000
	MaxItems   = 100_000
	// MaxMagnitude bounds every coordinate and speed that enters the world, so that no sum of them overflows.
	MaxMagnitude = 1e6
	// MaxTicks bounds every wait and lifetime.
	MaxTicks = 1_000_000_000
	// MaxValues bounds the values of a kind, and MaxTrail the ticks in a curvy laser.
	MaxValues = 40
	MaxTrail  = 600

	maxFired        = 4_000_000_000
	maxBlocks       = 200_000
	maxRunners      = 1_000_000
	maxStepsPerTick = 30_000_000
	maxWork         = 250_000_000
	maxNumbers      = 50_000_000
	maxStepDepth    = 200
)

// Fault is an error of a script that only showed while the world ran.
type Fault struct {
	Message string
	// Origin is where the bullet or enemy concerned came from.
	Origin Origin
	// Formula is the formula at fault, if one is.
	Formula *formula.Program
}

func (f *Fault) Error() string { return f.Message }

func (w *World) fail(origin Origin, program *formula.Program, format string, args ...any) {
	if w.fault == nil {
		w.fault = &Fault{Message: fmt.Sprintf(format, args...), Origin: origin, Formula: program}
	}
}

// spend counts work that grows as a product, before it is done, and is false once the world has a fault.
// Nothing is counted that depends on the broad phase, so that the limit is the same under each.
func (w *World) spend(work int, origin Origin, program *formula.Program) bool {
	if !w.work.budget.Spend(work) {
		w.failWork(origin, program)
	}
	return w.fault == nil
}

func (w *World) failWork(origin Origin, program *formula.Program) {
	w.fail(origin, program, "too much work in one tick: the limit is %d for formulas' operations times their bullets, "+
		"shots times enemies, walls times bullets, and the tests of lasers and bounces", maxWork)
}

// holds is false, with a fault, if the bullets cannot carry some more numbers.
func (w *World) holds(more int, origin Origin) bool {
	if w.bullets.numbers()+w.shots.numbers()+more > maxNumbers {
		w.fail(origin, nil, "the bullets carry too many numbers: the limit is %d for their values and eases, "+
			"and a copy of the values for each list with \"with\" that their steps are in", maxNumbers)
	}
	return w.fault == nil
}

// numbers is the memory that bullets take besides their fixed part, in 64-bit numbers.
func (s *swarm) numbers() int {
	const perEasing, perTether = 17, 5
	return s.rowNumbers + s.runners.numbers + perEasing*len(s.easings) + perTether*len(s.tethers)
}

// Fault is the error that stopped the world, or nil.
func (w *World) Fault() *Fault { return w.fault }
