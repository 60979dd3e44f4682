package sandbox

import (
	"maps"
	"reflect"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/compile"
	"stagerun/script/sandbox/layout"
)

// Relinker is a pointer to a struct of the host that can change, or that refers to something that can. It may be a
// lua.LValue, the Value of a userdata, or only reached through Copied. All other values of the host are taken to be
// immutable, as are the metatables of userdata, and copies share them.
type Relinker interface {
	// Relink is called once on a shallow copy of the struct. It replaces whatever it must not share with the original.
	// The copies that it asks for may be unfinished, so it must not look inside them.
	Relink(c *Copy)
}

// Copy is a VM being copied. It gives the one copy of each thing that is asked for, and Finish fills those in.
type Copy struct {
	// VM is the new VM, which can run after Finish.
	VM *VM

	threads   []*Thread
	tables    map[*lua.LTable]*lua.LTable
	functions map[*lua.LFunction]*lua.LFunction
	upvalues  map[*lua.Upvalue]*lua.Upvalue
	userdata  map[*lua.LUserData]*lua.LUserData
	objects   map[Relinker]Relinker
	strings   map[uintptr]bool
	// pending is the shallow copies that still refer to originals. A list keeps long chains off the Go stack.
	pending []Relinker
	bytes   int
}

// Copy starts an independent copy of a VM in which no Lua is running. The copy goes on exactly as the original would,
// to the instruction at which a limit stops it. Copying only reads the original, so several goroutines may do it at once.
func (vm *VM) Copy(options Options) *Copy {
	if vm.running != nil {
		panic("sandbox: a VM cannot be copied while it runs")
	}
	c := &Copy{
		VM: New(vm.api, options), bytes: int(reflect.TypeFor[VM]().Size()),
		tables: map[*lua.LTable]*lua.LTable{}, functions: map[*lua.LFunction]*lua.LFunction{},
		upvalues: map[*lua.Upvalue]*lua.Upvalue{}, userdata: map[*lua.LUserData]*lua.LUserData{},
		objects: make(map[Relinker]Relinker, len(vm.threads)-len(vm.idle)), strings: map[uintptr]bool{},
	}
	c.VM.counters = vm.counters
	c.VM.spareThreads += len(vm.idle)
	c.copyThreads(vm)
	if vm.sample != nil {
		c.VM.sample = map[sampled]bool{}
		for used := range vm.sample {
			c.VM.sample[sampled{c.Value(used.object), used.run}] = true
		}
	}
	return c
}

// Finish completes every copy that has been asked for. It estimates the bytes that they keep alive, counting strings
// and numbers, which the original shares for as long as it has them too.
func (c *Copy) Finish() (bytes int) {
	for last := len(c.pending) - 1; last >= 0; last = len(c.pending) - 1 {
		next := c.pending[last]
		c.pending = c.pending[:last]
		next.Relink(c)
	}
	return c.bytes
}

// Count adds to the estimate of Finish, for the slices and maps that a Relink makes.
func (c *Copy) Count(bytes int) { c.bytes += bytes }

// savedThread is a thread with its stack, in one allocation.
type savedThread struct {
	Thread
	stack layout.Stack
}

func (c *Copy) copyThreads(vm *VM) {
	saved := make([]savedThread, 0, len(vm.threads)-len(vm.idle))
	c.threads, c.VM.threads = make([]*Thread, len(vm.threads)), make([]*Thread, 0, cap(saved))
	valueCount, frameCount := 0, 0
	for i, original := range vm.threads {
		if original.released {
			continue
		}
		saved = append(saved, savedThread{*original, original.stack()})
		t := &saved[len(saved)-1]
		if t.standIn != nil {
			t.started = len(t.stack.Frames) > 0
		}
		t.vm, t.index, t.state, t.saved, t.standIn = c.VM, int32(len(saved)-1), nil, &t.stack, nil
		c.threads[i], c.VM.threads = &t.Thread, append(c.VM.threads, &t.Thread)
		valueCount, frameCount = valueCount+len(t.stack.Values), frameCount+len(t.stack.Frames)
	}
	c.bytes += len(saved)*int(reflect.TypeFor[savedThread]().Size()) + valueCount*slotBytes + frameCount*frameBytes

	values, frames := make([]lua.LValue, valueCount), make([]layout.Frame, frameCount)
	opened := func(original, upvalue *lua.Upvalue) { c.upvalues[original], c.bytes = upvalue, c.bytes+upvalueBytes }
	for i := range saved {
		stack := &saved[i].stack
		stack.Detach(take(&values, len(stack.Values)), take(&frames, len(stack.Frames)), opened)
		c.relinkAll(stack.Values)
		for j := range stack.Frames {
			stack.Frames[j].Fn = c.Function(stack.Frames[j].Fn)
		}
	}
}

