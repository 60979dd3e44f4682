package script

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox"
	"stagerun/sim"
	"stagerun/sim/formula"
	"stagerun/sim/scene"
)

// formulaWriter writes formulas over the numbers p, q and r, the truth values f and g, a table t and a function h.
type formulaWriter struct{ *rand.Rand }

func (w formulaWriter) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

// expand fills each N, C and B of a template with a number, a condition and a block.
func (w formulaWriter) expand(depth int, templates ...string) string {
	var out strings.Builder
	for _, letter := range w.pick(templates...) {
		switch letter {
		case 'N':
			out.WriteString(w.number(depth - 1))
		case 'C':
			out.WriteString(w.condition(depth - 1))
		case 'B':
			out.WriteString(w.block(depth-1, 1+w.IntN(2)))
		default:
			out.WriteRune(letter)
		}
	}
	return out.String()
}

func (w formulaWriter) number(depth int) string {
	if depth <= 0 || w.IntN(3) == 0 {
		return w.pick("p", "q", "r", "b.x", "b.y", "b.age", "t.k", "0", "1", "2.5")
	}
	return w.expand(depth, "(N + N)", "(N - N)", "(N * 0.5)", "(N % 3)", "h(N)", "clamp(N)", "math.min(N, N)", "(C and N or N)", "(C and low or high).k")
}

func (w formulaWriter) condition(depth int) string {
	if depth <= 0 {
		return w.pick("f", "g", "b.x < q", "b.y >= p", "b.age == 2", "t == low", "f == g", "g == 1")
	}
	return w.expand(depth, "N < N", "N <= N", "N ~= N", "(C and C)", "(C or C)", "not (C)", "C", "b.age > N")
}

func (w formulaWriter) block(depth, length int) string {
	var lines []string
	for range length {
		if depth <= 0 || w.IntN(4) == 0 {
			lines = append(lines, w.expand(2, "p = N", "q = N", "r = r + N", "p, q = q, N", "f = C", "g = C and N", "f = not f", "t = high", "h = clamp"))
		} else {
			lines = append(lines, w.expand(depth, "if C then B end", "if C then B else B end", "if C then B elseif C then B else B end",
				"if C then if C then return N, N end B end", "do if C then goto skip end B ::skip:: end",
				"do local i = 0 while i < 2 do i = i + 1 B end end", "repeat if C then break end B until true"))
		}
	}
	return strings.Join(lines, "\n")
}

func (w formulaWriter) formula(statements int) string {
	return `local low, high = {k = -1}, {k = 4}
		local function clamp(x) if x < -2 then return -2 elseif x > 2 then return 2 end return x end
		local function steer(b)
			local p, q, r, f, g, t, h = b.x, 1, 0, false, nil, low, math.abs
			` + w.block(2, statements) + `
			return p + r, q + t.k
		end`
}

// compileSteer runs source, which defines a local function steer, and gives that function with its program.
func compileSteer(source string) (*Host, lua.LValue, *formula.Program, error) {
	chunk, err := sandbox.Compile("main.lua", []byte(source+"\nlocal kind = bullet { steer = steer } return function() return kind end"))
	if err != nil {
		return nil, nil, nil, err
	}
	h := NewHost(sim.New(scene.Settings{}), Config{})
	_, main, err := h.Load(Pattern{Chunk: chunk})
	if err != nil {
		return nil, nil, nil, err
	}
	k := main.Upvalues[0].Value().(*lua.LUserData).Value.(*kind)
	return h, k.steer, k.Steer, nil
}

// inputs is one bullet for a formula, which counts its draws.
type inputs struct {
	values map[formula.Input]float64
	draws  int
}

func (in *inputs) Load(input formula.Input, column []float64) {
	if column[0] = in.values[input]; input == formula.Random {
		in.draws++
	}
}

