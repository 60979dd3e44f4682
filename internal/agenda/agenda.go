// Package agenda keeps things until the tick when they are due, at no cost while they wait.
package agenda

import "slices"

// Most waits are shorter than this, and skip the map.
const wheelSize = 128

// So few items are not worth pruning.
const uncrowded = 4096

// Agenda is ready to use as its zero value. While it has items, Take must be called for every tick, in order.
type Agenda[T any] struct {
	next, count int
	// kept is the count after the last Prune.
	kept  int
	wheel [wheelSize][]T
	far   map[int][]T
	spare [][]T
	// farTicks counts the ticks of far that fall on each place of the wheel, which spares most ticks the map.
	farTicks [wheelSize]int32
}

// Add keeps an item for a tick that has not been taken yet.
func (a *Agenda[T]) Add(tick int, item T) {
	a.count++
	if tick-a.next >= wheelSize {
		if a.far == nil {
			a.far = map[int][]T{}
		}
		items := a.far[tick]
		if len(items) == 0 {
			a.farTicks[uint(tick)%wheelSize]++
		}
		a.far[tick] = append(a.orSpare(items), item)
		return
	}
	bucket := &a.wheel[uint(tick)%wheelSize]
	if *bucket == nil {
		*bucket = a.orSpare(nil)
	}
	*bucket = append(*bucket, item)
}

// AddAll is Add for each of some items, of which there must be one.
func (a *Agenda[T]) AddAll(tick int, items []T) {
	a.Add(tick, items[0])
	if a.count += len(items) - 1; tick-a.next >= wheelSize {
		a.far[tick] = append(a.far[tick], items[1:]...)
	} else {
		bucket := &a.wheel[uint(tick)%wheelSize]
		*bucket = append(*bucket, items[1:]...)
	}
}

// Take appends to out what is due at tick, in the order that it was added.
func (a *Agenda[T]) Take(tick int, out []T) []T {
	if a.next = tick + 1; a.count == 0 {
		return out
	}
	return a.take(tick, out)
}

// Pass stands in for Take and is true, if it is quick to tell that nothing is due at tick.
func (a *Agenda[T]) Pass(tick int) bool {
	if place := uint(tick) % wheelSize; a.wheel[place] != nil || a.farTicks[place] > 0 {
		return false
	}
	a.next = tick + 1
	return true
}

// Len counts the items.
func (a *Agenda[T]) Len() int { return a.count }

func (a *Agenda[T]) take(tick int, out []T) []T {
	if a.farTicks[uint(tick)%wheelSize] > 0 {
		if items, ok := a.far[tick]; ok {
			a.dropFar(tick)
			out = a.drain(items, out)
		}
	}
	if bucket := &a.wheel[uint(tick)%wheelSize]; *bucket != nil {
		out = a.drain(*bucket, out)
		*bucket = nil
	}
	return out
}

func (a *Agenda[T]) dropFar(tick int) {
	delete(a.far, tick)
	a.farTicks[uint(tick)%wheelSize]--
}

// Taken reports whether a tick is past.
func (a *Agenda[T]) Taken(tick int) bool { return tick < a.next }

// Crowded reports whether enough has been added since the last Prune to pay for another.
func (a *Agenda[T]) Crowded() bool { return a.count > 2*a.kept+uncrowded }

// Prune forgets the dead, which would otherwise pile up behind long waits.
func (a *Agenda[T]) Prune(dead func(T) bool) {
	a.count = 0
	for i, items := range &a.wheel {
		a.wheel[i] = slices.DeleteFunc(items, dead)
		a.count += len(a.wheel[i])
	}
	for tick, items := range a.far {
		// A copy, so that a few survivors do not hold the memory of many.
		if a.far[tick] = slices.Clone(slices.DeleteFunc(items, dead)); len(a.far[tick]) == 0 {
			a.dropFar(tick)
		}
		a.count += len(a.far[tick])
	}
	a.kept = a.count
}

// AppendLive is append for things that await what may never come. It drops the dead before it takes more memory.
func AppendLive[T any](items []T, item T, dead func(T) bool) []T {
	if len(items) == cap(items) {
		items = slices.DeleteFunc(items, dead)
		items = slices.Grow(items, len(items))
	}
	return append(items, item)
}

// Clone copies the agenda, sharing no memory with it.
func (a *Agenda[T]) Clone() Agenda[T] {
	clone := Agenda[T]{next: a.next, count: a.count, kept: a.kept, farTicks: a.farTicks, far: make(map[int][]T, len(a.far))}
	for i, items := range &a.wheel {
		clone.wheel[i] = slices.Clone(items)
	}
	for tick, items := range a.far {
		clone.far[tick] = slices.Clone(items)
	}
	return clone
}

// Replace puts another item in the place of each.
func (a *Agenda[T]) Replace(replacement func(T) T) {
	replaceAll := func(items []T) {
		for i, item := range items {
			items[i] = replacement(item)
		}
	}
	for _, items := range &a.wheel {
		replaceAll(items)
	}
	for _, items := range a.far {
		replaceAll(items)
	}
}

func (a *Agenda[T]) orSpare(items []T) []T {
	if last := len(a.spare) - 1; items == nil && last >= 0 {
		items, a.spare = a.spare[last], a.spare[:last]
	}
	return items
}

func (a *Agenda[T]) drain(items, out []T) []T {
	out = append(out, items...)
	a.count -= len(items)
	clear(items)
	a.spare = append(a.spare, items[:0])
	return out
}
