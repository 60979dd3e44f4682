package project

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stagerun/internal/testenv"
)

const storedReplays = "stage/testdata/replays"

func build(t *testing.T, pkg string, env ...string) string {
	binary := filepath.Join(t.TempDir(), "stagerun")
	command(t, append(env, "CGO_ENABLED=0", "GOOS=linux"), "go", "build", "-o", binary, pkg)
	return binary
}

func TestStoredReplaysVerifyOnEveryPlatform(t *testing.T) {
	if !testenv.Full() || runtime.GOOS != "linux" {
		t.Skip("make test runs this on Linux")
	}
	stored, _ := filepath.Glob(filepath.Join(root, storedReplays, "*.replay"))
	// An emulator for the other architecture, and for amd64 v3 in case this CPU is older.
	launch := func(architecture, emulator string, env ...string) []string {
		binary := build(t, "./cmd/stagerun", append(env, "GOARCH="+architecture)...)
		if runtime.GOARCH == architecture {
			return []string{binary}
		}
		return []string{testenv.Program(t, emulator), "-cpu", "max", binary}
	}
	v1, v3 := launch("amd64", "qemu-x86_64", "GOAMD64=v1"), launch("amd64", "qemu-x86_64", "GOAMD64=v3")
	outputs := map[string]bool{}
	for _, platform := range []struct {
		env  string
		argv []string
	}{
		{"GOMAXPROCS=1", v1}, {"GOMAXPROCS=5", v3}, {"GODEBUG=cpu.fma=off", v1}, {"GODEBUG=cpu.avx2=off", v1},
		{"GODEBUG=cpu.fma=off,cpu.avx2=off", v1}, {"GOMAXPROCS=2", launch("arm64", "qemu-aarch64")},
	} {
		output := command(t, []string{platform.env}, platform.argv[0], slices.Concat(platform.argv[1:], []string{"verify", "--json", storedReplays})...)
		if outputs[output] = true; len(stored) == 0 || strings.Count(output, `"ok":true`) != len(stored) {
			t.Errorf("%s %v, of %d replays:\n%s", platform.env, platform.argv, len(stored), output)
		}
	}
	if len(outputs) != 1 {
		t.Errorf("the platforms disagree: %v", outputs)
	}
}

func TestNEONLoopEqualsItsTwin(t *testing.T) {
	if !testenv.Full() || runtime.GOOS != "linux" || runtime.GOARCH == "arm64" {
		t.Skip("make test runs this on Linux, where the loop is not the CPU's own")
	}
	const twinTest = "TestVectorLoopEqualsItsTwin"
	output := command(t, []string{"GOARCH=arm64", "CGO_ENABLED=0"}, "go", "test", "-v", "-exec", testenv.Program(t, "qemu-aarch64"), "-run", twinTest, "./sim/bullets")
	if !strings.Contains(output, "--- PASS: "+twinTest) {
		t.Errorf("the test did not run:\n%s", output)
	}
}

// fusedIn names the functions of an arm64 binary that match a pattern and hold a fused multiply-add.
func fusedIn(t *testing.T, binary, symbols string) (functions []string) {
	fused, function := regexp.MustCompile(`\bV?F(N?M(ADD|SUB)|ML[AS])`), ""
	for line := range strings.Lines(command(t, nil, "go", "tool", "objdump", "-s", symbols, binary)) {
		if strings.HasPrefix(line, "TEXT ") {
			function = strings.Fields(line)[1]
		} else if fused.MatchString(line) {
			functions = append(functions, function+" at "+strings.Fields(line)[0])
		}
	}
	return functions
}

func TestNoFusedMultiplyAdd(t *testing.T) {
	if !testenv.Full() {
		t.Skip("make test runs this")
	}
	const simulation = `^(stagerun/(sim|collision|script|stage|timeline|internal/detmath)[./]|stagerun/app/analyze(/geometry)?\.|github.com/yuin/gopher-lua\.(op|number|init))`
	for _, function := range fusedIn(t, build(t, "./cmd/stagerun", "GOARCH=arm64"), simulation) {
		t.Errorf("%s fuses a product: wrap it in float32() or float64()", function)
	}

	careless := filepath.Join(t.TempDir(), "careless.go")
	source := "package main\n\nvar a, b, c float64\n\nfunc main() { a = a*b + c }\n"
	if err := os.WriteFile(careless, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	if len(fusedIn(t, build(t, careless, "GOARCH=arm64"), `^main\.`)) != 1 {
		t.Error("the search misses a fused multiply-add")
	}
}

// Go's math functions give different bits on different CPUs, except these.
func TestSimulationUsesOnlyExactMath(t *testing.T) {
	exact := regexp.MustCompile(`^(Abs|Ceil|Copysign|Floor|Float(32|64)(from)?bits|Frexp|Inf|IsInf|IsNaN|Ldexp|Mod|Modf|NaN|Nextafter(32)?|Round(ToEven)?|Signbit|Sqrt|Trunc)$`)
	calls := regexp.MustCompile(`\bmath\.([A-Z]\w*)\(`)
	for _, folder := range []string{"sim", "sim/base", "sim/bullets", "sim/rules", "sim/scene", "collision", "script", "stage", "timeline", "internal/detmath", "sim/formula", "script/sandbox", "script/sandbox/numeral"} {
		files, _ := filepath.Glob(filepath.Join(root, folder, "*.go"))
		for _, file := range slices.DeleteFunc(files, func(file string) bool { return strings.HasSuffix(file, "_test.go") }) {
			for _, call := range calls.FindAllStringSubmatch(read(t, file), -1) {
				if !exact.MatchString(call[1]) {
					t.Errorf("%s calls math.%s: use detmath", file, call[1])
				}
			}
		}
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

var randomStages = flag.Int("stages", 150, "how many generated stages to compare between platforms")

func TestGeneratedStagesAgreeOnEveryPlatform(t *testing.T) {
	if !testenv.Full() || runtime.GOOS != "linux" {
		t.Skip("make test runs this on Linux")
	}
	launch := func(architecture, emulator string) []string {
		binary := filepath.Join(t.TempDir(), "stage.test")
		command(t, []string{"GOARCH=" + architecture, "CGO_ENABLED=0"}, "go", "test", "-c", "-tags", "checks", "-o", binary, "./stage")
		if runtime.GOARCH == architecture {
			return []string{binary}
		}
		return []string{testenv.Program(t, emulator), "-cpu", "max", binary}
	}
	amd64, arm64 := launch("amd64", "qemu-x86_64"), launch("arm64", "qemu-aarch64")
	var first []string
	for _, platform := range []struct {
		env, broadphase string
		argv            []string
	}{
		{"GODEBUG=", "auto", amd64}, {"GODEBUG=", "quadtree", amd64}, {"GODEBUG=cpu.avx2=off", "scan", amd64}, {"GODEBUG=", "auto", arm64},
	} {
		args := slices.Concat(platform.argv[1:], []string{"-test.run", "PrintTheirResults", "-results", platform.broadphase, "-stages", strconv.Itoa(*randomStages)})
		results := slices.Sorted(strings.Lines(command(t, []string{platform.env}, platform.argv[0], args...)))
		if first == nil {
			first = results
		}
		if difference := cmp.Diff(first, results); difference != "" || len(results) < *randomStages {
			t.Errorf("%v, with %d results:\n%s", platform, len(results), difference)
		}
	}
}
