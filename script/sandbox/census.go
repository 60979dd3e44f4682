package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/layout"
)

// Holder is the Value of a userdata that keeps Lua values or much memory alive.
type Holder interface {
	// Held visits those values, and returns the bytes that the userdata itself takes.
	Held(visit func(lua.LValue)) (bytes int)
}

// hold bills an allocation that is about to be made. When enough has been allocated that the limit could be near,
// it counts what is still reachable. Go's heap plays no part, so every run stops at the same instruction.
func (t *Thread) hold(bytes int) {
	if !t.tryHold(bytes, bytes) {
		t.abort(memoryLimit)
	}
}

// tryHold is hold for an allocation of which only a part is sure to count. It is false if that part does not fit.
func (t *Thread) tryHold(bytes, sure int) bool {
	vm := t.vm
	if vm.allowance -= bytes; vm.allowance < 0 {
		if sure > maxMemory {
			return false
		}
		// A tick that needs a second census makes so much garbage that counting and collecting are most of its work.
		t.charge(vm.counted / recountedPerUnit)
		vm.counted = vm.reachable()
		room := maxMemory - vm.counted
		if room < sure {
			return false
		}
		// The floor keeps the cost of counting in step with the allocation between counts.
		vm.allowance = max(room-bytes, maxMemory/4)
	}
	t.charge(bytes / bytesPerUnit)
	return true
}

// censusDepth bounds recursion. What lies deeper waits in a list.
const censusDepth = 64

// census adds up reachable values. The sum does not depend on the order of visits.
type census struct {
	bytes   int
	depth   int
	pending []lua.LValue
	seen    addressSet
}

func (vm *VM) reachable() int {
	c := &census{seen: addressSet{pages: map[uintptr]*page{}}}
	c.bytes = (len(vm.threads) + vm.spareThreads) * threadBytes
	for _, state := range vm.states {
		state.ClearUnused()
	}
	for _, t := range vm.threads {
		if t.state != nil {
			t.state.ClearUnused()
		}
		if !t.released || t.busy {
			stack := t.stack()
			c.bytes += max(stack.FrameRoom()-2*lua.FramesPerSegment, 0)*frameBytes + stack.RegisterRoom()*slotBytes
			c.visitAll(stack.Values)
			for i := range stack.Frames {
				c.visit(stack.Frames[i].Fn)
			}
		}
	}
	if vm.options.Roots != nil {
		own := vm.options.Roots(c.visit)
		c.bytes += own
	}
	for len(c.pending) > 0 && c.bytes <= maxMemory {
		last := c.pending[len(c.pending)-1]
		c.pending = c.pending[:len(c.pending)-1]
		c.open(last)
	}
	return c.bytes
}

func (c *census) visitAll(values []lua.LValue) {
	for _, value := range values {
		c.visit(value)
	}
}

// sharedString is the length from which a string counts once, however many references it has.
const sharedString = 64

func (c *census) visit(value lua.LValue) {
	var address uintptr
	switch v := value.(type) {
	case lua.LNumber:
		c.bytes += numberBytes
	case lua.LString:
		if c.bytes += stringBytes; len(v) < sharedString || c.seen.add(layout.StringAddress(string(v))) {
			c.bytes += len(v)
		}
	case *lua.LTable:
		address = layout.Address(v)
	case *lua.LFunction:
		address = layout.Address(v)
	case *lua.LUserData:
		address = layout.Address(v)
	case *sparsePart:
		address = layout.Address(v)
	case *envValue:
		// An Env and its globals start at the same address.
		address = layout.Address(&v.self)
	}
	switch {
	case address == 0 || !c.seen.add(address):
	case c.depth < censusDepth:
		c.depth++
		c.open(value)
		c.depth--
	default:
		c.pending = append(c.pending, value)
	}
}

func (c *census) open(object lua.LValue) {
	switch v := object.(type) {
	case *lua.LTable:
		c.openTable(layout.TableOf(v))
	case *lua.LFunction:
		c.bytes += closureBytes + len(v.Upvalues)*upvalueBytes
		for _, upvalue := range v.Upvalues {
			c.visit(upvalue.Value())
		}
		if v.Env != nil {
			c.visit(v.Env)
			if chunk := chunkOf(v); !chunk.isFile() && c.seen.add(layout.Address(chunk)) {
				c.bytes += chunk.bytes
			}
		}
	case *lua.LUserData:
		c.bytes += closureBytes
		if holder, ok := v.Value.(Holder); ok {
			own := holder.Held(c.visit)
			c.bytes += own
		}
	case *sparsePart:
		c.bytes += v.count * sparseEntryBytes
		for _, page := range v.pages {
			for _, entry := range page {
				c.visit(entry.value)
			}
		}
	case *envValue:
		c.bytes += (len(v.modules) + len(v.erased)) * keyBytes
		for _, module := range v.modules {
			c.visit(module)
		}
		if v.strings != nil {
			c.visit(v.strings)
		}
	}
}

func (c *census) openTable(table *layout.Table) {
	c.bytes += tableBytes
	c.visit(table.Metatable)
	if sharesLibrary(table) {
		return
	}
	c.bytes += billedSlots(len(table.Array), cap(table.Array)) * slotBytes
	c.visitAll(table.Array)
	if cap(table.Keys) > 0 && c.seen.add(layout.Address(&table.Keys[:1][0])) {
		c.bytes += cap(table.Keys)*slotBytes + mapBytes(len(table.Keys))
		c.visitAll(table.Keys)
	}
	// The maps keep the room of removed keys.
	if table.Strings != nil {
		c.bytes += mapBytes(max(len(table.Keys)-len(table.Others), len(table.Strings)))
	}
	if table.Others != nil {
		c.bytes += mapBytes(max(len(table.Keys)-len(table.Strings), 0))
	}
	for name, value := range table.Strings {
		// A store replaces the map's key with an equal string, which need not be the one in Keys.
		if c.visit(value); len(name) >= sharedString {
			c.visit(lua.LString(name))
		}
	}
	for _, value := range table.Others {
		c.visit(value)
	}
}

// addressSet has a bit for each 8 bytes of address space. It is many times faster than a map of addresses.
type addressSet struct {
	pages map[uintptr]*page
}

type page [1 << 10]uint64

func (s addressSet) add(address uintptr) (added bool) {
	const bitsPerPage = uintptr(len(page{}) * 64)
	number, bit := address/8/bitsPerPage, address/8%bitsPerPage
	bits := s.pages[number]
	if bits == nil {
		bits = new(page)
		s.pages[number] = bits
	}
	added = bits[bit/64]>>(bit%64)&1 == 0
	bits[bit/64] |= 1 << (bit % 64)
	return added
}
