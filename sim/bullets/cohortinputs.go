package bullets

import (
	"stagerun/sim/base"
	"stagerun/sim/formula"
)

// amounts computes an amount for each runner of the cohort that is running, and is false if any is a fault.
func (cs *cohorts) amounts(a *Amount, to []float64) bool {
	if a.Formula == nil {
		formula.Fill(to, a.Number)
		return true
	}
	cs.s.ctx.StepsRun += len(to) * a.Formula.Cost()
	// Whole vectors are quicker, even with numbers that are left over from before.
	cs.s.machine.Run(a.Formula, (len(to)+3)&^3, cs)
	copy(to, cs.s.machine.Result(0))
	return formula.Within(to, -largestAmount, largestAmount) == len(to)
}

// Load implements formula.Source. The inputs that steps read most are chosen once for the column.
func (cs *cohorts) Load(input formula.Input, column []float64) {
	s, c, column := cs.s, cs.running, column[:len(cs.running.bullets)]
	switch slot, inRow := rowSlot(input); {
	case input == formula.Angle:
		copy(column, s.properties(c.bullets, base.Angle))
	case inRow && input < formula.FirstValue:
		for j, b := range c.bullets {
			column[j] = b.row(b.i)[slot]
		}
	case inRow:
		values := len(c.bullets[0].pool.rule.Values)
		for j, t := range c.refs {
			column[j] = s.runners.all[t.index()].valuesInForce(values)[slot-firstValueSlot]
		}
	default:
		inputs := [...]formula.Input{input}
		for j, b := range c.bullets {
			s.readInputs(b, nil, inputs[:], column[j:], false)
		}
	}
}
