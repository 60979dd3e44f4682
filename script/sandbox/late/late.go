// Package late finds the formulas of a file that read a variable which is assigned after their kind is defined.
// It does not run the file, and stays silent where the order of the two is unclear.
package late

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

const (
	longestPath = 200
	// mostSteps bounds the search, which compares each kind with all that follows it.
	mostSteps = 2_000_000
)

// Assignment is a variable or field that a formula has read by the time a line assigns it.
type Assignment struct {
	Name                          string
	ReadLine, KindLine, WriteLine int
}

type search struct {
	*outline
	live  string
	steps int
}

// Find takes a file that compiles. Kinds names the global functions that define a kind, and live the global whose
// fields formulas read as they are now.
func Find(file []ast.Stmt, kinds []string, live string) (found []Assignment) {
	s := &search{live: live, outline: &outline{
		named: map[place][]*function{}, fields: map[place][]action{},
		globals: map[string]*variable{}, visible: map[string]*variable{}, kinds: kinds,
	}}
	s.function(&ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: file}).once = true
	reported := map[Assignment]bool{}
	for _, fn := range s.functions {
		for i, kind := range fn.actions {
			if kind.verb != defines {
				continue
			}
			for _, late := range s.assignedAfter(fn, i) {
				if key := (Assignment{Name: late.Name, ReadLine: late.ReadLine}); !reported[key] {
					reported[key], found = true, append(found, late)
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Assignment) int { return a.ReadLine - b.ReadLine })
	return found
}

// step is false once the search has gone on for too long.
func (s *search) step() bool {
	s.steps++
	return s.steps < mostSteps
}

// follow visits all that is done by the functions which an action makes or names.
func (s *search) follow(a action, seen map[*function]bool, visit func(in *function, index int)) {
	for _, fn := range s.functionsOf(a) {
		if !s.step() || seen[fn] {
			continue
		}
		seen[fn] = true
		for i := 0; i < len(fn.actions) && s.step(); i++ {
			visit(fn, i)
			s.follow(fn.actions[i], seen, visit)
		}
	}
}

// readBy gives the first line at which a kind's formulas read each place outside themselves.
func (s *search) readBy(kind action) map[place]int {
	lines, seen, opened := map[place]int{}, map[*function]bool{}, map[place]bool{}
	for values := slices.Clip(kind.formulas); len(values) > 0 && s.step(); values = values[1:] {
		value := values[0]
		if !opened[value.place] {
			opened[value.place], values = true, append(values, s.fields[value.place]...)
		}
		if !slices.ContainsFunc(s.functionsOf(value), func(fn *function) bool { return fn.returns }) {
			continue
		}
		s.follow(value, seen, func(in *function, i int) {
			a := &in.actions[i]
			if a.verb == reads && a.place.root.owner != in && a.place.root.alias != s.live && lines[a.place] == 0 {
				lines[a.place] = a.line
			}
		})
	}
	return lines
}

// assignedAfter checks the kind that an action of a function defines.
func (s *search) assignedAfter(fn *function, index int) (found []Assignment) {
	kind := fn.actions[index]
	read := s.readBy(kind)
	var loop, apart bool
	check := func(in *function, i int) {
		a := &in.actions[i]
		if a.verb != assigns || read[a.place] == 0 {
			return
		}
		// A function or a loop that runs again defines its kind again, which reads the variables outside it afresh.
		root := a.place.root
		afresh := !fn.once && root.owner != fn || loop && (root.owner != fn || root.block != kind.block)
		if !afresh && !s.isReadAgain(in, i) {
			found = append(found, Assignment{a.place.root.name + a.place.path, read[a.place], kind.line, a.line})
			delete(read, a.place)
		}
	}
	seen := map[*function]bool{fn: true}
	for i := 0; i < len(fn.actions) && len(read) > 0 && s.step(); i++ {
		a := fn.actions[i]
		if i <= index && !a.deferred {
			continue
		}
		if loop, apart = s.relate(kind.block, a.block); !apart {
			check(fn, i)
			s.follow(a, seen, check)
		}
	}
	return found
}

// isReadAgain reports whether an assignment prepares for another kind, which its function defines next or in the same loop.
func (s *search) isReadAgain(fn *function, index int) bool {
	assignment := fn.actions[index]
	for i := 0; i < len(fn.actions) && s.step(); i++ {
		if kind := fn.actions[i]; kind.verb == defines {
			loop, apart := s.relate(kind.block, assignment.block)
			loop = loop && assignment.place.root.block != kind.block
			if (loop || i > index && !apart) && (kind.derived || s.readBy(kind)[assignment.place] != 0) {
				return true
			}
		}
	}
	return s.steps >= mostSteps
}

// relate reports whether two blocks of a function lie in one loop, and whether in different arms of one if.
func (s *search) relate(a, b *block) (loop, apart bool) {
	for ; a != nil; a = a.outer {
		for other := b; other != nil && s.step(); other = other.outer {
			if other.statement == a.statement {
				loop, apart = loop || a.arm == loopArm, apart || a.arm != other.arm
			}
		}
	}
	return loop, apart
}
