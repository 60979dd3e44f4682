package stage

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"stagerun/sim"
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

	states [2]State
}

// Value is one thing about an entity, in each run.
type Value struct {
	Name   string `json:"name"`
	Before string `json:"before"`
	After  string `json:"after"`
}

// State is one of the runs at the tick of a Difference, for the engine's own tools. It is not kept stable.
type State struct {
	Stage *Stage
	// World is nil if a script failed in this step.
	World *sim.World
	// At is where the entity is, if it Exists in this run and has a place.
	At     sim.Vec
	Exists bool
}

// States gives the first run and the second.
func (d *Difference) States() [2]State { return d.states }

// entity is something in one run, in a form that can be compared.
type entity struct {
	id     sim.ID
	name   string
	values []Value
	source Source
	at     sim.Vec
	placed bool
}

func (e *entity) with(name string, value string) *entity {
	e.values = append(e.values, Value{Name: name, Before: value})
	return e
}

func number(v float32) string { return strconv.FormatFloat(float64(v), 'g', -1, 32) }
func exact(v float64) string  { return strconv.FormatFloat(v, 'g', -1, 64) }
func point(v sim.Vec) string  { return "(" + number(v.X) + ", " + number(v.Y) + ")" }

// explain looks for causes before their effects: keys, then what scripts control, then the player.
func explain(tick int, before, after *side) *Difference {
	d := &Difference{Tick: tick}
	for i, s := range []*side{before, after} {
		slices.SortStableFunc(s.fired, byClass)
		if d.states[i].Stage = s.stage; s.err == nil {
			d.states[i].World = s.world.Clone()
		}
	}
	lists := []func(*side) []*entity{
		(*side).keys, (*side).enemies, bulletsOf(sim.Bullets), (*side).player, bulletsOf(sim.Shots), (*side).items,
		(*side).streams, (*side).volleys,
	}
	if before.err != nil || after.err != nil || before.Tick() != after.Tick() || before.world.Hash() == after.world.Hash() {
		lists = []func(*side) []*entity{(*side).progress}
	}
	for _, list := range lists {
		if d.firstIn(list(before), list(after)) {
			return d
		}
	}
	d.Entity = "something that left no trace by the end of the step, such as a formula's random draw"
	for part, name := range sim.PartNames {
		if a, b := Hash(before.world.PartHashes()[part]), Hash(after.world.PartHashes()[part]); a != b {
			d.Values = append(d.Values, Value{"the hash of " + name, a.String(), b.String()})
		}
	}
	return d
}

// firstIn finds the first entity that differs between two lists in order of ID.
func (d *Difference) firstIn(before, after []*entity) bool {
	for i := range max(len(before), len(after)) {
		var pair [2]*entity
		if i < len(before) && (i >= len(after) || before[i].id <= after[i].id) {
			pair[0] = before[i]
		}
		if i < len(after) && (i >= len(before) || after[i].id <= before[i].id) {
			pair[1] = after[i]
		}
		if d.Values = differingValues(pair[0], pair[1]); len(d.Values) == 0 {
			continue
		}
		if pair[0] != nil && pair[1] != nil && pair[0].source.Event != pair[1].source.Event {
			d.Values = append(d.Values, Value{"its event, whose name seeds the random stream", pair[0].source.Event, pair[1].source.Event})
		}
		for side, e := range pair {
			if e != nil {
				d.Entity, d.Source = e.name, e.source
				d.states[side].At, d.states[side].Exists = e.at, e.placed
			}
		}
		return true
	}
	return false
}

func differingValues(before, after *entity) (values []Value) {
	const absent = "none"
	switch {
	case before == nil:
		return []Value{{after.values[0].Name, absent, after.values[0].Before}}
	case after == nil:
		return []Value{{before.values[0].Name, before.values[0].Before, absent}}
	}
	for i, value := range before.values[:min(len(before.values), len(after.values))] {
		if value.After = after.values[i].Before; value.After != value.Before {
			values = append(values, value)
		}
	}
	return values
}

func (s *side) progress() []*entity {
	state := "goes on"
	switch {
	case s.err != nil:
		state = "a script's error"
	case s.outcome != "":
		state = fmt.Sprintf("%s at tick %d", s.outcome, s.Tick())
	case s.Tick() == len(s.inputs):
		state = fmt.Sprintf("out of inputs at tick %d", s.Tick())
	}
	return []*entity{(&entity{name: "the run"}).with("state", state)}
}

func (s *side) keys() []*entity {
	p := &s.world.Player
	return []*entity{(&entity{name: "input", at: p.Position, placed: true}).with("keys", cmp.Or(p.Keys.String(), "none"))}
}

