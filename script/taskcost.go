package script

import (
	"cmp"
	"slices"
	"time"
)

// obstacle is why a resume needs Lua. It has no reason while Lua has not yet reached the wait often.
type obstacle struct {
	path   string
	line   int
	reason string
}

// Uncompiled is the resumes of bullets' tasks that ran as Lua for one reason.
type Uncompiled struct {
	Path    string
	Line    int
	Reason  string
	Resumes int
	Time    time.Duration
}

func (h *Host) noteUncompiled(why obstacle, spent time.Duration) {
	if h.uncompiled == nil {
		h.uncompiled = map[obstacle]*Uncompiled{}
	}
	u := h.uncompiled[why]
	if u == nil {
		u = &Uncompiled{Path: why.path, Line: why.line, Reason: why.reason}
		h.uncompiled[why] = u
	}
	u.Resumes, u.Time = u.Resumes+1, u.Time+spent
}

// Uncompiled lists what was not compiled while Costs was set, the costliest first.
func (h *Host) Uncompiled() (all []Uncompiled) {
	for _, u := range h.uncompiled {
		all = append(all, *u)
	}
	slices.SortFunc(all, func(a, b Uncompiled) int {
		return cmp.Or(cmp.Compare(b.Time, a.Time), cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line))
	})
	return all
}
