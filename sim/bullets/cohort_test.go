package bullets

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"stagerun/sim/base"
	"stagerun/sim/formula"
	"stagerun/sim/scene"
)

// randomAmount is now and then a formula that is out of range for some bullets, or draws.
func randomAmount(random *rand.Rand) Amount {
	inputs := []formula.Input{
		formula.Age, formula.X, formula.Speed, formula.Angle, formula.Aim, formula.DriftX, formula.StartAngle, formula.Index,
		formula.FirstValue, formula.FirstValue + 1, formula.FirstField + formula.Input(base.Turn), formula.Random,
	}
	var b formula.Builder
	input := func() formula.Term { return b.Load(inputs[random.IntN(len(inputs))]) }
	result := b.Apply(formula.SinDeg, b.Apply(formula.Add, input(), input()))
	switch n := random.IntN(60); {
	case n < 20:
		return Amount{Number: float64(n-10) / 4}
	case n < 23:
		isLate := b.Apply(formula.Less, b.Number(30), b.Apply(formula.Add, b.Load(formula.Age), b.Load(formula.Index)))
		result = b.Apply(formula.Select, isLate, b.Number([]float64{math.NaN(), 1e7, -1e300}[n-20]), result)
	}
	return Amount{Formula: b.Program("", random.IntN(1000), result)}
}

func randomSteps(random *rand.Rand) *Program {
	var steps []Action
	for range 1 + random.IntN(3) {
		for range 1 + random.IntN(2) {
			step := Action{Op: Adjust, Count: Amount{Number: float64(random.IntN(2) * random.IntN(6))}, Curve: base.Curve(random.IntN(4))}
			for range 1 + random.IntN(2) {
				p, bases := base.Field(random.IntN(int(motionFields))), []Base{Absolute, Own, Aimed}
				if p != base.Angle {
					bases = bases[:2]
				}
				step.Changes[p] = Change{Base: bases[random.IntN(len(bases))], Amount: randomAmount(random)}
			}
			steps = append(steps, step)
		}
		steps = append(steps, Action{Op: Wait, Count: Amount{Number: float64(1 + random.IntN(2))}})
	}
	first := random.IntN(len(steps))
	steps = slices.Concat(steps[first:], steps[:first])
	loop := Action{Op: Repeat, Count: Amount{Number: float64(1 + random.IntN(12))}, Body: &Program{Steps: steps}, With: []Assignment{{Slot: 1, Amount: randomAmount(random)}}}
	if random.IntN(10) == 0 {
		fork := Action{Op: Fork, Body: randomSteps(random)}
		return &Program{Steps: []Action{fork, loop}}
	}
	if random.IntN(4) == 0 {
		loop.Op = Forever
	}
	return &Program{Steps: []Action{loop, {Op: Vanish}}}
}

// historyOfSteps fires bullets of several kinds in turn, and gives all that can be seen of each tick.
func historyOfSteps(seed uint64) (history []string, hadCohorts bool) {
	random, h := rand.New(rand.NewPCG(seed, 0)), newHarness()
	kinds := make([]*Kind, 1+random.IntN(5))
	for i := range kinds {
		kinds[i] = kindWith(func(k *Kind) {
			k.Values, k.Steps, k.Turn, k.Life = []string{"a", "b"}, randomSteps(random), float64(random.IntN(2)), random.IntN(60)
		})
	}
	formation := Single
	formation.Ring = 1 + random.IntN(20)
	for tick := 0; tick < 40 && h.ctx.Fault == nil; tick++ {
		for i := 0; i < 12 && tick < 5; i++ {
			h.Fire(&Volley{
				Kind: kinds[i%len(kinds)], Formation: &formation, Speed: 2, Angle: float64(7 * i), Values: []float64{float64(i), 1}, Origin: scene.Origin(i),
			})
		}
		if tick == 9 {
			h.Change(h.ref(scene.ID(1+random.IntN(60))), []base.Setting{{Field: base.X, Value: 50}}, base.Ease{Ticks: 9})
		}
		if h.advance(1, 0); h.ctx.Fault != nil {
			history = append(history, fmt.Sprint(h.ctx.Fault.Message, h.ctx.Fault.Origin, h.ctx.Fault.Formula.Line))
		} else {
			history = append(history, fmt.Sprint(h.ctx.Digest, h.ctx.StepsRun, h.ctx.Budget, h.ctx.Numbers))
		}
	}
	return history, h.cohorts != nil && h.cohorts.running != nil
}

func TestCohortsGiveTheResultsOfSingleResumes(t *testing.T) {
	const seeds = 300
	usual, withCohorts, faults := smallestCohort, 0, 0
	defer func() { smallestCohort = usual }()
	for seed := range uint64(seeds) {
		smallestCohort = math.MaxInt
		want, _ := historyOfSteps(seed)
		smallestCohort = usual
		got, hadCohorts := historyOfSteps(seed)
		if !slices.Equal(got, want) {
			t.Fatalf("seed %d: the last tick gave %s, and singly %s", seed, got[len(got)-1], want[len(want)-1])
		}
		withCohorts, faults = withCohorts+int(base.Number(hadCohorts)), faults+int(base.Number(len(got) < 40))
	}
	if withCohorts < seeds/2 || faults < seeds/10 || faults > seeds*3/4 {
		t.Errorf("of %d runs, %d had cohorts and %d ended in a fault", seeds, withCohorts, faults)
	}
}

func TestTheLimitOnStepsBlamesTheRunnerThatPassesIt(t *testing.T) {
	turn, wait := Action{Op: Adjust}, Action{Op: Wait, Count: Amount{Number: 1}}
	turn.Changes[base.Angle] = Change{Base: Own, Amount: Amount{Number: 1}}
	kind := kindWith(func(k *Kind) { k.Steps = &Program{Steps: []Action{turn, wait}} })
	const runners, stepsOfEach = 20, 3
	for blamed := range runners {
		h := newHarness()
		for i := range runners {
			h.Fire(&Volley{Kind: kind, Formation: &Single, Origin: scene.Origin(i)})
		}
		h.ctx.StepsRun = maxStepsPerTick - stepsOfEach*blamed
		if h.Steer(nil); h.ctx.Fault == nil || h.ctx.Fault.Origin != scene.Origin(blamed) {
			t.Errorf("with room for %d runners, the fault is %+v", blamed, h.ctx.Fault)
		}
	}
}
