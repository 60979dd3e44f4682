// Package pattern matches Lua 5.1's string patterns, on a budget.
package pattern

import (
	"errors"
	"strings"
)

const (
	// Specials are the characters that make a pattern more than plain text.
	Specials = "^$*+?.([%-"
	// Position is the End of a capture that marks a place.
	Position = -1

	unfinished  = -2
	noMatch     = -1
	maxCaptures = 32
	maxDepth    = 200
	// bytesPerStep is how much of a subject or a set is scanned for the cost of one step.
	bytesPerStep = 4
)

// ErrCaptureIndex is a reference to a capture that does not exist.
var ErrCaptureIndex = errors.New("invalid capture index")

// Capture is a part of the subject.
type Capture struct{ Start, End int }

// Matcher searches one subject for one pattern.
type Matcher struct {
	Subject, Pattern string
	// CaretIsPlain makes a leading "^" an ordinary character.
	CaretIsPlain bool
	// Budget goes down by about one for each step. A search gives up once it is negative.
	Budget *int

	// Start, End and Captures describe the last match.
	Start, End int
	Captures   []Capture

	depth int
	err   error
}

// Find looks for the first match at or after an offset.
func (m *Matcher) Find(from int) (bool, error) {
	first, last := 0, len(m.Subject)
	if !m.CaretIsPlain && strings.HasPrefix(m.Pattern, "^") {
		first, last = 1, min(from, last)
	}
	m.err = nil
	for m.Start = from; m.Start <= last && !m.stopped(); m.Start++ {
		m.Captures = m.Captures[:0]
		if m.End = m.match(m.Start, first); m.End == noMatch {
			continue
		}
		if m.lastOpen() >= 0 {
			return false, errors.New("unfinished capture")
		}
		return true, nil
	}
	return false, m.err
}

// FindPlain is Find with no special characters.
func (m *Matcher) FindPlain(from int) bool {
	// strings.Index may compare a long needle at many offsets, so only a short head is left to it.
	head := m.Pattern[:min(len(m.Pattern), 16)]
	for ; *m.Budget >= 0; from = m.Start + 1 {
		offset := strings.Index(m.Subject[from:], head)
		if offset < 0 {
			*m.Budget -= (len(m.Subject) - from) / bytesPerStep
			break
		}
		*m.Budget -= 1 + (offset+len(m.Pattern)/8)/bytesPerStep
		if m.Start = from + offset; strings.HasPrefix(m.Subject[m.Start:], m.Pattern) {
			m.End = m.Start + len(m.Pattern)
			return true
		}
	}
	return false
}

func (m *Matcher) stopped() bool { return m.err != nil || *m.Budget < 0 }

func (m *Matcher) fail(message string) int {
	m.err = errors.New(message)
	return noMatch
}

// match gives the end of a match of the pattern from p against the subject from s.
func (m *Matcher) match(s, p int) int {
	if m.depth == maxDepth {
		return m.fail("pattern too complex")
	}
	m.depth++
	for p < len(m.Pattern) && s != noMatch {
		if *m.Budget--; m.stopped() {
			s = noMatch
		} else {
			s, p = m.step(s, p)
		}
	}
	m.depth--
	return s
}

// step matches one item, and gives the offsets after it. An item that may backtrack matches the rest of the pattern too.
func (m *Matcher) step(s, p int) (int, int) {
	rest, end := m.Pattern[p:], len(m.Pattern)
	switch {
	case strings.HasPrefix(rest, "()"):
		return m.open(s, p+2, Position), end
	case rest[0] == '(':
		return m.open(s, p+1, unfinished), end
	case rest[0] == ')':
		return m.close(s, p+1), end
	case rest == "$" && s == len(m.Subject):
		return s, end
	case rest == "$":
		return noMatch, end
	case strings.HasPrefix(rest, "%b"):
		return m.balanced(s, rest[2:]), p + 4
	case strings.HasPrefix(rest, "%f"):
		return m.frontier(s, p+2)
	case len(rest) > 1 && rest[0] == '%' && isDigit(rest[1]):
		return m.repeated(s, int(rest[1])-'1'), p + 2
	}
	class := m.class(p)
	if p += len(class); class == "" {
		return noMatch, end
	}
	if p < end && strings.IndexByte("?*+-", m.Pattern[p]) >= 0 {
		return m.quantified(s, class, p)
	}
	if m.accepts(s, class) {
		return s + 1, p
	}
	return noMatch, end
}

