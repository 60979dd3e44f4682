package timeline

import (
	"fmt"
	"slices"
	"strings"

	"stagerun/internal/diag"
)

// suggestionBudget caps the bytes of names compared to find nearest spellings.
// Without it, a large stage with many wrong names would take quadratic time.
const suggestionBudget = 4 << 20

// namespace holds the names of events and phases, in folded form.
type namespace map[string]owner

type owner struct {
	place
	line int
}

// claim takes a name that the file gives.
func (n namespace) claim(at node, name string, p place) {
	if name == "" {
		return
	}
	if first, taken := n[fold(name)]; taken {
		at.report("the name %q is already used on line %d", name, first.line)
		return
	}
	n[fold(name)] = owner{p, at.line()}
}

// giveDefaults names the other parts after their patterns: "ring.lua", "ring.lua#2" and so on.
func (n namespace) giveDefaults(stage *Stage) {
	uses := map[string]int{}
	for p, part := range stage.parts {
		for part.Name == "" && part.Pattern != "" {
			name := part.Pattern
			uses[fold(name)]++
			if number := uses[fold(name)]; number > 1 {
				name = fmt.Sprintf("%s#%d", name, number)
			}
			if _, taken := n[fold(name)]; !taken {
				part.Name = name
				n[fold(name)] = owner{p, part.Line}
			}
		}
	}
}

// link resolves each event's "after".
func (s *Stage) link(tables []node, names namespace) {
	known, knownBytes := make([]string, len(s.Events)), 0
	for i := range s.Events {
		known[i] = s.Events[i].Name
		knownBytes += len(known[i]) + 1
	}
	budget := suggestionBudget
	for i, table := range tables {
		after := table.get("after")
		name, ok := after.text()
		if !ok {
			continue
		}
		switch target, found := names[fold(name)]; {
		case !found:
			hint := ""
			if _, err := ParseTime(name); err == nil {
				hint = " (after takes an event's name; for a time, use at or delay)"
			} else if budget > 0 {
				hint = diag.Suggest(name, known)
				budget -= knownBytes
			}
			after.report("after: no event is named %.200q%s", name, hint)
		case target.phase != wholeEvent:
			after.report("after: %q is a phase, and only an event can be followed; its event is %q", name, s.Events[target.event].Name)
		default:
			s.Events[i].after = target.event
		}
	}
	s.reportCycles(tables)
}

// reportCycles names each circle of "after" once, at its first event in the file.
func (s *Stage) reportCycles(tables []node) {
	// walk[i] is one more than the index of the event whose walk reached i first.
	walk := make([]int, len(s.Events))
	for start := range s.Events {
		i := start
		for ; i != fixedTime && walk[i] == 0; i = s.Events[i].after {
			walk[i] = start + 1
		}
		if i == fixedTime || walk[i] != start+1 {
			continue
		}
		cycle := []int{i}
		for next := s.Events[i].after; next != i; next = s.Events[next].after {
			cycle = append(cycle, next)
		}
		first := slices.Index(cycle, slices.Min(cycle))
		cycle = slices.Concat(cycle[first:], cycle[:first])
		tables[cycle[0]].get("after").report("after makes a cycle, so none of it can start: %s", s.describeCycle(cycle))
	}
}

func (s *Stage) describeCycle(cycle []int) string {
	const shown = 10
	var steps []string
	for _, i := range cycle[:min(len(cycle), shown)] {
		steps = append(steps, fmt.Sprintf("%q", s.Events[i].Name))
	}
	if len(cycle) > shown {
		steps = append(steps, fmt.Sprintf("%d more", len(cycle)-shown))
	}
	return strings.Join(append(steps, steps[0]), " after ")
}