func take[T any](from *[]T, count int) []T {
	taken := (*from)[:count:count]
	*from = (*from)[count:]
	return taken
}

// Thread gives the copy of a thread that has not been released, or nil for nil.
func (c *Copy) Thread(original *Thread) *Thread {
	if original == nil {
		return nil
	}
	return c.threads[original.index]
}

// Value gives the copy of a value, which is the value itself if it is immutable or nil.
func (c *Copy) Value(original lua.LValue) lua.LValue {
	switch v := original.(type) {
	case lua.LNumber:
		c.bytes += numberBytes
	case lua.LString:
		c.countString(string(v))
	case *lua.LTable:
		return c.Table(v)
	case *lua.LFunction:
		return c.Function(v)
	case *lua.LUserData:
		return c.userData(v)
	case Relinker:
		return c.object(v).(lua.LValue)
	}
	return original
}

// isObject reports whether a value has an identity, so that its copy may be another value.
func isObject(value lua.LValue) bool {
	switch value.(type) {
	case *lua.LTable, *lua.LFunction, *lua.LUserData, Relinker:
		return true
	}
	return false
}

func (c *Copy) relinkAll(values []lua.LValue) {
	for i, value := range values {
		values[i] = c.Value(value)
	}
}

func (c *Copy) countString(text string) {
	if len(text) >= sharedString {
		address := layout.StringAddress(text)
		if c.strings[address] {
			return
		}
		c.strings[address] = true
	}
	c.bytes += stringBytes + len(text)
}

type relinkerOf[T any] interface {
	*T
	Relinker
}

// Copied gives the copy of an object of the host, or nil for nil.
func Copied[T any, Pointer relinkerOf[T]](c *Copy, original Pointer) Pointer {
	if original == nil {
		return nil
	}
	return c.object(original).(Pointer)
}

// CopiedAll gives a new list of the copies of some objects.
func CopiedAll[T any, Pointer relinkerOf[T]](c *Copy, originals []Pointer) []Pointer {
	copies := make([]Pointer, len(originals))
	for i, original := range originals {
		copies[i] = Copied(c, original)
	}
	c.bytes += len(copies) * slotBytes
	return copies
}

func (c *Copy) object(original Relinker) Relinker {
	object := c.objects[original]
	if object == nil {
		from := reflect.ValueOf(original).Elem()
		to := reflect.New(from.Type())
		to.Elem().Set(from)
		object = to.Interface().(Relinker)
		c.objects[original] = object
		c.add(object, int(from.Type().Size()))
	}
	return object
}

func (c *Copy) add(shallow Relinker, bytes int) {
	c.pending, c.bytes = append(c.pending, shallow), c.bytes+bytes
}

func (c *Copy) userData(original *lua.LUserData) *lua.LUserData {
	object, mutable := original.Value.(Relinker)
	if !mutable {
		return original
	}
	data := c.userdata[original]
	if data == nil {
		data = &lua.LUserData{Value: c.object(object), Metatable: original.Metatable}
		c.userdata[original], c.bytes = data, c.bytes+closureBytes
	}
	return data
}