func (s *side) player() []*entity {
	p := &s.world.Player
	e := (&entity{name: "player", at: p.Position, placed: true}).with("position", point(p.Position))
	names := []string{"hits", "grazes", "lives", "bombs", "power", "invulnerable", "deathbomb"}
	for i, count := range []int{p.Hits, p.Grazes, p.Lives, p.Bombs, p.Power, p.Invulnerable, p.Dying} {
		e.with(names[i], strconv.Itoa(count))
	}
	if contacts := s.world.Contacts; len(contacts) > 0 {
		e.source = s.Source(contacts[0].Origin)
	}
	return []*entity{e.with("score", strconv.FormatInt(p.Score, 10))}
}

func (s *side) enemies() (list []*entity) {
	for i := range s.world.Enemies {
		enemy := &s.world.Enemies[i]
		k := enemy.Kind
		e := &entity{id: enemy.ID, name: fmt.Sprint("enemy ", enemy.ID), source: s.Source(enemy.Origin), at: enemy.Position, placed: true}
		list = append(list, e.with("position", point(enemy.Position)).with("health", exact(enemy.Health)).
			with("radius", number(k.Hull.Radius)).with("hitbox", fmt.Sprint(k.Hull.Points)).with("life", strconv.Itoa(k.Life)).
			with("score", fmt.Sprint(k.Score)).with("drops", fmt.Sprint(k.Drops)).
			with("harmless", fmt.Sprint(k.Harmless)).with("wall", fmt.Sprint(k.Wall)))
	}
	return list
}

func bulletsOf(class sim.Class) func(*side) []*entity {
	return func(s *side) (list []*entity) {
		for _, b := range s.world.AppendBullets(nil, class) {
			list = append(list, s.bullet(class, b.ID))
		}
		if class == sim.Bullets {
			for l := range s.world.Lasers() {
				list = append(list, s.bullet(class, l.ID).with("half width", number(l.Width)).with("ends", point(l.Points[0])+" to "+point(l.Points[len(l.Points)-1])))
			}
		}
		slices.SortFunc(list, func(a, b *entity) int { return cmp.Compare(a.id, b.id) })
		return list
	}
}

func (s *side) bullet(class sim.Class, id sim.ID) *entity {
	b, _ := s.world.Inspect(class, id)
	noun := "bullet"
	switch {
	case class == sim.Shots:
		noun = "shot"
	case b.IsLaser:
		noun = "laser"
	case b.Rule.Emitter:
		noun = "emitter"
	}
	e := &entity{id: id, name: fmt.Sprint(noun, " ", id), source: s.Source(b.Origin), at: b.Position, placed: true}
	e.with("position", point(b.Position)).with("speed", number(b.Speed)).with("angle", number(float32(b.Angle)))

	// Kinds are hashed when fired, so only a new bullet can differ by its kind.
	fired := s.firingsOf(class)
	if at, _ := slices.BinarySearchFunc(fired, id+1, func(f sim.Firing, id sim.ID) int { return cmp.Compare(f.Ref.First, id) }); at > 0 {
		e.withTraits(fired[at-1].Kind)
	}
	return e
}

func (s *side) firingsOf(class sim.Class) []sim.Firing {
	split, _ := slices.BinarySearchFunc(s.fired, sim.Firing{Ref: sim.Ref{Class: sim.Shots}}, byClass)
	if class == sim.Shots {
		return s.fired[split:]
	}
	return s.fired[:split]
}

func byClass(a, b sim.Firing) int { return cmp.Compare(a.Ref.Class, b.Ref.Class) }

func (e *entity) withTraits(kind *sim.Kind) *entity {
	for _, trait := range kind.Traits() {
		if kind.Beam != nil && trait.Name == "radius" {
			trait.Name, trait.Value = "width", 2*trait.Value
		}
		e.with(trait.Name, exact(trait.Value))
	}
	return e
}

func (s *side) items() (list []*entity) {
	for i, item := range s.world.Items {
		e := &entity{id: sim.ID(i), name: "an item", at: item.Position, placed: true}
		list = append(list, e.with("position", point(item.Position)).with("kind", sim.ItemNames[item.Kind]))
	}
	return list
}

func (s *side) streams() (list []*entity) {
	draws := s.host.Draws()
	for i, event := range slices.Sorted(maps.Keys(draws)) {
		e := &entity{id: sim.ID(i), name: "the random stream", source: Source{Event: event}}
		list = append(list, e.with("state after drawing", Hash(draws[event]).String()))
	}
	return list
}

// volleys finds bullets that were fired and removed in one step.
func (s *side) volleys() (list []*entity) {
	for i, firing := range s.fired {
		e := &entity{id: sim.ID(i), name: "a volley", source: s.Source(firing.Origin)}
		list = append(list, e.with("count", fmt.Sprint(firing.Ref.Count)).withTraits(firing.Kind))
	}
	return list
}
