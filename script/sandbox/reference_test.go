package sandbox

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stagerun/internal/diag"
	"stagerun/script/sandbox/luagen"
)

var (
	programs  = flag.Uint64("programs", 1000, "how many generated programs to compare with lua5.1")
	firstSeed = flag.Uint64("first-seed", 0, "the seed of the first generated program")
)

// reference gives what Lua 5.1 prints.
func reference(t *testing.T, source string) string {
	t.Helper()
	if _, err := exec.LookPath("lua5.1"); err != nil && os.Getenv("STAGERUN_FULL_TEST") != "1" {
		t.Skip("lua5.1 is not installed")
	}
	command := exec.Command("lua5.1", "-e", `assert(loadstring(io.read("*a"), "=main.lua"))()`)
	command.Stdin = strings.NewReader(source)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("lua5.1: %v\n%s", err, output[max(0, len(output)-500):])
	}
	return strings.ReplaceAll(string(output), "\r\n", "\n")
}

// For a long campaign: go test ./script/sandbox -run Generated -programs 200000 -timeout 1h
func TestGeneratedProgramsMatchLua51(t *testing.T) {
	const batch, end = 250, "-- end\n"
	finished := uint64(0)
	for first := *firstSeed; first < *firstSeed+*programs && !t.Failed(); first += batch {
		sources := make([]string, min(batch, *firstSeed+*programs-first))
		for i := range sources {
			sources[i] = "print(run(function(...)\n" + luagen.Program(first+uint64(i)) + "end), '-- end')\n"
		}
		wants := strings.SplitAfter(reference(t, "function pause() end"+luagen.Prelude+strings.Join(sources, "")), end)
		h := newHarness(t)
		env := h.NewEnv(nil)
		// A pause is a real one wherever that is allowed.
		if _, err := h.Call(env.Function(mustCompile(t, "prelude.lua", "function pause() pcall(wait) end"+luagen.Prelude))); err != nil {
			t.Fatal(err)
		}
		for i, source := range sources {
			h.out.Reset()
			err := h.runFunction(env.Function(mustCompile(t, "main.lua", source)))
			if got := h.out.String(); err != nil || got != wants[i] {
				t.Fatalf("seed %d: %v\n%s\n%s", first+uint64(i), err, source, cmp.Diff(strings.Split(wants[i], "\n"), strings.Split(got, "\n")))
			}
			if strings.HasSuffix(wants[i], "true\t"+end) {
				finished++
			}
		}
	}
	t.Logf("%d of %d programs ran to their end without an error", finished, *programs)
	if finished < *programs*3/4 {
		t.Error("too many programs stop early to test much")
	}
}

func TestCornersMatchLua51(t *testing.T) {
	source := readFile(t, "testdata/corners.lua")
	want, h := diag.PlainLines(reference(t, source)), newHarness(t)
	if err := h.run(source); err != nil {
		t.Error(err)
	}
	if diff := cmp.Diff(strings.Split(want, "\n"), strings.Split(h.out.String(), "\n")); diff != "" {
		t.Error(diff)
	}
}

// Past 256 constants operands go through registers, and past 25,550 items a constructor needs a wider instruction.
func TestLargeFunctions(t *testing.T) {
	var source strings.Builder
	source.WriteString("local t, o = {")
	for i := range 30_000 {
		fmt.Fprintf(&source, "%d.5, ", i)
	}
	source.WriteString("}, {}\n")
	for i := range 600 {
		fmt.Fprintf(&source, "function o:m%d(x) return x + %[1]d end g%[1]d = o:m%[1]d(t[%[1]d + 1]) o.f%[1]d = g%[1]d == nil\n", i)
	}
	source.WriteString("print(#t, t[25551], t[30000], g0, g599, o.f599, o:m599(1))")
	newHarness(t).expectOutput(source.String(), "30000\t25550.5\t29999.5\t0.5\t1198.5\tfalse\t600")
}
