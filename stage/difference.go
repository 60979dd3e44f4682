package stage

import (
	"slices"
	"strconv"

	"stagerun/sim/base"
	"stagerun/sim/scene"
)

// Difference is the first thing that differs between two runs.
type Difference struct {
	Tick int `json:"tick"`
	// Entity is such as "bullet 12", "enemy 3" or "player".
	Entity string `json:"entity"`
	// Values lists what differs about it.
	Values []Value `json:"values"`
	// Source is what made it: in the second run if it exists there, or else in the first.
	Source Source `json:"source,omitzero"`
	// Calls is the whole call stack of that Source.
	Calls Calls `json:"calls,omitempty"`
	// Shift is set if a random stream gives other numbers from here on.
	Shift *StreamShift `json:"random_shift,omitempty"`
	// Reordered is true if both runs have the same bullets, which were only fired in another order.
	Reordered bool `json:"reordered,omitempty"`

	states [2]State
	// onlyBefore is true if the entity, and so its Source, is only in the first run.
	onlyBefore bool
}

// Value is one thing about an entity, in each run.
type Value struct {
	Name   string `json:"name"`
	Before string `json:"before"`
	After  string `json:"after"`
}

// State is one of the runs at the tick of a Difference.
type State struct {
	Stage *Stage
	// Scene is nil if a script failed in this step.
	Scene *Scene
	// At is where the entity is, if it Exists in this run and has a place.
	At     scene.Vec
	Exists bool
}

// States gives the first run and the second.
func (d *Difference) States() [2]State { return d.states }

// WithoutStates is a copy that does not hold the two scenes, which can be large.
func (d Difference) WithoutStates() *Difference {
	d.states = [2]State{}
	return &d
}

// entity is something in one run, in a form that can be compared.
type entity struct {
	id     scene.ID
	name   string
	values []Value
	source Source
	// origin is that of the source, if a line made it.
	origin Origin
	at     scene.Vec
	placed bool
}

func (e *entity) with(name string, value string) *entity {
	e.values = append(e.values, Value{Name: name, Before: value})
	return e
}

func number(v float32) string  { return strconv.FormatFloat(float64(v), 'g', -1, 32) }
func exact(v float64) string   { return strconv.FormatFloat(v, 'g', -1, 64) }
func point(v scene.Vec) string { return "(" + number(v.X) + ", " + number(v.Y) + ")" }

// explain looks for causes before their effects: keys, then what scripts control, then the player.
func explain(tick int, before, after *side) *Difference {
	d := &Difference{Tick: tick}
	for i, s := range []*side{before, after} {
		slices.SortStableFunc(s.fired, byClass)
		if d.states[i].Stage = s.stage; s.err == nil {
			d.states[i].Scene = s.Scene(nil)
		}
	}
	lists := []func(*side) []*entity{
		(*side).keys, (*side).shared, (*side).enemies, bulletsOf(base.Bullets, before, after), (*side).player,
		bulletsOf(base.Shots, before, after), (*side).items, (*side).streams, volleysOf(before, after),
	}
	bothStepped := true
	if before.err != nil || after.err != nil || before.Tick() != after.Tick() || before.world.Digest.Chain == after.world.Digest.Chain {
		lists, bothStepped = []func(*side) []*entity{(*side).progress}, false
	}
	for _, list := range lists {
		pair, found := d.firstIn(list(before), list(after))
		if !found {
			continue
		}
		for i, s := range []*side{before, after} {
			if pair[i] != nil {
				d.Calls = s.Calls(pair[i].origin)
			}
		}
		d.onlyBefore = pair[1] == nil
		if bothStepped {
			d.Reordered = onlyReordered(before, after)
			// Where a thing is only made sooner or later, so are its draws, and the numbers stay the same.
			if shift := shiftedStream(before, after, d.Source.Event); shift != nil && (pair[0] != nil && pair[1] != nil || d.Entity == streamEntity) {
				d.Shift = shift
			}
		}
		return d
	}
	d.Entity = "something that left no trace by the end of the step, such as a formula's random draw"
	for part, name := range base.PartNames {
		if a, b := Hash(before.world.Digest.Parts[part]), Hash(after.world.Digest.Parts[part]); a != b {
			d.Values = append(d.Values, Value{"the hash of " + name, a.String(), b.String()})
		}
	}
	return d
}

// firstIn finds the first entity that differs between two lists in order of ID.
func (d *Difference) firstIn(before, after []*entity) (pair [2]*entity, found bool) {
	for i := range max(len(before), len(after)) {
		pair = [2]*entity{}
		if i < len(before) && (i >= len(after) || before[i].id <= after[i].id) {
			pair[0] = before[i]
		}
		if i < len(after) && (i >= len(before) || after[i].id <= before[i].id) {
			pair[1] = after[i]
		}
		if d.Values = differingValues(pair[0], pair[1]); len(d.Values) == 0 {
			continue
		}
		if pair[0] != nil && pair[1] != nil && otherEvents(pair[0].source, pair[1].source) {
			d.Values = append(d.Values, Value{"its event, whose name seeds the random stream", pair[0].source.Event, pair[1].source.Event})
		}
		for side, e := range pair {
			if e != nil {
				d.Entity, d.Source = e.name, e.source
				d.states[side].At, d.states[side].Exists = e.at, e.placed
			}
		}
		return pair, true
	}
	return pair, false
}

// otherEvents is false if either has none, as with a player who is hit in only one run.
func otherEvents(a, b Source) bool { return a.Event != b.Event && a.Event != "" && b.Event != "" }

func differingValues(before, after *entity) (values []Value) {
	const absent = "none"
	switch {
	case before == nil:
		return []Value{{after.values[0].Name, absent, after.values[0].Before}}
	case after == nil:
		return []Value{{before.values[0].Name, before.values[0].Before, absent}}
	}
	// A field that is at its default may be left out on one side.
	valueIn := func(e *entity, name string) string {
		if i := slices.IndexFunc(e.values, func(v Value) bool { return v.Name == name }); i >= 0 {
			return e.values[i].Before
		}
		return absent
	}
	for _, value := range slices.Concat(before.values, after.values) {
		value.Before, value.After = valueIn(before, value.Name), valueIn(after, value.Name)
		if value.After != value.Before && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}
