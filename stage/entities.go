package stage

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync"

	"stagerun/sim/base"
	"stagerun/sim/bullets"
	"stagerun/sim/scene"
)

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
	names := []string{"hits", "grazes", "lives", "bombs", "power", "invulnerable", "deathbomb", "frozen", "time stopped"}
	for i, count := range []int{p.Hits, p.Grazes, p.Lives, p.Bombs, p.Power, p.Invulnerable, p.Dying, p.Frozen, s.world.TimeStopped} {
		e.with(names[i], strconv.Itoa(count))
	}
	e.with("speed scale", number(p.SpeedScale())).with("speed scaled for", strconv.Itoa(p.ScaledFor))
	if contacts := s.world.Contacts; len(contacts) > 0 {
		e.source, e.origin = s.Source(contacts[0].Origin), contacts[0].Origin
	}
	return []*entity{e.with("score", strconv.FormatInt(p.Score, 10))}
}

func (s *side) enemies() (list []*entity) {
	for enemy := range s.world.Enemies.All {
		k := enemy.Kind
		e := &entity{id: enemy.ID, name: fmt.Sprint("enemy ", enemy.ID), source: s.Source(enemy.Origin), origin: enemy.Origin, at: enemy.Position, placed: true}
		list = append(list, e.with("position", point(enemy.Position)).with("health", exact(enemy.Health)).
			with("radius", number(k.Hull.Radius)).with("hitbox", fmt.Sprint(k.Hull.Points)).with("life", strconv.Itoa(k.Life)).
			with("score", fmt.Sprint(k.Score)).with("drops", fmt.Sprint(k.Drops)).
			with("harmless", fmt.Sprint(k.Harmless)).with("wall", fmt.Sprint(k.Wall)).
			with("damage_rate", exact(k.DamageRate)).with("bomb_rate", exact(k.BombRate)).with("damage_to", fmt.Sprint(k.DamageTo)))
	}
	return list
}

// bulletsOf lists the lasers, and of the bullets, which can be millions, only the first that differs.
func bulletsOf(class base.Class, before, after *side) func(*side) []*entity {
	first := sync.OnceValue(func() map[*side]scene.ID { return firstUnlikeBullets(class, before, after) })
	return func(s *side) (list []*entity) {
		if id, found := first()[s]; found {
			list = append(list, s.bullet(class, id))
		}
		if class == base.Bullets {
			for l := range s.world.Bullets.Lasers {
				list = append(list, s.bullet(class, l.ID).with("half width", number(l.Width)).with("ends", point(l.Points[0])+" to "+point(l.Points[len(l.Points)-1])))
			}
		}
		slices.SortFunc(list, func(a, b *entity) int { return cmp.Compare(a.id, b.id) })
		return list
	}
}

// firstUnlikeBullets gives each side's bullet at the first place in spawn order where they differ, if it has one there.
func firstUnlikeBullets(class base.Class, before, after *side) map[*side]scene.ID {
	idsOf := func(s *side) []scene.ID {
		ids := make([]scene.ID, 0, s.world.Store(class).Count())
		for b := range s.world.Store(class).All {
			ids = append(ids, b.ID)
		}
		return ids
	}
	a, b, kinds := idsOf(before), idsOf(after), kindMatcher{}
	bits := func(s *side, id scene.ID) uint64 { return s.world.Store(class).Fingerprint(id) }
	i := 0
	for i < min(len(a), len(b)) && a[i] == b[i] && bits(before, a[i]) == bits(after, b[i]) && kinds.alike(before.newKind(class, a[i]), after.newKind(class, b[i])) {
		i++
	}
	first := map[*side]scene.ID{}
	for s, ids := range map[*side][]scene.ID{before: a, after: b} {
		if i < len(ids) {
			first[s] = ids[i]
		}
	}
	return first
}

// kindMatcher remembers which pairs of kinds have the same traits.
type kindMatcher map[[2]*bullets.Kind]bool

func (m kindMatcher) alike(a, b *bullets.Kind) bool {
	if a == nil || b == nil {
		return true
	}
	pair := [2]*bullets.Kind{a, b}
	if _, known := m[pair]; !known {
		m[pair] = len(differingValues(new(entity).withTraits(a), new(entity).withTraits(b))) == 0
	}
	return m[pair]
}

