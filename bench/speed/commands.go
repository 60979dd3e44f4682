package main

import (
	"fmt"
	"os"
	"strings"
)

const bulletML = `<bulletml><action label="top"><repeat><times>%d</times><action>
<fire><direction type="sequence">7 + $rand</direction><bulletRef label="seed"/></fire><wait>2</wait></action></repeat></action>
<bullet label="seed"><action><wait>20</wait><changeSpeed><speed>2 + $rank</speed><term>30</term></changeSpeed></action></bullet></bulletml>`

// prepare writes the inputs of the commands, at a size of 1 or 10.
func prepare(size int) {
	ours("run spiral --invincible --ticks %d --record @long%d.replay", size*6*minute, size)
	ours("run spiral --invincible --ticks 600 --record @short.replay")
	copies("short.replay", fmt.Sprint("replays", size), 100*size)
	write("nap.lua", "local dot = bullet {}\nreturn function() dot:fire(0, 0, 9, 90) wait(5) end")
	var events strings.Builder
	for i := range 5000 * size {
		fmt.Fprintf(&events, "[[event]]\nat = %d\npattern = \"nap.lua\"\n", i/10)
	}
	write(fmt.Sprintf("events%d.toml", size), events.String())
	for i := range 20 * size {
		write(fmt.Sprintf("xml%d/%d.xml", size, i), fmt.Sprintf(bulletML, i+1))
	}
	must(0, os.RemoveAll(inScratch("imported")))
}

func commands() {
	prepare(1)
	prepare(10)
	table("Every command, in ms", "Command and the smaller input", "Smaller", "Ten times larger", "Growth")
	// In a line, N stands for the size, so that N0 is ten times it.
	for _, c := range [][2]string{
		{"`check`, 5,000 events", "check @eventsN.toml"},
		{"`run`, 5,000 events", "run @eventsN.toml"},
		{"`run --record`, 6 minutes", "run spiral --invincible --ticks M --record @out.replay"},
		{"`run --trace`, 10 seconds", "run spiral --invincible --ticks N0s --trace @out.csv"},
		{"`verify`, 6 minutes", "verify @longN.replay"},
		{"`verify --against`, 6 minutes", "verify @longN.replay --against spiral"},
		{"`verify`, 100 replays", "verify @replaysN"},
		{"`info`, 6 minutes", "info @longN.replay"},
		{"`diff`, 6 minutes", "diff @longN.replay @longN.replay"},
		{"`render` a PNG at 6 minutes", "render @longN.replay --tick M -o @out.png"},
		{"`render` a GIF of 1 second", "render @long1.replay --from 0 --to Ns -o @out.gif"},
		{"`analyze`, 10 seconds", "analyze spiral --ticks N0s"},
		{"`import`, 20 files", "import @xmlN -o @imported --force"},
	} {
		at := func(size int) func() float64 {
			line := strings.NewReplacer("N", fmt.Sprint(size), "M", fmt.Sprint(size*6*minute)).Replace(c[1])
			return func() float64 { return 1000 * ours("%s", line).wall }
		}
		ms := medians(at(1), at(10))
		row(c[0], figure(ms[0]), figure(ms[1]), times(ms[1]/ms[0]))
	}
}

func calls() {
	const total = 200_000
	perCall := func(name string, count int) func() float64 {
		return func() float64 {
			return ours("run stages/calls.lua --invincible --set call=%s --set count=%d --ticks %d", name, count, total/count).cpu * 1e9 / total
		}
	}
	table("Every Lua call, in ns of CPU with all that it causes", "Call", "100 a tick", "1,000 a tick")
	for _, name := range strings.Fields(ours("run stages/calls.lua --ticks 1").stderr) {
		if name != "none" {
			ns := medians(perCall(name, 100), perCall(name, 1000), perCall("none", 1000))
			row("`"+name+"`", fmt.Sprintf("%.0f", ns[0]-ns[2]), fmt.Sprintf("%.0f", ns[1]-ns[2]))
		}
	}
}
