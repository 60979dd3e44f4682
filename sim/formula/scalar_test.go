package formula

import (
	"math"
	"math/rand/v2"
	"testing"
)

// inputs gives fixed numbers, and counts draws.
type inputs struct {
	numbers [3]float64
	draws   int
}

func (in *inputs) Load(input Input, column []float64) {
	if input == Random {
		in.draws++
		column[0] = float64(in.draws) / 7
	} else {
		column[0] = in.numbers[input]
	}
}

func randomProgram(random *rand.Rand) *Program {
	var b Builder
	terms := []Term{b.Number(0), b.Number(2.5), b.Load(Age), b.Load(X), b.Load(Y)}
	// Recent terms are likelier, so that branches nest.
	pick := func() Term { return terms[max(random.IntN(len(terms)), random.IntN(len(terms)))] }
	for range 1 + random.IntN(60) {
		var term Term
		switch op := Op(random.IntN(int(Abs) + 4)); op {
		case constant:
			term = b.Number(float64(random.IntN(9) - 4))
		case load:
			term = b.Load(Random)
		case call:
			first, second := b.Call("max", math.Max, pick(), pick()), b.Call("min", math.Min, pick(), pick())
			term = b.Apply(Subtract, first, second)
		case SinDeg, CosDeg, Floor, Abs:
			term = b.Apply(op, pick())
		case Select:
			term = b.Apply(Select, pick(), pick(), pick())
		case Abs + 1, Abs + 2, Abs + 3:
			term = b.Apply(Select, b.Apply(Less, pick(), pick()), pick(), pick())
		default:
			term = b.Apply(op, pick(), pick())
		}
		terms = append(terms, term)
	}
	return b.Program("", 0, terms[len(terms)-1])
}

func TestOneIsTheTwinOfRun(t *testing.T) {
	var m Machine
	for seed := range uint64(10_000) {
		random := rand.New(rand.NewPCG(seed, 0))
		p := randomProgram(random)
		forRun := inputs{numbers: [3]float64{float64(random.IntN(3)), random.NormFloat64(), 100 * random.NormFloat64()}}
		forOne := forRun
		m.Run(p, 1, &forRun)
		registers := m.Inputs(p)
		for i, input := range p.Inputs() {
			forOne.Load(input, registers[i:])
		}
		want, got := m.Result(0)[0], m.One(p)
		if math.Float64bits(got) != math.Float64bits(want) && (!math.IsNaN(got) || !math.IsNaN(want)) || forOne != forRun {
			t.Fatalf("seed %d: %v after %d draws, want %v after %d", seed, got, forOne.draws, want, forRun.draws)
		}
		if value, ok := p.Constant(); ok && (value != want || forRun.draws > 0) {
			t.Fatalf("seed %d: it is not the constant %v", seed, value)
		}
	}
}

func TestDrawsAreNeverShared(t *testing.T) {
	var b Builder
	if first := b.Load(Random); first == b.Load(Random) {
		t.Error("two draws are one term")
	}
}
