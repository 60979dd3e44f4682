package script

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/data"
	"stagerun/internal/diag"
	"stagerun/sim/base"
	"stagerun/sim/formula"
)

var sharedTypeNames = []string{base.SharedNumber: "a number", base.SharedBool: "true or false", base.SharedText: "a string"}

// SharedOf converts a value of the stage file. It must be a number, a boolean or a text.
func SharedOf(entry data.Entry) base.Shared {
	shared := base.Shared{Name: entry.Key}
	switch value := entry.Value.(type) {
	case data.Number:
		shared.Number = float64(value)
	case data.Bool:
		shared.Type, shared.Number = base.SharedBool, base.Number(bool(value))
	case data.String:
		shared.Type, shared.Text = base.SharedText, string(value)
	}
	return shared
}

// findShared is the slot of a key. Where the stage file lists the keys, any other is a mistake; elsewhere it is -1.
func (c call) findShared(key lua.LValue) (name string, slot int) {
	w := c.h.world
	name = c.textValue(key, "a key")
	c.h.vm.Charge(c.L, c.h.sharedSearchCost())
	if slot = w.FindShared(name); slot < 0 && c.h.config.Shared != nil {
		c.refuse("%s", c.h.unknownShared(name))
	}
	return name, slot
}

func (h *Host) sharedSearchCost() int { return len(h.world.Shared) / 4 }

func (h *Host) unknownShared(name string) string {
	var known []string
	for _, shared := range h.world.Shared {
		known = append(known, shared.Name)
	}
	return fmt.Sprintf("[shared] in the stage file has no key %.40q%s", name, diag.Suggest(name, known))
}

func (h *Host) luaReadShared(c call) int {
	_, slot := c.findShared(c.arg(2))
	if slot < 0 {
		return c.results(lua.LNil)
	}
	return c.results(sharedValue(&h.world.Shared[slot]))
}

func sharedValue(shared *base.Shared) lua.LValue {
	return [...]lua.LValue{lua.LNumber(shared.Number), lua.LBool(shared.Number != 0), lua.LString(shared.Text)}[shared.Type]
}

// luaWriteShared keeps each key to the type of its first value, on which compiled formulas rely.
func (h *Host) luaWriteShared(c call) int {
	name, slot := c.findShared(c.arg(2))
	shared := base.Shared{Name: name}
	switch value := c.arg(3).(type) {
	case lua.LNumber:
		shared.Number = c.number(value, name, -math.MaxFloat64, math.MaxFloat64)
	case lua.LBool:
		shared.Type, shared.Number = base.SharedBool, base.Number(bool(value))
	case lua.LString:
		shared.Type, shared.Text = base.SharedText, c.textValue(value, name)
	default:
		c.mismatch(3, name, "a number, true, false or a string")
	}
	switch all := h.world.Shared; {
	case slot >= 0 && all[slot].Type != shared.Type:
		c.mismatch(3, name, sharedTypeNames[all[slot].Type]+", like its first value")
	case max(len(name), len(shared.Text)) > base.MaxSharedText || slot < 0 && len(all) == base.MaxShared:
		c.refuse("the limit is %d keys, and %d bytes for a key or a string", base.MaxShared, base.MaxSharedText)
	}
	h.vm.Charge(c.L, len(name)+len(shared.Text))
	h.world.Share(shared)
	return 0
}

// sharedText is a shared string in a formula, which can only be compared.
type sharedText term

func (sharedText) String() string       { return "a shared string" }
func (sharedText) Type() lua.LValueType { return lua.LTString }

// readShared has a formula read a value as it will be when the formula runs.
func (t *tracer) readShared(name string) lua.LValue {
	slot := t.h.world.FindShared(name)
	if slot < 0 {
		t.reject("%s; a formula can read only a key that has a value", t.h.unknownShared(name))
	}
	switch value := t.load(formula.FirstShared + formula.Input(slot)); t.h.world.Shared[slot].Type {
	case base.SharedBool:
		return &choice{condition: value, ifSo: lua.LTrue, ifNot: lua.LFalse, only: lua.LTBool}
	case base.SharedText:
		return sharedText(value)
	default:
		return value
	}
}

// textAsNumber gives the number that stands for a string, where two of them are compared.
func textAsNumber(text lua.LValue) lua.LValue {
	if shared, ok := text.(sharedText); ok {
		return term(shared)
	}
	return lua.LNumber(base.TextNumber(text.String()))
}
