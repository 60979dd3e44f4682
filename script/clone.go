package script

import (
	"io"
	"maps"
	"reflect"
	"slices"

	"stagerun/script/sandbox"
	"stagerun/sim"
)

// mapEntryBytes is about what an entry of one of the host's maps takes.
const mapEntryBytes = 64

// Clone copies the scripts between two steps, for a copy of their world. It only reads h, so several goroutines may
// clone one host at once. The clone prints nothing until SetPrint, and keeps no Costs.
//
// copyOf gives the clone's event for one of h, or nil for nil. It may be called only until either host runs again.
func (h *Host) Clone(world *sim.World) (clone *Host, copyOf func(*Event) *Event) {
	clone = new(*h)
	clone.world, clone.Costs, clone.config.Print, clone.refs = world, nil, nil, nil
	clone.compiler, clone.uncompiled, clone.changes, clone.plainChanges = nil, nil, nil, nil
	c := h.vm.Copy(clone.vmOptions())
	clone.vm = c.VM
	clone.relink(c)
	clone.clonedBytes = c.Finish()
	return clone, func(e *Event) *Event {
		e = sandbox.Copied(c, e)
		clone.clonedBytes = c.Finish()
		return e
	}
}

// ClonedBytes estimates the memory that a clone kept alive when it was made. It is 0 for a host that is no clone.
func (h *Host) ClonedBytes() int { return h.clonedBytes }

// SetPrint says where the text of print goes from now on. Nil drops it.
func (h *Host) SetPrint(w io.Writer) {
	h.config.Print = w
	h.vm.SetPrint(w)
}

func (h *Host) relink(c *sandbox.Copy) {
	h.event, h.playerPattern, h.task = sandbox.Copied(c, h.event), sandbox.Copied(c, h.playerPattern), sandbox.Copied(c, h.task)
	h.ready, h.quiet, h.drawn = sandbox.CopiedAll(c, h.ready), sandbox.CopiedAll(c, h.quiet), sandbox.CopiedAll(c, h.drawn)
	h.sleeping = h.sleeping.Clone()
	h.sleeping.Replace(func(t *task) *task { return sandbox.Copied(c, t) })

	awaiting := make(map[awaitKey][]*task, len(h.awaiting))
	for key, tasks := range h.awaiting {
		awaiting[awaitKey{key.scope, c.Value(key.thing)}] = sandbox.CopiedAll(c, tasks)
	}
	h.awaiting, h.owned, h.members = awaiting, maps.Clone(h.owned), maps.Clone(h.members)
	for ref, t := range h.owned {
		h.owned[ref] = sandbox.Copied(c, t)
	}
	for ref, m := range h.members {
		h.members[ref] = member{sandbox.Copied(c, m.event), c.Function(m.onDeath)}
	}
	for kind, list := range h.callbacks {
		h.callbacks[kind] = make([]callback, len(list))
		for i, original := range list {
			h.callbacks[kind][i] = callback{sandbox.Copied(c, original.event), c.Function(original.fn)}
		}
	}
	h.shown, h.printed = slices.Clone(h.shown), slices.Clip(h.printed)
	for i := range h.shown {
		h.shown[i].value = c.Value(h.shown[i].value)
	}
	for _, line := range h.printed {
		c.Count(int(reflect.TypeOf(line).Size()) + len(line.Text))
	}
	// Sites are only ever appended, and with no room to spare the clone's first new one moves them.
	h.sites.all, h.sites.numbers = slices.Clip(h.sites.all), maps.Clone(h.sites.numbers)
	c.Count(int(reflect.TypeFor[Host]().Size()) + siteBytes*len(h.sites.all) + mapEntryBytes*(len(h.awaiting)+len(h.owned)+len(h.members)))
}

// Relink implements sandbox.Relinker.
func (e *Event) Relink(c *sandbox.Copy) {
	e.tasks, e.members, e.sites = sandbox.CopiedAll(c, e.tasks), maps.Clone(e.members), maps.Clone(e.sites)
	c.Count(mapEntryBytes * (len(e.members) + len(e.sites)))
}

// Relink implements sandbox.Relinker.
func (t *task) Relink(c *sandbox.Copy) {
	t.thread, t.event = c.Thread(t.thread), sandbox.Copied(c, t.event)
	t.point, t.numbers, t.objects, t.obstacle, t.reusable = nil, nil, nil, nil, false
	t.newer, t.older = sandbox.Copied(c, t.newer), sandbox.Copied(c, t.older)
}

// Relink implements sandbox.Relinker.
func (k *kind) Relink(c *sandbox.Copy) {
	k.steps, k.steer, k.place = c.Table(k.steps), c.Function(k.steer), c.Function(k.place)
	k.path, k.given = c.Function(k.path), slices.Clone(k.given)
	for i := range k.given {
		k.given[i].formula = c.Function(k.given[i].formula)
	}
	// Linking changes a kind in place. It also compiles the steps anew, and until then they lead to the original's kinds.
	if k.unlinked {
		k.Kind = new(*k.Kind)
		k.Steps = nil
	}
}

// Relink implements sandbox.Relinker.
func (k *enemyKind) Relink(c *sandbox.Copy) { k.onDeath = c.Function(k.onDeath) }

// Reconfigure has the scripts that start from now on come from an edited stage. Those that are running keep their files.
func (h *Host) Reconfigure(config Config) {
	h.config = config
	h.vm.SetPrint(config.Print)
}
