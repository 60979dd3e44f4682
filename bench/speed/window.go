package main

import "fmt"

// metric is the figures that one run of a Go benchmark of the main module reports. Each is a mean or the worst of many calls.
func metric(pkg, benchmark string, units []string, flags ...string) (figures []float64) {
	output := goBenchmark(pkg, benchmark, flags...)
	for _, unit := range units {
		figures = append(figures, output.number(unit))
	}
	return figures
}

func window() {
	table("The window", "What", "Measured", "Target")
	for _, bullets := range []int{10_000, 100_000} {
		ns := metric("./app/render", fmt.Sprintf("Frame/bullets=%d$", bullets), []string{`stagerun\S*\s+\d+\s+(\S+) ns`, `pixel\S*\s+\d+\s+(\S+) ns`})
		row(fmt.Sprintf("CPU to draw %d bullets, against `Sprite` into `Batch`", bullets),
			fmt.Sprintf("%s ms against %s: %s", figure(ns[0]/1e6), figure(ns[1]/1e6), times(ns[1]/ns[0])), verdict("3x", ns[1]/ns[0] >= 3))
	}
	rate := metric("./app/window", "Show/rasterizer", []string{`(\S+) frames/s`}, "-tags", "window")[0]
	row("Frames a second with 2,000 bullets under software GL", figure(rate), verdict("60", rate >= 60))

	studio := func(benchmark string) []float64 {
		return metric("./app/studio", benchmark, []string{`(\S+) worst-ms`, `(\S+) mean-ms`, `(\S+) peak-MB`}, "-benchtime", "1x")
	}
	seek := studio("Seek")
	budget("The worst seek in 5 minutes of 5,000 bullets from a light script", seek[0], " ms", 50)
	budget("The memory for it", seek[2], " MB", 512)
	budget("The worst step back", studio("StepBack")[0], " ms", 16)
	budget("A saved edit to the picture, a minute into the showcase, at worst", studio("Reload")[0], " ms", 250)
	tasks := studio("Tasks")
	budget("The worst seek, rewind or take-over in 5 minutes of 2,000 bullets with a task each every tick", tasks[0], " ms", 250)
	budget("The memory for those", tasks[2], " MB", 512)
	budget("The worst seek in 5 minutes of 20,000 bullets from 100 calls a tick", studio("Budget/lua")[0], " ms", 250)
	budget("The ticks rerun for an edit to the last of 15 phases of those tasks, over that phase's",
		metric("./app/studio", "EditLastPhase", []string{`(\S+) phases`}, "-benchtime", "1x")[0], "x", 1.2)
	budget("A mean frame of a 5000 x 3000 field with 12,000 bullets, rasterized", studio("Watch/huge-field$")[1], " ms", 16.7)
	budget("`analyze` of a minute with 2,000 bullets", metric("./app/analyze", "DenseMinute", []string{`(\S+) ns/op`}, "-benchtime", "1x")[0]/1e9, " s", 6)
}

func webPage() {
	table("The web page", "What", "Measured", "Target")
	page := metric("./cmd/stagerun", "Page", []string{`(\S+) MB`, `(\S+) first-picture-s`, `(\S+) mean-ms`, `(\S+) p99-ms`}, "-tags", "viewer", "-benchtime", "1x")
	budget("The size of the showcase's page", page[0], " MB", 6)
	budget("From opening it to its first picture", page[1], " s", 3)
	budget("Our own code in a mean frame with 2,000 bullets", page[2], " ms", 16.7)
	budget("The same at the 99th percentile", page[3], " ms", 16.7)
}