func (s *side) bullet(class base.Class, id scene.ID) *entity {
	b, _ := s.world.Store(class).Inspect(id)
	noun := "bullet"
	switch {
	case class == base.Shots:
		noun = "shot"
	case b.IsLaser:
		noun = "laser"
	case b.IsEmitter:
		noun = "emitter"
	}
	e := &entity{id: id, name: fmt.Sprint(noun, " ", id), source: s.Source(b.Origin), origin: b.Origin, at: b.Position, placed: true}
	e.with("position", point(b.Position)).with("speed", number(b.Speed)).with("angle", number(float32(b.Angle)))
	if kind := s.newKind(class, id); kind != nil {
		e.withTraits(kind)
	}
	for _, field := range slices.Concat(b.Fields, b.Values) {
		if !slices.ContainsFunc(e.values, func(v Value) bool { return v.Name == field.Name }) {
			e.with(field.Name, field.Value)
		}
	}
	return e
}

// newKind is nil unless the bullet was fired in the last step. Kinds are hashed when fired, so no other can differ by its kind.
func (s *side) newKind(class base.Class, id scene.ID) *bullets.Kind {
	fired := s.firingsOf(class)
	if at, _ := slices.BinarySearchFunc(fired, id+1, func(f bullets.Firing, id scene.ID) int { return cmp.Compare(f.Ref.First, id) }); at > 0 {
		return fired[at-1].Kind
	}
	return nil
}

func (s *side) firingsOf(class base.Class) []bullets.Firing {
	split, _ := slices.BinarySearchFunc(s.fired, bullets.Firing{Ref: base.Ref{Class: base.Shots}}, byClass)
	if class == base.Shots {
		return s.fired[split:]
	}
	return s.fired[:split]
}

func byClass(a, b bullets.Firing) int { return cmp.Compare(a.Ref.Class, b.Ref.Class) }

func (e *entity) withTraits(kind *bullets.Kind) *entity {
	for _, trait := range kind.Traits() {
		if kind.Beam != nil && trait.Name == "radius" {
			trait.Name, trait.Value = "width", 2*trait.Value
		}
		e.with(trait.Name, exact(trait.Value))
	}
	return e
}

func (s *side) items() (list []*entity) {
	for i, item := range slices.Collect(s.world.Items) {
		e := &entity{id: scene.ID(i), name: "an item", at: item.Position, placed: true}
		list = append(list, e.with("position", point(item.Position)).with("kind", scene.ItemNames[item.Kind]))
	}
	return list
}

func (s *side) shared() []*entity {
	e := (&entity{name: "shared"}).with("keys", strconv.Itoa(len(s.world.Shared)))
	for _, shared := range s.world.Shared {
		e.with(shared.Name, [...]string{exact(shared.Number), fmt.Sprint(shared.Number != 0), strconv.Quote(shared.Text)}[shared.Type])
	}
	return []*entity{e}
}

const streamEntity = "the random stream"

func (s *side) streams() (list []*entity) {
	draws := s.host.Draws()
	for i, event := range slices.Sorted(maps.Keys(draws)) {
		e := &entity{id: scene.ID(i), name: streamEntity, source: Source{Event: event}}
		list = append(list, e.with("state after drawing", Hash(draws[event]).String()))
	}
	return list
}

// volleysOf lists the first volley that differs, which finds bullets that were fired and removed in one step.
func volleysOf(before, after *side) func(*side) []*entity {
	return func(s *side) []*entity {
		a, b, kinds, i := before.fired, after.fired, kindMatcher{}, 0
		for i < min(len(a), len(b)) && a[i].Ref.Count == b[i].Ref.Count && kinds.alike(a[i].Kind, b[i].Kind) {
			i++
		}
		if i == len(s.fired) {
			return nil
		}
		firing := s.fired[i]
		e := &entity{name: "a volley", source: s.Source(firing.Origin), origin: firing.Origin}
		return []*entity{e.with("count", fmt.Sprint(firing.Ref.Count)).withTraits(firing.Kind)}
	}
}