func TestFormulasComputeWhatLuaDoes(t *testing.T) {
	const count = 600
	var machine formula.Machine
	tooLarge := 0
	for seed := range uint64(count) {
		w := formulaWriter{rand.New(rand.NewPCG(seed, 0))}
		source := w.formula(1 + w.IntN(12))
		h, steer, program, err := compileSteer(source)
		if err != nil && strings.Contains(err.Error(), "more operations than") {
			tooLarge++
			continue
		} else if err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, source)
		}
		both, _ := sandbox.Compile("both.lua", []byte(`local steer, b = ... return {steer(b)}`))
		for range 30 {
			bullet, in := h.vm.State().NewTable(), &inputs{values: map[formula.Input]float64{}}
			for _, name := range []string{"x", "y", "age"} {
				value := float64(w.IntN(13)-6) / 2
				in.values[formulaInputs[name]] = value
				bullet.RawSetString(name, lua.LNumber(value))
			}
			want, err := h.vm.Call(h.vm.NewEnv(nil).Function(both), steer, bullet)
			if err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			machine.Run(program, 1, in)
			registers := machine.Inputs(program)
			for i, input := range program.Inputs() {
				in.Load(input, registers[i:])
			}
			for i, got := range []float64{machine.Result(0)[0], machine.Result(1)[0], machine.One(program)} {
				if want := want.(*lua.LTable).RawGetInt(i%2 + 1); lua.LNumber(got) != want {
					t.Fatalf("seed %d: result %d of %v is %v, and in Lua %v\n%s", seed, i, in.values, got, want, source)
				}
			}
		}
	}
	if tooLarge > count/20 {
		t.Errorf("%d of %d formulas were too large", tooLarge, count)
	}
}

func TestAFormulaGrowsInStepWithItsIfs(t *testing.T) {
	for _, statement := range []string{
		"if b.age > %d then x = x * 1.5 + 1 end",
		"if b.age > %d and b.x < 0 or b.y > 0 then x = x + 1 else x = x * 2 end",
		"if b.age > %d then if b.x > x then return 1, 2 end x = x * 1.5 + 1 end",
		"x = x + (b.age > %d and 1 or 2)",
		"if b.age > %d then flip = not flip end x = flip and x + 1 or x * 2",
	} {
		for _, ifs := range []int{7, 8, 9, 12, 40} {
			source := "local function steer(b) local x, flip = b.speed, false\n"
			for i := range ifs {
				source += fmt.Sprintf(statement+"\n", i)
			}
			if _, _, program, err := compileSteer(source + "return x, b.angle end"); err != nil {
				t.Errorf("%d of %q: %v", ifs, statement, err)
			} else if program.Cost() > 16*ifs {
				t.Errorf("%d of %q take %d operations", ifs, statement, program.Cost())
			}
		}
	}
}

func TestDrawsAfterIfs(t *testing.T) {
	for ifs, want := range map[int]int{0: 1, 1: 2, 5: 32, 12: 1} {
		source := "local function steer(b) local x = b.speed\n" + strings.Repeat("if b.age > x then x = x + 1 end\n", ifs)
		_, _, program, err := compileSteer(source + "return x + math.random(), 0 end")
		if err != nil {
			t.Fatal(err)
		}
		in := &inputs{}
		if new(formula.Machine).Run(program, 1, in); in.draws != want {
			t.Errorf("after %d ifs: %d draws, want %d", ifs, in.draws, want)
		}
	}
}

// Equal results of two branches count as one, that of the first, and a replay may hold its sign.
func TestZeroKeepsTheSignOfTheFirstBranch(t *testing.T) {
	source := "local function steer(b) local x, side = b.speed, 1 if b.x < 0 then side = -1 end\n"
	_, _, program, err := compileSteer(source + strings.Repeat("if b.age > x then x = x + 1 end\n", 5) + "return x, side * 0 end")
	if err != nil {
		t.Fatal(err)
	}
	var machine formula.Machine
	var signs []bool
	for _, x := range []float64{-1, 1} {
		machine.Run(program, 1, &inputs{values: map[formula.Input]float64{formula.X: x}})
		signs = append(signs, math.Signbit(machine.Result(1)[0]))
	}
	if signs[0] != signs[1] {
		t.Error("the sign of the zero depends on the bullet")
	}
}
