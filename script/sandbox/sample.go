package sandbox

import lua "github.com/yuin/gopher-lua"

// A lookup that waits for main memory takes twenty times as long as one that does not. So a tick that uses tables and
// functions very often is sampled, and is billed more if it uses more different ones than a CPU's cache holds.
const (
	sampleEvery   = 1 << 20
	sampleLength  = 1 << 16
	cachedObjects = 8192
	indicesPerRun = 32
)

// sampled is a function, a table, or a run of indices in a table.
type sampled struct {
	object lua.LValue
	run    int
}

// use notes that a table or a function is about to be used. The key may be nil.
func (vm *VM) use(object, key lua.LValue) {
	if vm.untilSample--; vm.untilSample < 0 {
		vm.addToSample(object, key)
	}
}

func (vm *VM) addToSample(object, key lua.LValue) {
	if vm.sample == nil {
		vm.sample = map[sampled]bool{}
	}
	vm.sample[sampled{object, arrayIndex(key) / indicesPerRun}] = true
	if vm.untilSample > -sampleLength {
		return
	}
	if len(vm.sample) > cachedObjects {
		vm.budget -= len(vm.sample) * (sampleEvery / sampleLength) * missCost
	}
	vm.untilSample, vm.sample = sampleEvery-sampleLength, nil
}
