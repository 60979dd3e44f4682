// Package edits splits the changes between two versions of a stage's files into small edits, and builds the files
// with any choice of them. It compares tokens, so that a comment or a new name on the same line is an edit apart.
package edits

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
)

const none = -1

// Kind is what a Hunk does.
type Kind string

// The kinds.
const (
	Changed Kind = "changed"
	Added   Kind = "added"
	Removed Kind = "removed"
	Moved   Kind = "moved"
	Comment Kind = "comment"
	// Layout is spacing, line ends or a byte order mark.
	Layout      Kind = "layout"
	FileAdded   Kind = "file added"
	FileRemoved Kind = "file removed"
	FileRenamed Kind = "file renamed"
	FileChanged Kind = "file changed"
)

// Hunk is a place that an edit changes. File and Line are those of the new version, and the texts are whole lines.
type Hunk struct {
	File          string
	Line          int
	Kind          Kind
	Before, After string
}

// Version is a stage's files, and the name of the one that is loaded first.
type Version struct {
	Entry string
	Files map[string][]byte
}

// Set is the edits between two versions, numbered from 0. It never changes.
type Set struct {
	old, now Version
	hunks    [][]Hunk
	files    []file
	// entry is the edit that renames the entry, or none.
	entry int
}

// file is one that differs. Its edits are those from first up to end.
type file struct {
	// names is the old one and the new. One is empty if the file is only in the other version.
	names      [2]string
	first, end int
	pieces     []piece
	// newLines is the new number of each old line. It is nil if the text is the same.
	newLines []int
}

// Between finds the edits.
func Between(old, now Version) *Set {
	s := &Set{old: old, now: now, entry: none}
	if old.Entry != now.Entry {
		s.entry = s.add(Hunk{File: now.Entry, Line: 1, Kind: FileRenamed, Before: old.Entry, After: now.Entry})
	}
	for _, names := range pairFiles(old, now) {
		f := file{names: names, first: s.Len()}
		before, after := old.Files[names[0]], now.Files[names[1]]
		switch extension := extensionOf(names[1]); {
		case names[0] == "":
			s.add(Hunk{File: names[1], Line: 1, Kind: FileAdded})
		case names[1] == "":
			s.add(Hunk{File: names[0], Line: 1, Kind: FileRemoved})
		case bytes.Equal(before, after):
		case extension == ".lua" || extension == ".toml":
			m := merger{Set: s, file: names[1], old: scan(before, extension == ".lua"), now: scan(after, extension == ".lua")}
			f.pieces = m.merge()
			f.newLines = newLinesOf(m.old, m.now)
			if len(m.layout) > 0 {
				s.add(m.layout...)
			} else if s.Len() == f.first {
				s.add(Hunk{File: names[1], Line: 1, Kind: Layout})
			}
		default:
			s.add(Hunk{File: names[1], Line: 1, Kind: FileChanged})
		}
		if f.end = s.Len(); f.end > f.first || names[0] != names[1] {
			s.files = append(s.files, f)
		}
	}
	return s
}

func extensionOf(name string) string { return strings.ToLower(path.Ext(name)) }

func (s *Set) add(hunks ...Hunk) (edit int) {
	s.hunks = append(s.hunks, hunks)
	return len(s.hunks) - 1
}

// Len is the number of edits.
func (s *Set) Len() int { return len(s.hunks) }

// Hunks gives the places of some edits in the order of the files, with one hunk for a line.
func (s *Set) Hunks(edits []int) (hunks []Hunk) {
	var all []Hunk
	for _, edit := range edits {
		all = append(all, s.hunks[edit]...)
	}
	slices.SortStableFunc(all, func(a, b Hunk) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	for _, h := range all {
		if len(hunks) == 0 || hunks[len(hunks)-1].File != h.File || hunks[len(hunks)-1].Line != h.Line {
			hunks = append(hunks, h)
			continue
		}
		last := &hunks[len(hunks)-1]
		if last.Kind != h.Kind {
			last.Kind = Changed
		}
		if !strings.Contains(last.Before, h.Before) {
			last.Before = strings.TrimPrefix(last.Before+"\n"+h.Before, "\n")
		}
		if len(h.After) > len(last.After) {
			last.After = h.After
		}
	}
	return hunks
}

// Apply gives the old version with some edits made. A file with none or all of its edits has that version's very bytes.
// A renamed file is there under both names, so that its edits do not need those of the lines that name it.
func (s *Set) Apply(edits []int) Version {
	made := make([]bool, s.Len())
	for _, edit := range edits {
		made[edit] = true
	}
	v := Version{s.old.Entry, maps.Clone(s.old.Files)}
	if s.entry != none && made[s.entry] {
		v.Entry = s.now.Entry
	}
	for _, f := range s.files {
		data, exists := s.old.Files[f.names[0]]
		if own := made[f.first:f.end]; !slices.Contains(own, false) {
			data, exists = s.now.Files[f.names[1]]
		} else if slices.Contains(own, true) {
			data = render(f.pieces, made)
		}
		for _, name := range f.names {
			if v.Files[name] = data; !exists || name == "" {
				delete(v.Files, name)
			}
		}
	}
	return v
}

// pairFiles pairs files by name, and those that are left by their words.
func pairFiles(old, now Version) (pairs [][2]string) {
	var singles [2][]string
	for side, v := range []Version{old, now} {
		other := []Version{now, old}[side]
		for _, name := range slices.Sorted(maps.Keys(v.Files)) {
			if _, both := other.Files[name]; !both {
				singles[side] = append(singles[side], name)
			} else if side == 0 {
				pairs = append(pairs, [2]string{name, name})
			}
		}
	}
	const leastLikeness, sameNameWeight, mostWords, mostCompared = 0.5, 0.4, 2000, 200
	wordsOf := func(data []byte) []string {
		words := strings.Fields(string(data[:min(len(data), 8*mostWords)]))
		slices.Sort(words)
		return words
	}
	type candidate struct {
		names [2]string
		score float64
	}
	var candidates []candidate
	var words [][]string
	for _, name := range singles[1] {
		words = append(words, wordsOf(now.Files[name]))
	}
	for n, before := range singles[0] {
		own := wordsOf(old.Files[before])
		for i := max(n-mostCompared, 0); i < min(n+mostCompared, len(words)); i++ {
			after := singles[1][i]
			score := likeness(own, words[i])
			if path.Base(before) == path.Base(after) {
				score += sameNameWeight
			}
			if before == old.Entry && after == now.Entry {
				score += 2
			}
			if score >= leastLikeness && extensionOf(before) == extensionOf(after) {
				candidates = append(candidates, candidate{[2]string{before, after}, score})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	taken := map[string]bool{}
	for _, c := range candidates {
		if !taken[c.names[0]] && !taken[c.names[1]] {
			pairs, taken[c.names[0]], taken[c.names[1]] = append(pairs, c.names), true, true
		}
	}
	for side, names := range singles {
		for _, name := range names {
			var pair [2]string
			if pair[side] = name; !taken[name] {
				pairs = append(pairs, pair)
			}
		}
	}
	return pairs
}