func (m *Matcher) quantified(s int, class string, p int) (int, int) {
	end, quantifier := len(m.Pattern), m.Pattern[p]
	if quantifier == '-' {
		for ; !m.stopped(); s++ {
			if found := m.match(s, p+1); found != noMatch || !m.accepts(s, class) {
				return found, end
			}
		}
		return noMatch, end
	}
	if quantifier == '+' {
		if !m.accepts(s, class) {
			return noMatch, end
		}
		s++
	}
	longest := s
	for (quantifier != '?' || longest == s) && *m.Budget >= 0 && m.accepts(longest, class) {
		longest++
	}
	for ; longest > s && !m.stopped(); longest-- {
		if found := m.match(longest, p+1); found != noMatch {
			return found, end
		}
	}
	if m.stopped() {
		return noMatch, end
	}
	return s, p + 1
}

func (m *Matcher) open(s, p, end int) int {
	if len(m.Captures) == maxCaptures {
		return m.fail("too many captures")
	}
	m.Captures = append(m.Captures, Capture{s, end})
	found := m.match(s, p)
	if found == noMatch {
		m.Captures = m.Captures[:len(m.Captures)-1]
	}
	return found
}

func (m *Matcher) lastOpen() int {
	index := len(m.Captures) - 1
	for index >= 0 && m.Captures[index].End != unfinished {
		index--
	}
	return index
}

func (m *Matcher) close(s, p int) int {
	index := m.lastOpen()
	if index < 0 {
		return m.fail("invalid pattern capture")
	}
	m.Captures[index].End = s
	found := m.match(s, p)
	if found == noMatch {
		m.Captures[index].End = unfinished
	}
	return found
}

func (m *Matcher) balanced(s int, pair string) int {
	if len(pair) < 2 {
		return m.fail("unbalanced pattern")
	}
	if s == len(m.Subject) || m.Subject[s] != pair[0] {
		return noMatch
	}
	end := s + 1
	depth := 1
	for ; depth > 0 && end < len(m.Subject); end++ {
		switch m.Subject[end] {
		case pair[1]:
			depth--
		case pair[0]:
			depth++
		}
	}
	if *m.Budget -= (end - s) / bytesPerStep; depth > 0 {
		return noMatch
	}
	return end
}

func (m *Matcher) frontier(s, p int) (int, int) {
	if !strings.HasPrefix(m.Pattern[p:], "[") {
		return m.fail("missing '[' after '%f' in pattern"), p
	}
	var before, after byte
	if s > 0 {
		before = m.Subject[s-1]
	}
	if s < len(m.Subject) {
		after = m.Subject[s]
	}
	set := m.class(p)
	if set == "" || inSet(before, set) || !inSet(after, set) {
		return noMatch, p
	}
	return s, p + len(set)
}

func (m *Matcher) repeated(s, index int) int {
	if index < 0 || index >= len(m.Captures) || m.Captures[index].End == unfinished {
		m.err = ErrCaptureIndex
		return noMatch
	}
	c := m.Captures[index]
	if c.End == Position {
		return noMatch
	}
	if *m.Budget -= (c.End - c.Start) / 8 / bytesPerStep; !strings.HasPrefix(m.Subject[s:], m.Subject[c.Start:c.End]) {
		return noMatch
	}
	return s + c.End - c.Start
}
