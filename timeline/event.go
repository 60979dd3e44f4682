package timeline

import (
	"strings"

	"stagerun/internal/data"
)

const (
	// maxRuns counts every repeat, and so bounds how many runs can start in one tick.
	maxRuns           = 1_000_000
	maxNameBytes      = 200
	defaultBossRadius = 24
)

var healthSpan = span{low: 0.001, high: 1e9}

func (s *Stage) readEvents(list node) {
	tables := list.sections(eventSection)
	if len(tables) == 0 && len(list.findings.problems) == 0 {
		list.report(`the stage has no events: add [[event]] and under it pattern = "FILE.lua"`)
	}
	s.Events = make([]Event, len(tables))
	names := namespace{}
	runs := 0
	for i, table := range tables {
		event := &s.Events[i]
		event.Part = readPart(table)
		names.claim(table.get("name"), event.Name, place{i, wholeEvent})
		event.WaitForEnemies = table.get("wait_for_enemies").flag()
		event.readTiming(table)
		if runs <= maxRuns && runs+event.runs > maxRuns {
			table.get("repeat").report("the events, with their repeats, pass the limit of %d runs", maxRuns)
		}
		runs = min(runs+event.runs, maxRuns+1)

		phases := table.get("phase").sections(phaseSection)
		if len(phases) > 0 || table.get("boss").given() {
			event.Boss = readBoss(table, phases, s.Field)
		} else {
			requirePattern(table, "event")
		}
		for j, phase := range phases {
			names.claim(phase.get("name"), event.Boss.Phases[j].Name, place{i, j})
		}
	}
	names.giveDefaults(s)
	s.link(tables, names)
}

func readPart(table node) Part {
	pattern := table.get("pattern")
	part := Part{
		Name:        readName(table.get("name")),
		Pattern:     pattern.path(),
		Line:        table.line(),
		PatternLine: pattern.line(),
		RandomKey:   readName(table.get("random_key")),
		Duration:    table.get("duration").time(1),
		Show:        readShow(table),
		skipped:     readSkipped(table.get("difficulties")),
	}
	part.Music, part.MusicLine = readMusic(table.get("music"))
	part.Args = readArgs(table.get("args"))
	return part
}

func readArgs(n node) (args data.Table) {
	if _, ok := n.keys(); ok {
		args, _ = n.value().(data.Table)
	}
	return args
}

func readName(n node) string {
	name, ok := n.text()
	name = strings.TrimSpace(name)
	if ok && (name == "" || len(name) > maxNameBytes) {
		n.report("%s must have from 1 to %d bytes", n.name, maxNameBytes)
		return ""
	}
	return name
}

func requirePattern(table node, what string) {
	if !table.get("pattern").given() {
		table.report(`this %s needs pattern = "FILE.lua"`, what)
	}
}

// readSkipped turns the difficulties that a part is played on into bits for the others.
func readSkipped(list node) uint8 {
	if !list.given() {
		return 0
	}
	items := list.items()
	if items == nil {
		items = []node{list}
	} else if len(items) == 0 {
		list.report("difficulties is empty, so this would never be played; leave it out to play on all")
	}
	var played uint8
	for _, item := range items {
		if text, ok := item.text(); ok {
			if difficulty, err := ParseDifficulty(text); err != nil {
				item.report("%v", err)
			} else {
				played |= 1 << difficulty
			}
		}
	}
	return ^played
}

// readTiming reads when the event starts and repeats. The name in "after" is resolved once all are known.
func (e *Event) readTiming(table node) {
	at, after, delay := table.get("at"), table.get("after"), table.get("delay")
	e.after = fixedTime
	e.offset = at.time(0) + delay.time(0)
	if at.given() && after.given() {
		at.report("at and after cannot both be given; to start some time after another event, use after and delay")
	} else if delay.given() && !after.given() {
		delay.report("delay needs after; to start at a fixed time, use at")
	}

	repeat, every := table.get("repeat"), table.get("every")
	e.runs = int(repeat.number(positiveSpan, 1))
	e.every = every.time(1)
	if every.given() && !repeat.given() {
		every.report("every needs repeat, the number of runs")
	}
}

func readBoss(event node, phases []node, field Field) *Boss {
	table := event.get("boss")
	table.section(bossSection)
	switch args := event.get("args"); {
	case len(phases) == 0:
		table.report("a boss needs at least one [[event.phase]]")
	case args.given() && !event.get("pattern").given():
		args.report("these args have no pattern to go to; each [[event.phase]] takes its own")
	}
	if !event.get("name").given() {
		event.report("an event with a boss needs a name")
	}

	shape, color := table.get("shape"), table.get("color")
	boss := &Boss{
		Shape:     fold(readName(shape)),
		Color:     fold(readName(color)),
		Radius:    table.get("radius").number(distanceSpan, defaultBossRadius),
		X:         table.get("x").number(coordinateSpan, 0),
		Y:         table.get("y").number(coordinateSpan, field.Height/4),
		Line:      table.line(),
		ShapeLine: shape.line(),
		ColorLine: color.line(),
	}
	boss.Title, _ = table.get("title").text()
	for _, phase := range phases {
		boss.Phases = append(boss.Phases, readPhase(phase))
	}
	return boss
}
