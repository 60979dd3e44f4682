package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/diag"
	"stagerun/sim/scene"
)

// What passes one of these limits is left out. None is an error, as looking at a run must not end it.
const (
	mostShown, mostPrinted = 100, 100
	longestPrinted         = 500
)

const showCost = 16

// shownValue is the value itself, which becomes text only when it is looked at. So a table is seen as it is then.
type shownValue struct {
	name  lua.LString
	value lua.LValue
}

func (h *Host) luaShow(c call) int {
	name, value := lua.LString(c.text(1, "name")), c.arg(2)
	h.vm.Charge(c.L, showCost)
	switch i := slices.IndexFunc(h.shown, func(s shownValue) bool { return s.name == name }); {
	case i >= 0 && value == lua.LNil:
		h.shown = slices.Delete(h.shown, i, i+1)
	case i >= 0:
		h.shown[i].value = value
	case value == lua.LNil:
	case len(h.shown) == mostShown:
		h.showedTooMany = true
	default:
		h.shown = append(h.shown, shownValue{name, value})
	}
	return 0
}

// Shown gives the values of show, in the order in which their names came. It runs no Lua, and changes nothing.
func (h *Host) Shown() []scene.Shown {
	r := shownRows{h: h}
	for _, s := range h.shown {
		r.limit = len(r.rows) + mostRows
		r.add(shortened(string(s.name)), s.value)
	}
	if h.showedTooMany {
		r.row(0, "…", "over "+diag.Count(mostShown, "name"))
	}
	return r.rows
}

// keepPrinted only appends, or starts a new list, so that clones can share the old one.
func (h *Host) keepPrinted(text []byte) {
	if len(h.printed) == 2*mostPrinted {
		h.printed = append(make([]scene.Printed, 0, 2*mostPrinted), h.printed[mostPrinted:]...)
	}
	h.printed = append(h.printed, scene.Printed{Tick: h.world.Tick, Text: cutTo(text, longestPrinted)})
}

// Printed gives the last calls of print, oldest first.
func (h *Host) Printed() []scene.Printed {
	printed := slices.Clone(h.printed[max(len(h.printed)-mostPrinted, 0):])
	for i := range printed {
		printed[i].Text = diag.PlainLines(printed[i].Text)
	}
	return printed
}
