package script

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/diag"
	"stagerun/script/sandbox"
	"stagerun/script/sandbox/numeral"
	"stagerun/sim/base"
	"stagerun/sim/bullets"
	"stagerun/sim/scene"
)

const (
	// One name has at most mostRows, from tables down to mostDepth, with mostEntries of each.
	mostRows, mostDepth, mostEntries = 60, 3, 20
	// mostCounted bounds the work on a huge table or group.
	mostCounted  = 1000
	longestShown = 200
)

// shownRows turns Lua values into rows of text.
type shownRows struct {
	h    *Host
	rows []scene.Shown
	// limit is the number of rows at which those of the present name end.
	limit int
	// open is the tables that the next row is inside.
	open []lua.LValue
	// previews keeps a table from being read twice, which is slow if it has many empty slots.
	previews map[*lua.LTable]preview
}

// preview is the first entries of a table, and how many it has, up to one more than mostCounted.
type preview struct {
	first []shownValue
	count int
}

func (p *preview) add(name string, value lua.LValue) {
	if p.count++; p.count <= mostEntries {
		p.first = append(p.first, shownValue{lua.LString(name), value})
	}
}

func (r *shownRows) row(depth int, name, value string) {
	r.rows = append(r.rows, scene.Shown{Depth: depth, Name: name, Value: value})
}

func (r *shownRows) add(name string, value lua.LValue) {
	depth := len(r.open)
	if thing, ok := value.(handle); ok && !thing.group {
		r.addThing(name, thing)
		return
	}
	entries, hasEntries := r.entriesOf(value)
	switch {
	case !hasEntries:
		r.row(depth, name, r.text(value))
		return
	case slices.Contains(r.open, value):
		r.row(depth, name, "a cycle")
		return
	case entries.count > mostCounted:
		r.row(depth, name, fmt.Sprintf("{over %d}", mostCounted))
	default:
		r.row(depth, name, fmt.Sprintf("{%d}", entries.count))
	}
	if depth == mostDepth {
		return
	}
	r.open = append(r.open, value)
	added := 0
	for ; added < len(entries.first) && len(r.rows) < r.limit; added++ {
		r.add(string(entries.first[added].name), entries.first[added].value)
	}
	if r.open = r.open[:depth]; added < entries.count {
		r.row(depth+1, "…", "")
	}
}

// entriesOf reads a table, or one of the globals that scripts read like one.
func (r *shownRows) entriesOf(value lua.LValue) (p preview, ok bool) {
	h := r.h
	if table, ok := value.(*lua.LTable); ok && !sandbox.IsGlobals(table) {
		return r.previewOf(table), true
	}
	if value == h.shared {
		for i := range h.world.Shared {
			p.add(shortened(h.world.Shared[i].Name), sharedValue(&h.world.Shared[i]))
		}
		return p, true
	}
	var fields readings
	switch value {
	case h.player:
		fields = playerReadings
	case h.field:
		fields = fieldReadings
	case h.phase:
		fields = phaseReadings
	default:
		return p, false
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		p.add(name, fields[name](h.world))
	}
	return p, true
}

func (r *shownRows) previewOf(table *lua.LTable) preview {
	p, known := r.previews[table]
	if known {
		return p
	}
	for key, value := range sandbox.Entries(table) {
		if p.count < mostEntries {
			p.add(r.keyText(key), value)
		} else if p.count++; p.count > mostCounted {
			break
		}
	}
	if r.previews == nil {
		r.previews = map[*lua.LTable]preview{}
	}
	r.previews[table] = p
	return p
}

func (r *shownRows) keyText(key lua.LValue) string {
	if name, ok := key.(lua.LString); ok {
		return shortened(string(name))
	}
	return "[" + r.text(key) + "]"
}

// addThing gives a bullet or an enemy one row inside a table, and several under a name of its own.
func (r *shownRows) addThing(name string, thing handle) {
	w, depth := r.h.world, len(r.open)
	pose, alive := w.Of(thing.Class).Pose(thing.First)
	switch {
	case !alive:
		r.row(depth, name, r.text(thing)+", dead")
		return
	case depth > 0:
		r.row(depth, name, fmt.Sprintf("%s at %.0f, %.0f", r.text(thing), pose.Position.X, pose.Position.Y))
		return
	}
	r.row(0, name, r.text(thing))
	r.row(1, "position", fmt.Sprintf("%.1f, %.1f", pose.Position.X, pose.Position.Y))
	move, _ := w.Of(thing.Class).LastMove(thing.First)
	r.row(1, "velocity", fmt.Sprintf("%.2f, %.2f", move.X, move.Y))
	if thing.Class != base.Enemies {
		detail, _ := w.Store(thing.Class).Inspect(thing.First)
		for _, value := range detail.Values {
			r.row(1, shortened(value.Name), value.Value)
		}
	} else if health := w.Enemies.Find(thing.First).Health; health > 0 {
		r.row(1, "health", numberText(health))
	}
}

// text is a value in a few words.
func (r *shownRows) text(value lua.LValue) string {
	switch v := value.(type) {
	case lua.LNumber:
		return numberText(float64(v))
	case lua.LString:
		return `"` + shortened(string(v)) + `"`
	case *lua.LTable:
		if sandbox.IsGlobals(v) {
			return "the globals"
		}
	case *task:
		if r.h.isRunning(v) {
			return "a running task"
		}
		return "an ended task"
	case handle:
		if v.group {
			return r.groupText(v.Ref)
		}
		return fmt.Sprint([...]string{base.Bullets: "bullet ", base.Shots: "shot ", base.Enemies: "enemy "}[v.Class], v.First)
	case *lua.LUserData:
		switch v.Value.(type) {
		case *enemyKind:
			return "a kind of enemy"
		case *bullets.Region:
			return "a region"
		}
	}
	return describe(value)
}

func (r *shownRows) groupText(group base.Ref) string {
	if group.Count > mostCounted {
		return fmt.Sprint("a group of ", group.Count)
	}
	alive := 0
	for i := range group.Count {
		if r.h.world.Alive(group.Member(i)) {
			alive++
		}
	}
	return fmt.Sprintf("%d of %d alive", alive, group.Count)
}

// numberText has six digits, or for a large number those of tostring.
func numberText(n float64) string {
	if math.Abs(n) < 1e5 {
		return strconv.FormatFloat(n, 'g', 6, 64)
	}
	return string(numeral.Append(nil, n))
}

func shortened(text string) string { return diag.Plain(cutTo(text, longestShown)) }

// cutTo keeps at most some bytes of a text, in whole characters.
func cutTo[Text string | []byte](text Text, most int) string {
	if len(text) <= most {
		return string(text)
	}
	end := most
	for end > most-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return string(text[:end]) + "…"
}
