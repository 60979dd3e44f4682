package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
)

const minute = 3600

func budgets() {
	table("Budgets", "What", "Measured", "Target")
	budget("Start of the process to the first tick of the showcase, and exit",
		1000*medians(func() float64 { return ours("run showcase --ticks 1").wall })[0], " ms", 20)
	const emptyTicks = 3_000_000
	write("empty.lua", "return function() wait(1e7) end")
	row("A tick with nothing in it", figure(medians(func() float64 { return ours("run @empty.lua --ticks %d", emptyTicks).cpu })[0]*1e9/emptyTicks)+" ns", "")
	budget("Resident memory with a million bullets", residentMB(baselineRun, "straight", rateFor("straight", 1_000_000), 1200), " MB", 150)
	rate := rateFor("steps", 5000)
	resident := medians(
		func() float64 { return residentMB(baselineRun, "steps", rate, 6*minute) },
		func() float64 { return residentMB(baselineRun, "steps", rate, 60*minute) })
	budget("Memory of a 60-minute run over that of a 6-minute one", resident[1]/resident[0], "x", 1.1)

	var restless strings.Builder
	random, keys := rand.New(rand.NewPCG(1, 1)), strings.Fields("left right up down focus shoot")
	for range 2 * minute {
		fmt.Fprintln(&restless, 1, keys[random.IntN(len(keys))])
	}
	write("restless.inputs", restless.String())
	size := func(ticks int) float64 {
		ours("run spiral --invincible --inputs @restless.inputs --ticks %d --record @size.replay", ticks)
		return float64(must(os.Stat(inScratch("size.replay"))).Size()) / 1024
	}
	budget("A minute of replay, with other keys at every tick", size(2*minute)-size(minute), " KB", 32)

	const long = baselineRun + " --record @long.replay"
	seconds := medians(
		func() float64 { return ours(long, "curved", 80, 20*minute).wall },
		func() float64 { return ours("verify @long.replay").wall })
	row("`verify` of one file, against the `run` that recorded it", times(seconds[0]/seconds[1]), verdict("no slower", seconds[0]/seconds[1] >= 0.995))

	ours(baselineRun+" --record @one.replay", "curved", 80, minute)
	copies("one.replay", "many", 60)
	onCores := func(cores string) func() float64 {
		return func() float64 {
			return execute(nil, "taskset", "-c", cores, *stagerun, "verify", inScratch("many")).wall
		}
	}
	seconds = medians(onCores("0"), onCores("0,1"))
	row("`verify` of 60 files on two cores, against one", times(seconds[0]/seconds[1]), verdict("1.8x", seconds[0]/seconds[1] >= 1.8))
}

func copies(name, folder string, count int) {
	data := string(must(os.ReadFile(inScratch(name))))
	for i := range count {
		write(fmt.Sprintf("%s/%d-%s", folder, i, name), data)
	}
}
