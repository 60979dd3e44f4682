// Command lua times ordinary Lua in the sandbox, on stock gopher-lua and on Lua 5.1.
package main

import (
	"embed"
	"flag"
	"fmt"
	"log"
	"math"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox"
)

//go:embed cases
var cases embed.FS

// engine runs source, and gives its result and the CPU time that it took.
type engine func(source string) (float64, time.Duration)

func main() {
	runs := flag.Int("runs", 15, "take the best of this many runs")
	flag.Parse()
	// The collector would otherwise spend the time of idle cores.
	runtime.GOMAXPROCS(1)
	fmt.Println("| Lua | stagerun | Stock gopher-lua | Lua 5.1 | Against gopher-lua | Against Lua 5.1 |\n|---|---|---|---|---|---|")
	for _, file := range must(cases.ReadDir("cases")) {
		source := string(must(cases.ReadFile("cases/" + file.Name())))
		want, _ := reference(source)
		best := [...]float64{math.Inf(1), math.Inf(1), math.Inf(1)}
		for range *runs {
			for i, run := range []engine{inProcess(sandboxed), inProcess(stock), reference} {
				result, took := run(source)
				if !(math.Abs(result-want) <= 1e-6*math.Abs(want)) {
					log.Fatalf("%s: engine %d gave %v, and Lua 5.1 %v", file.Name(), i, result, want)
				}
				best[i] = min(best[i], 1000*took.Seconds())
			}
		}
		fmt.Printf("| %s | %.0f ms | %.0f ms | %.0f ms | %.2fx | %.2fx |\n",
			strings.TrimSuffix(file.Name(), ".lua"), best[0], best[1], best[2], best[1]/best[0], best[2]/best[0])
	}
}

func inProcess(run func(source string) lua.LValue) engine {
	return func(source string) (float64, time.Duration) {
		runtime.GC()
		started := cpuTime()
		result := run(source)
		return float64(result.(lua.LNumber)), cpuTime() - started
	}
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	must(0, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func sandboxed(source string) lua.LValue {
	vm := sandbox.New(sandbox.NewAPI(), sandbox.Options{})
	return must(vm.Call(vm.NewEnv(nil).Function(must(sandbox.Compile("case.lua", []byte(source))))))
}

func stock(source string) lua.LValue {
	state := lua.NewState()
	defer state.Close()
	must(0, state.DoString(source))
	return state.Get(-1)
}

func reference(source string) (float64, time.Duration) {
	command := exec.Command("lua5.1", "-e", `io.write(assert(loadstring(io.read("*a")))())`)
	command.Stdin = strings.NewReader(source)
	result := must(strconv.ParseFloat(string(must(command.Output())), 64))
	return result, command.ProcessState.UserTime() + command.ProcessState.SystemTime()
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
