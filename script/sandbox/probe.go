package sandbox

import (
	"slices"
	"strings"
)

// Libraries ask for globals to learn where they run, as in "if jit then". So in a module such a global is nil, where
// in a pattern it is an error.

// shortestSlip is the length below which any name is one slip from some other.
const shortestSlip = 4

// MayLack reports whether a module is prepared for a name from Chunk.Reads to have no value: the name is one that
// some Lua has, or the module tests it and it is no slip for a known global.
func (vm *VM) MayLack(module *Chunk, name string, written []string) bool {
	if leftOutOfLua[name] != "" {
		return true
	}
	isNear := func(known string) bool { return isSlip(name, known) }
	return inSorted(module.Tests, name) && !slices.ContainsFunc(written, isNear) && !slices.ContainsFunc(vm.api.fixedNames(), isNear)
}

// LeftOut lists the names of Lua that a file uses untested, and that neither the sandbox nor the written names provide.
func (c *Chunk) LeftOut(written []string) (reads []Reference) {
	for _, read := range c.Reads {
		if leftOutOfLua[read.Name] != "" && !inSorted(c.Tests, read.Name) && !slices.Contains(written, read.Name) {
			reads = append(reads, read)
		}
	}
	return reads
}

// listFixedNames leaves out what is offered, so that a new name never turns a library's test into an error.
func (a *API) listFixedNames() (names []string) {
	for name := range library.globals {
		names = append(names, name)
	}
	for name := range a.globals {
		names = append(names, name)
	}
	for _, name := range library.members {
		names = append(names, name)
	}
	return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(a.offered, name) })
}

// isSlip reports whether a name is another with one letter added, dropped or changed, or with two swapped. Scripts can
// see the answer, so the rule must not change.
func isSlip(name, known string) bool {
	if len(name)-strings.IndexByte(name, '.')-1 < shortestSlip || name == known || max(len(name)-len(known), len(known)-len(name)) > 1 {
		return false
	}
	for name != "" && known != "" && name[0] == known[0] {
		name, known = name[1:], known[1:]
	}
	if name == "" || known == "" || name[1:] == known || name == known[1:] || name[1:] == known[1:] {
		return true
	}
	return len(name) > 1 && len(known) > 1 && name[0] == known[1] && name[1] == known[0] && name[2:] == known[2:]
}

// readsAsNil reports whether code may read a global that has no value and that no file assigns.
func (e *Env) readsAsNil(reader *Chunk, name string) bool {
	if reader.assigns(name) {
		return true
	}
	t := e.vm.running
	if reader == e.files[0] || t == nil || leftOutOfLua[name] == "" && !inSorted(reader.Tests, name) || t.catchesUnknown() {
		return false
	}
	written := e.written()
	t.charge(errorCost + slipCost*len(written))
	return e.vm.MayLack(reader, name, written)
}

// catchesUnknown reports whether a pcall waits for the error of an unknown global, which is a script's own way to test
// for one. A pcall of require, or of loaded code, is not such a test.
func (t *Thread) catchesUnknown() bool {
	// A limit must stop this walk no sooner than it stops that of the error, so only a walk that finds no pcall is billed.
	frames := 0
	for frame := t.state.Frame; frame != nil; frame = frame.Parent {
		if frame.Fn == library.pcall {
			return true
		}
		if frames++; boundName(frame.Fn) != "" || isScript(frame) && !chunkOf(frame.Fn).isFile() {
			break
		}
	}
	t.charge(frames)
	return false
}
