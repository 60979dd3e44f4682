package sandbox

import (
	"testing"

	"stagerun/script/sandbox/luagen"
)

// If the same Lua were billed more, a stored replay could reach a limit that it did not.
func TestBillsNeverRise(t *testing.T) {
	sources := []string{readFile(t, "testdata/corners.lua"), `
		local Base = {size = 1} Base.__index = Base
		local o, list = setmetatable({x = 1}, setmetatable({__index = Base}, Base)), {1, 2, 3}
		math.floor = math.floor
		for i = 1, 300000 do
			o.x, list[i % 3 + 1] = math.max(o.x ^ 0.5, math.min(list[2], math.sin(i))), o.size + ({a = i, b = o}).a
		end`}
	for seed := range uint64(200) {
		sources = append(sources, "function pause() end"+luagen.Prelude+"run(function(...)\n"+luagen.Program(seed)+"end)")
	}
	work, memory := 0, 0
	for _, source := range sources {
		h := newHarness(t)
		if _, err := h.Call(h.load(source)); err != nil {
			t.Fatal(err)
		}
		work, memory = work+tickBudget-h.budget, memory+maxMemory-h.allowance
	}
	if work > 34_696_648 || memory > 145_985_959 {
		t.Errorf("billed %d instructions and %d bytes", work, memory)
	}
}
