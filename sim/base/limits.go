package base

import (
	"fmt"

	"stagerun/sim/formula"
	"stagerun/sim/scene"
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

	maxWork    = 250_000_000
	maxNumbers = 50_000_000
)

// Fault is an error of a script that only showed while the world ran.
type Fault struct {
	Message string
	// Origin is where the bullet or enemy concerned came from.
	Origin scene.Origin
	// Formula is the formula at fault, if one is.
	Formula *formula.Program
}

func (f *Fault) Error() string { return f.Message }

// Fail stops the world, unless it has a fault already.
func (c *Context) Fail(origin scene.Origin, program *formula.Program, format string, args ...any) {
	if c.Fault == nil {
		c.Fault = &Fault{Message: fmt.Sprintf(format, args...), Origin: origin, Formula: program}
	}
}

// Spend counts work that grows as a product, before it is done, and is false once the world has a fault.
// Nothing is counted that depends on the broad phase, so that the limit is the same under each.
func (c *Context) Spend(work int, origin scene.Origin, program *formula.Program) bool {
	if !c.Budget.Spend(work) {
		c.failWork(origin, program)
	}
	return c.Fault == nil
}

// MayHaveFailed is true if there is a fault, or if Spend would set one.
func (c *Context) MayHaveFailed() bool { return c.Fault != nil || c.Budget < 0 }

// Spent is the work counted in this step.
func (c *Context) Spent() int { return int(maxWork - c.Budget) }

func (c *Context) failWork(origin scene.Origin, program *formula.Program) {
	c.Fail(origin, program, "too much work in one tick: the limit is %d for formulas' operations times their bullets, "+
		"shots times enemies, walls times bullets, the tests of lasers and bounces, and changes of fields and looks", maxWork)
}

// Holds is false, with a fault, if the bullets cannot carry some more numbers.
func (c *Context) Holds(more int, origin scene.Origin) bool {
	if c.Numbers[Bullets]+c.Numbers[Shots]+more > maxNumbers {
		c.Fail(origin, nil, "the bullets carry too many numbers: the limit is %d for their values and eases, "+
			"and a copy of the values for each list with \"with\" that their steps are in", maxNumbers)
	}
	return c.Fault == nil
}

// HasRoom reports whether Spend and Holds would allow some more work and numbers.
func (c *Context) HasRoom(work, numbers int) bool {
	return c.Spent()+work < maxWork && c.Numbers[Bullets]+c.Numbers[Shots]+numbers <= maxNumbers
}