// Function gives the copy of a function, or nil for nil. Those of the library and the API are shared.
func (c *Copy) Function(original *lua.LFunction) *lua.LFunction {
	if original == nil || original.Env == nil && (!original.IsG || len(original.Upvalues) == 0) {
		return original
	}
	fn := c.functions[original]
	if fn == nil {
		fn = new(*original)
		c.functions[original] = fn
		c.add((*copiedFunction)(fn), closureBytes)
	}
	return fn
}

type copiedFunction lua.LFunction

func (fn *copiedFunction) Relink(c *Copy) {
	fn.Env, fn.Upvalues = c.Table(fn.Env), slices.Clone(fn.Upvalues)
	for i, original := range fn.Upvalues {
		// The open ones are known already, from their threads.
		upvalue := c.upvalues[original]
		if upvalue == nil {
			upvalue = &lua.Upvalue{}
			upvalue.SetValue(c.Value(layout.VariableOf(original).Value()))
			c.upvalues[original], c.bytes = upvalue, c.bytes+upvalueBytes
		}
		fn.Upvalues[i] = upvalue
	}
}

// Table gives the copy of a table, or nil for nil.
func (c *Copy) Table(original *lua.LTable) *lua.LTable {
	if original == nil {
		return nil
	}
	table := c.tables[original]
	if table != nil {
		return table
	}
	if original.Metatable == library.globalsMetatable {
		env := new(*envOfGlobals(original))
		table = env.globals.Lua()
		c.add((*copiedEnv)(env), 2*tableBytes)
	} else {
		table = new(*original)
		c.add((*copiedTable)(layout.TableOf(table)), tableBytes)
	}
	c.tables[original] = table
	return table
}

type copiedTable layout.Table

// Relink keeps each capacity, and which maps exist, since those decide what later stores are billed.
func (t *copiedTable) Relink(c *Copy) {
	if t.Metatable = c.Value(t.Metatable); !sharesLibrary((*layout.Table)(t)) {
		t.Array = c.list(t.Array)
		t.relinkKeyed(c)
	}
}

func (c *Copy) list(original []lua.LValue) []lua.LValue {
	if cap(original) == 0 {
		return original
	}
	values := append(make([]lua.LValue, 0, cap(original)), original...)
	c.relinkAll(values)
	c.bytes += cap(values) * slotBytes
	return values
}

func (t *copiedTable) relinkKeyed(c *Copy) {
	hasObjectKeys, full := slices.ContainsFunc(t.Keys, isObject), len(t.Keys) == cap(t.Keys)
	// A new key replaces a full list of keys, and with it a small map of places, so both tables can keep those.
	if hasObjectKeys || !full {
		t.Keys = c.list(t.Keys)
	}
	if hasObjectKeys || !full || len(t.Keys) > compile.MaxShape {
		t.Places = cloneMap(c, t.Places, hasObjectKeys)
	}
	t.Strings, t.Others = relinkValues(c, maps.Clone(t.Strings)), relinkValues(c, cloneMap(c, t.Others, hasObjectKeys))
	if t.Strings != nil {
		c.bytes += mapBytes(len(t.Strings))
	}
}

func cloneMap[Value any](c *Copy, original map[lua.LValue]Value, hasObjectKeys bool) map[lua.LValue]Value {
	if original == nil {
		return nil
	}
	if c.bytes += mapBytes(len(original)); !hasObjectKeys {
		return maps.Clone(original)
	}
	entries := make(map[lua.LValue]Value, len(original))
	for key, value := range original {
		entries[c.Value(key)] = value
	}
	return entries
}

func relinkValues[Key comparable](c *Copy, entries map[Key]lua.LValue) map[Key]lua.LValue {
	for key, original := range entries {
		if value := c.Value(original); isObject(original) {
			entries[key] = value
		}
	}
	return entries
}

type copiedEnv Env

func (e *copiedEnv) Relink(c *Copy) {
	e.vm, e.self[0], e.globals.Array = c.VM, (*envValue)(e), e.self[:]
	(*copiedTable)(&e.globals).relinkKeyed(c)
	e.files, e.erased, e.strings = slices.Clone(e.files), maps.Clone(e.erased), c.Table(e.strings)
	e.modules = relinkValues(c, maps.Clone(e.modules))
}
